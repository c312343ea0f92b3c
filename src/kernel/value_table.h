/* The loops for single values. They accept plain decimals, `["-"] digit+`, that fit their type. */
#ifndef PGINT_KERNEL_VALUE_TABLE_H
#define PGINT_KERNEL_VALUE_TABLE_H

#include "../base/integer.h"
#include "kernels.h"

/* The least `len` that `parse` takes: it loads four bytes at a time. */
enum { KERNEL_PARSE_MIN = 4 };

/* The least length of a string that `strtoint` takes. */
enum { KERNEL_STRING_MIN = 3 };

/* The least `len` that `scan` takes: the 16-byte vectors that hold the longest plain decimal. */
ALWAYS_INLINE size_t kernel_scan_min(integer_type type) {
    return type_size(type) == 8 ? 32 : 16;
}

ALWAYS_INLINE bool is_digit_count(size_t digits, integer_type type) {
    return digits - 1 < type_digits(type);
}

/* One test that covers "_" and the base letters, and none of the usual separators. */
ALWAYS_INLINE bool may_continue_number(size_t byte) {
    return byte >= 'B' && byte <= 'x';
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

/* X(name, C type, integer_type) */
#define EACH_C_INTEGER(X)          \
    X(i8, int8_t, 1)               \
    X(i16, int16_t, 2)             \
    X(i32, int32_t, 4)             \
    X(i64, int64_t, 8)             \
    X(u8, uint8_t, 1 + UNSIGNED)   \
    X(u16, uint16_t, 2 + UNSIGNED) \
    X(u32, uint32_t, 4 + UNSIGNED) \
    X(u64, uint64_t, 8 + UNSIGNED)

/* pgint_from_chars_*, in two cases. */
typedef struct {
    scan_function *in_buffer; /* len is at least kernel_scan_min. */
    scan_function *alone;     /* It is less, but at least KERNEL_PARSE_MIN. */
} from_chars_functions;

#define FROM_CHARS_SLOT(name, c_type, type) from_chars_functions name;
typedef struct {
    EACH_C_INTEGER(FROM_CHARS_SLOT)
} from_chars_table;

DECLARE_TABLE(from_chars);

#endif
