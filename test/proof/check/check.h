/*
 * Compares the library with the reference, on every kernel. Each check accepts arbitrary bytes,
 * passes them to the library in allocations of the exact size, so that a sanitizer sees any
 * overread, and aborts at the first difference.
 */
#ifndef CHECK_H
#define CHECK_H

#include <string.h>

#include "../reference/reference.h"
#include "support/kernels.h"
#include "support/random.h"

/* One string, through every entry point and width. */
void check_value(span input);

/* The first line chooses the layout of the column, and each further line is a string in it. */
void check_column(span input);

/* The same, except that the first line starts with a type, as in "numeric 15 2". */
void check_typed(span input);

/* The first line lists the separators (LF is always one), and the rest is the list to parse. */
void check_list(span input);

/* A case in the format of copy_case.h, read whole, in pieces, and split as for threads. */
void check_reader(span input);

/* ---- For writing checks ---- */

/* Context that is printed with a failure's message. */
typedef struct {
    span input;
    const char *activity;
    uint64_t seed; /* Of a generated input; otherwise 0. */
} check_context;

extern check_context checking;

__attribute__((format(printf, 3, 4))) _Noreturn void check_failed(const char *file, int line,
                                                                  const char *format, ...);

#define CHECK(condition) \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, "%s", #condition))

#define CHECK_EQUAL(got, expected) \
    check_equal(__FILE__, __LINE__, #got, (int64_t)(got), (int64_t)(expected))

#define CHECK_BYTES(got, got_len, expected, expected_len) \
    check_bytes(__FILE__, __LINE__, #got, (span){got, got_len}, (span){expected, expected_len})

#define CHECK_TEXT(got, expected) CHECK_BYTES(got, strlen(got), expected, strlen(expected))

static inline void check_equal(const char *file, int line, const char *what, int64_t got,
                               int64_t expected) {
    if (got != expected)
        check_failed(file, line, "%s is %lld, not %lld", what, (long long)got, (long long)expected);
}

void check_bytes(const char *file, int line, const char *what, span got, span expected);

static inline void check_parsed(const char *activity, parsed got, parsed expected) {
    checking.activity = activity;
    CHECK_EQUAL(got.status, expected.status);
    CHECK_EQUAL(got.value, expected.value);
    CHECK_EQUAL(got.used, expected.used);
}

static inline void check_type(pgint_sql_type got, pgint_sql_type expected) {
    CHECK_EQUAL(got.oid, expected.oid);
    CHECK_EQUAL(got.precision, expected.precision);
    CHECK_EQUAL(got.scale, expected.scale);
}

/* Like malloc, but returns null if the size is 0, so that any access faults. */
void *allocate_exactly(size_t size);
void *garbage(size_t size); /* The same, filled with a byte that is not 0. */
void *copy_exactly(const void *bytes, size_t size);

uint64_t hash_of(span text);

static inline bool bit_at(const uint8_t *bitmap, size_t index) {
    return bitmap[index / 8] >> index % 8 & 1;
}

static inline bool one_in(uint64_t *random, uint64_t times) {
    return random_below(random, times) == 0;
}

static inline size_t below(uint64_t *random, size_t bound) {
    return (size_t)random_below(random, bound);
}

#define COUNT_OF(array)     (sizeof(array) / sizeof *(array))
#define PICK(random, array) ((array)[below(random, COUNT_OF(array))])

#endif
