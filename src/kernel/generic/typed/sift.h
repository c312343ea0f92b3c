/*
 * For inference: finds the numbers that add no evidence about their column's type, and so can be
 * skipped. Another loop has validated them, so this one only counts their digits before and after
 * the point. The point's place from the end gives both counts:
 *
 *     loaded     7  -  3  1  .  4  1  5
 *     place      8  7  6  5  4  3  2  1      6 bytes follow the sign, and the point is at 4
 *                                            so 6 - 4 digits stand before it, and 4 - 1 after
 *
 * Of a number's bytes only e and E have bit 0x40 set. Rows with one are left to evidence.c.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_SIFT_H
#define PGINT_KERNEL_GENERIC_TYPED_SIFT_H

#include "lanes.h"

/* Integers have no point to look for, and so a `word_count` of 0. */
ALWAYS_INLINE words sift_group(text_rows rows, size_t word_count, number_shapes known) {
    const words first = word_count == 1
                            ? word_from_end(rows, 0) >> ((64 - 8 * words_load32(rows.length)) & 63)
                            : word_after(rows, 0, 0);
    const words negative = words_are(byte_of(first, 0), '-');
    const words start = words_select(negative, first >> 8, first);
    const words length = words_load32(rows.length) + negative;
    words point = {0}, letters = {0};
    UNROLLED
    for (size_t i = 0; i < word_count; i++) {
        const words digits = digits_from_end(rows, i, words_load32(rows.length));
        point |= bytes_equal(digits, each_byte('.' ^ '0')) & places_from_end(i);
        letters |= digits & each_byte(0x40);
    }

    /* Each term is negative in the rows that it rejects. The first rejects a "0" followed by a
     * digit, whose upper four bits are 3. */
    words faults = words_are(start & 0xF0FF, 0x3030) & (1 - length);
    if (word_count == 0)
        return words_are((faults | (known.max_whole - length)) >> 63, 0);
    point = bytes_sum(point);
    faults |= (known.max_whole + point - length) | (point - known.min_point) |
              (known.max_point - point) | words_are(point, 1);
    if (word_count > 1)
        faults |= known.max_digits - length - ~words_are(point, 0);
    return words_are(faults >> 63 | letters, 0);
}

ALWAYS_INLINE uint64_t sift_words(const text_block *text, size_t word_count, number_shapes known) {
    const text_rows all = rows_of(text);
    uint64_t found = 0;
    FOR_EACH_GROUP (row, text->count)
        found |= words_bits(sift_group(rows_from(all, row), word_count, known)) << row;
    return found;
}

static uint64_t find_known_shapes(const text_block *text, const number_shapes *known) {
    return known->are_integers   ? sift_words(text, 0, *known)
           : text->longest <= 8  ? sift_words(text, 1, *known)
           : text->longest <= 24 ? sift_words(text, 3, *known)
                                 : sift_words(text, MAX_TEXT_LEN / 8, *known);
}

#endif
