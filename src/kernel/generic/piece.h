/*
 * The pieces of typed/numeral.h, in a vector. A shuffle drops the point, so a second one is junk:
 *
 *     "31.415"     0 0 0 0 0 0 0 0 0 0 3 1 . 4 1 5     the point is at 12
 *     dropped      0 0 0 0 0 0 0 0 0 0 0 3 1 4 1 5
 */
#ifndef PGINT_KERNEL_GENERIC_PIECE_H
#define PGINT_KERNEL_GENERIC_PIECE_H

#include "value.h"

enum { PIECE_BYTES = 16 };

typedef v128 piece;

ALWAYS_INLINE piece load_piece(const char *s, size_t len) {
    return v128_load_digits(s, len, PIECE_BYTES);
}

ALWAYS_INLINE piece load_piece_before(const char *end, size_t len) {
    return v128_and(v128_digit_values(v128_load(end - PIECE_BYTES)),
                    v128_load(INDEXED_CONSTANTS->keep + KEEP_ORIGIN + len));
}

ALWAYS_INLINE size_t drop_point(piece *values) {
    const size_t at = v128_first_point(*values);
    *values =
        v128_shuffle(*values, (const uint8_t *)INDEXED_CONSTANTS->drop_byte + 8 * opaque(2 * at));
    return at;
}

ALWAYS_INLINE bool fold_piece(piece values, uint64_t *digits) {
    if (UNLIKELY(!v128_all_digits(values)))
        return false;
    *digits = (uint64_t)v128_fold(values, 0, false);
    return true;
}

#endif
