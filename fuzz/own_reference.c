/* Fuzzes pgint against a parser of your own. README.md has the commands. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "pgint_values.h"

/* Replace this. It returns whether all of s[0..len) is an integer, and then sets *value. */
static bool reference(const char *s, size_t len, int64_t *value) {
    const bool negative = len > 0 && s[0] == '-';
    *value = 0;
    for (size_t i = negative; i < len; i++) {
        const int digit = s[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, negative ? -digit : digit, value))
            return false;
    }
    return len > negative;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len) {
    const char *s = (const char *)data;
    int64_t ours, theirs;
    size_t used;
    /* For PostgreSQL's grammar, with its spaces, "+", "0x" and "_", call pgint_parse_i64. */
    const bool we_accept = pgint_from_chars_i64(s, len, &ours, &used) == PGINT_OK && used == len;
    const bool they_accept = reference(s, len, &theirs);
    if (we_accept != they_accept || (we_accept && ours != theirs)) {
        (void)fprintf(stderr, "\"%.*s\": pgint %s (%lld), the reference %s (%lld)\n", (int)len, s,
                      we_accept ? "accepts" : "refuses", (long long)ours,
                      they_accept ? "accepts" : "refuses", (long long)theirs);
        abort();
    }
    return 0;
}
