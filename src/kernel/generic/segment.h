/*
 * The `segment` operations that typed/numeral.h needs, on a 16-byte vector. A shuffle drops the
 * first point, so a second one fails the check for digits:
 *
 *     "31.415"     0 0 0 0 0 0 0 0 0 0 3 1 . 4 1 5     the point is at 12
 *     dropped      0 0 0 0 0 0 0 0 0 0 0 3 1 4 1 5
 */
#ifndef PGINT_KERNEL_GENERIC_SEGMENT_H
#define PGINT_KERNEL_GENERIC_SEGMENT_H

#include "value.h"

enum { SEGMENT_BYTES = 16 };

typedef v128 segment;

ALWAYS_INLINE segment load_segment(const char *s, size_t len) {
    return v128_load_digits(s, len, SEGMENT_BYTES);
}

ALWAYS_INLINE segment load_segment_before(const char *end, size_t len) {
    return v128_and(v128_digit_values(v128_load(end - SEGMENT_BYTES)),
                    v128_load(INDEXED_CONSTANTS->keep + KEEP_ORIGIN + len));
}

ALWAYS_INLINE size_t drop_point(segment *values) {
    const size_t at = v128_first_point(*values);
    *values = v128_shuffle(*values, row_of(INDEXED_CONSTANTS->drop_byte, at));
    return at;
}

ALWAYS_INLINE bool fold_segment(segment values, uint64_t *digits) {
    if (UNLIKELY(!v128_all_digits(values)))
        return false;
    *digits = (uint64_t)v128_fold(values, 0, false);
    return true;
}

#endif
