/* Shared by the kernels, which accept plain decimals: `["-"] digit+`, within the type. */
#ifndef PGINT_KERNEL_PLAIN_DECIMAL_H
#define PGINT_KERNEL_PLAIN_DECIMAL_H

#include "../base/integer.h"

/* Given this many bytes, `scan` can read one byte and three words without checking the length. */
enum { KERNEL_SCAN_MIN = 25 };

ALWAYS_INLINE bool is_digit_byte(char byte) {
    return (unsigned)(uint8_t)byte - '0' <= 9;
}

/*
 * Whether the byte after some digits might be "_" or a base letter (b, o, x, in either case). The
 * range has other bytes too, but none of the usual separators.
 */
ALWAYS_INLINE bool may_continue_number(size_t byte) {
    return byte >= 'B' && byte <= 'x';
}

#endif
