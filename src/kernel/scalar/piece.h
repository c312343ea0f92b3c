/*
 * read_piece of typed/numeral.h, in a word. All that stands before the point moves up over it, so a
 * second one is junk:
 *
 *     "31.415"     0 0 3 1 . 4 1 5     the point is fourth from the end
 *     closed       0 0 0 3 1 4 1 5
 */
#ifndef PGINT_KERNEL_SCALAR_PIECE_H
#define PGINT_KERNEL_SCALAR_PIECE_H

#include "../generic/digit_words.h"

enum { PIECE_BYTES = 8 };

ALWAYS_INLINE bool read_piece(const char *s, size_t len, bool has_room, uint64_t *digits,
                              size_t *point) {
    const uint64_t text = has_room ? load64(s) : load_up_to_8(s, len);
    const uint64_t values = (text ^ EACH_BYTE('0')) << (64 - 8 * len);
    const uint64_t found = first_equal(values, '.' ^ '0'), is_found = opaque(found != 0);
    const uint64_t up_to_point = (found ^ (found - 1)) & -is_found;
    const uint64_t closed = values ^ ((values ^ values << 8) & up_to_point);
    *digits = fold_word(closed);
    *point = 7 - lowest_bit(found | UINT64_C(1) << 63) / 8 + (size_t)is_found;
    return !above_nine(closed);
}

#endif
