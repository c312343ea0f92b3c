/*
 * read_piece of typed/numeral.h, in a vector. A shuffle drops the point, so a second one is junk:
 *
 *     "31.415"     0 0 0 0 0 0 0 0 0 0 3 1 . 4 1 5     the point is fourth from the end
 *     dropped      0 0 0 0 0 0 0 0 0 0 0 3 1 4 1 5
 */
#ifndef PGINT_KERNEL_GENERIC_PIECE_H
#define PGINT_KERNEL_GENERIC_PIECE_H

#include "value.h"

enum { PIECE_BYTES = 16 };

ALWAYS_INLINE bool read_piece(const char *s, size_t len, bool has_room, uint64_t *digits,
                              size_t *point) {
    const v128 values = has_room ? right_aligned(v128_digit_values(v128_load(s)), len)
                                 : v128_load_digits(s, len, PIECE_BYTES);
    const size_t at = v128_first_point(values);
    const v128 closed = v128_shuffle(values, indexed_constants()->drop_byte[at]);
    *digits = (uint64_t)v128_fold(closed, 0, false);
    *point = PIECE_BYTES - at;
    return v128_all_digits(closed);
}

#endif
