/*
 * For inference: finds the numbers that show nothing new of their column. Another loop has checked
 * their digits, so this one only measures them. The point's place from the end gives both counts:
 *
 *     loaded     7  -  3  1  .  4  1  5
 *     place      8  7  6  5  4  3  2  1      6 bytes follow the sign, and the point is at 4
 *                                            so 6 - 4 digits stand before it, and 4 - 1 after
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_SIFT_H
#define PGINT_KERNEL_GENERIC_TYPED_SIFT_H

#include "lanes.h"

ALWAYS_INLINE words sift_group(text_rows rows, size_t word_count, number_shapes known) {
    const words first = word_after(rows, 0, 0), negative = words_are(byte_of(first, 0), '-');
    const words start = words_select(negative, first >> 8, first);
    const words length = words_load32(rows.length) + negative;
    words point = {0}, letters = {0};
    UNROLLED
    for (size_t i = 0; i < word_count; i++) {
        const words digits = digits_from_end(rows, i, length);
        point |= bytes_equal(digits, each_byte('.' ^ '0')) & places_from_end(i);
        letters |= digits;
    }
    point = bytes_sum(point);

    const words has_point = ~words_are(point, 0), whole = length - point, scale = point + has_point;
    const words is_known =
        each_word(known.wholes) >> (whole & 63) & each_word(known.scales) >> (scale & 63);
    const words has_leading_zero =
        words_are(byte_of(start, 0), '0') & one_if_less(each_word(1), whole);
    return words_are((~is_known & 1) | has_leading_zero | (letters & each_byte(0x40)) |
                         words_are(point, 1) |
                         one_if_less(each_word(known.most_digits), whole + scale),
                     0);
}

ALWAYS_INLINE uint64_t sift_words(const text_block *text, size_t word_count, number_shapes known) {
    const text_rows all = rows_of(text);
    uint64_t found = 0;
    FOR_EACH_GROUP (row, text->count)
        found |= words_bits(sift_group(rows_from(all, row), word_count, known)) << row;
    return found;
}

static uint64_t sift_numbers(const text_block *text, const number_shapes *known) {
    return text->longest <= 8    ? sift_words(text, 1, *known)
           : text->longest <= 24 ? sift_words(text, 3, *known)
                                 : sift_words(text, LONGEST_TEXT / 8, *known);
}

#endif
