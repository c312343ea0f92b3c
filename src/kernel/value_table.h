/* The loops for single values. They accept plain decimals, `["-"] digit+`, that fit their type. */
#ifndef PGINT_KERNEL_VALUE_TABLE_H
#define PGINT_KERNEL_VALUE_TABLE_H

#include "../base/integer.h"
#include "kernels.h"

/* From this length on, `scan` loads without a look at it: a first byte, and three words. */
enum { KERNEL_SCAN_MIN = 25 };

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
    scan_function *alone[INTEGER_TYPES];     /* `scan`, for a len below KERNEL_SCAN_MIN. */
    scan_function *in_buffer[INTEGER_TYPES]; /* And for any other. */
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

/* pgint_from_chars_*, in the same two cases. */
typedef struct {
    scan_function *alone, *in_buffer;
} from_chars_functions;

#define FROM_CHARS_SLOT(name, c_type, type) from_chars_functions name;
typedef struct {
    EACH_C_INTEGER(FROM_CHARS_SLOT)
} from_chars_table;

DECLARE_TABLE(from_chars);

#endif
