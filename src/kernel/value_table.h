/* The loops for single values. They accept plain decimals, `["-"] digit+`, that fit their type. */
#ifndef PGINT_KERNEL_VALUE_TABLE_H
#define PGINT_KERNEL_VALUE_TABLE_H

#include "../base/integer.h"
#include "kernels.h"

/* The least `len` that `parse` takes: it loads four bytes at a time. */
enum { KERNEL_PARSE_MIN = 4 };

/* The least `len` that `scan` takes: the 16-byte vectors that hold the longest plain decimal. */
ALWAYS_INLINE size_t kernel_scan_min(pgint_type type) {
    return type == PGINT_I64 ? 32 : 16;
}

ALWAYS_INLINE bool is_digit_count(size_t digits, pgint_type type) {
    return digits - 1 < type_digits(type);
}

/* One test that covers "_" and the base letters, and none of the usual separators. */
ALWAYS_INLINE bool may_continue_number(char c) {
    return c >= 'B' && c <= 'x';
}

/* As the public functions. What these decline they hand to the general parser. */
typedef pgint_status parse_function(const char *s, size_t len, void *out);
typedef pgint_status strtoint_function(const char *s, void *out);
typedef pgint_status scan_function(const char *s, size_t len, void *out, size_t *used);

typedef struct {
    parse_function *parse[INTEGER_TYPES];
    strtoint_function *strtoint[INTEGER_TYPES];
    scan_function *scan[INTEGER_TYPES];
} value_table;

DECLARE_TABLE(value);

#endif
