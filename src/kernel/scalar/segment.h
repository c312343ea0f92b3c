/*
 * The `segment` operations that typed/numeral.h needs, in SWAR. The bytes before the first point
 * shift up to overwrite it, so a second point fails the check for digits:
 *
 *     "31.415"     0 0 3 1 . 4 1 5     the point is at 4
 *     closed       0 0 0 3 1 4 1 5
 */
#ifndef PGINT_KERNEL_SCALAR_SEGMENT_H
#define PGINT_KERNEL_SCALAR_SEGMENT_H

#include "../constants.h"
#include "../generic/swar_digits.h"

enum { SEGMENT_BYTES = 8 };

typedef uint64_t segment;

ALWAYS_INLINE segment load_segment(const char *s, size_t len) {
    return (load_up_to_8(s, len) ^ EACH_BYTE('0')) << (64 - 8 * len);
}

ALWAYS_INLINE segment load_segment_before(const char *end, size_t len) {
    return (load64(end - 8) ^ EACH_BYTE('0')) &
           load64(pgint_constants.keep + KEEP_ORIGIN + 8 + len);
}

/*
 * After the XOR with "0", a point is 0x1E, and no digit has bit 4 set. If the first byte with that
 * bit is not a point, it stays, and fails the check for digits.
 */
ALWAYS_INLINE size_t drop_point(segment *values) {
    const uint64_t found = *values & EACH_BYTE(0x10);
    const size_t shift = lowest_bit(found >> 4 | UINT64_C(1) << 56);
    const uint64_t is_point = opaque((uint8_t)(*values >> shift) == ('.' ^ '0'));
    const uint64_t up_to_point = (is_point << shift << 8) - is_point;
    *values ^= (*values ^ *values << 8) & up_to_point;
    return shift / 8 + 1 - (size_t)is_point;
}

ALWAYS_INLINE bool fold_segment(segment values, uint64_t *digits) {
    *digits = fold_word(values);
    return !above_nine(values);
}

#endif
