/* What every test file needs. */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/kernels.h"
#include "support/typed.h"

/* Criterion reports even a passing assertion to its runner, which is slow in a loop of millions. */
#define CHECK(...)                                      \
    do {                                                \
        if (!(FIRST_OF(__VA_ARGS__, 0)))                \
            cr_assert(false, AFTER_FIRST(__VA_ARGS__)); \
    } while (0)
#define FIRST_OF(first, ...)    first
#define AFTER_FIRST(first, ...) __VA_ARGS__

#define CHECK_TEXT(found, wanted) \
    CHECK(strcmp(found, wanted) == 0, "%s: found\n%s\nwanted\n%s", pgint_kernel(), found, wanted)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A string literal and its length, which counts any NULs inside it. */
#define BYTES(literal) literal, sizeof(literal) - 1

static inline void check_parsed(parsed found, pgint_status status, int64_t value,
                                const char *function, pgint_type type, const char *s, size_t len) {
    CHECK(found.status == status && found.value == value,
          "%s, int%u, %s: \"%.*s\" gave status %d and %" PRId64 ", not %d and %" PRId64, function,
          (unsigned)type, pgint_kernel(), (int)(len < 99 ? len : 99), s, found.status, found.value,
          status, value);
}

#endif
