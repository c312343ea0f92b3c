/*
 * The digits of decimals and floats:
 *
 *     numeral = [ "-" ] ( dec+ [ "." dec* ] | "." dec+ ) [ "e" [ "+" | "-" ] dec+ ]
 *
 * Each row is loaded from its end, in as many words as the block's longest needs. The point's place
 * gives the scale, and all that stands before it moves up by a byte to close the gap:
 *
 *     loaded           7  -  3  1  .  4  1  5
 *     place            8  7  6  5  4  3  2  1       6 bytes follow the sign
 *     place > 6        0  0  3  1  .  4  1  5       the point is at 4, so the scale is 3
 *     place > 3        0  0  0  3  1  4  1  5       any byte above 9 declines the row
 *
 * Only one byte is dropped that way, so a second point remains and declines the row. So does an
 * "e". If any row of a block is declined, the exponents, if there are any, are cut off and the
 * block is read again. If the block's first group has an exponent, the first attempt is skipped.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_NUMERALS_H
#define PGINT_KERNEL_GENERIC_TYPED_NUMERALS_H

#include "../../../general/powers.h"
#include "lanes.h"

enum { PART_DIGITS = 16, MAX_PARTS = (MAX_TEXT_LEN + PART_DIGITS - 1) / PART_DIGITS };

/* Row i is the sum of parts[k][i] * 10^(16 k), times 10^-scale[i]. A declined row's scale is 0. */
typedef struct {
    _Alignas(32) uint64_t parts[MAX_PARTS][BLOCK_ROWS];
    uint64_t scale[BLOCK_ROWS];    /* Signed. */
    uint64_t negative[BLOCK_ROWS]; /* Masks. */
    uint64_t unusual[BLOCK_ROWS];  /* Nonzero unless the row is a numeral that fits parts[0]. */
    size_t part_count;             /* Parts beyond these are not set. */
    uint64_t rows;                 /* A bit for each row that is a numeral. */
} numerals;

/* Returns a mask of the rows that are numerals. */
ALWAYS_INLINE words read_group_of_numerals(text_rows rows, size_t word_count, numerals *n,
                                           size_t row) {
    const words negative = words_are(byte_of(word_after(rows, 0, 0), 0), '-');
    const words length = words_load32(rows.length) + negative;
    words digits[2 * MAX_PARTS] = {0}, point = {0};
    UNROLLED
    for (size_t i = 0; i < word_count; i++) {
        digits[i] = digits_from_end(rows, i, length);
        point |= bytes_equal(digits[i], each_byte('.' ^ '0')) & places_from_end(i);
    }
    point = bytes_sum(point);

    const words is_whole = words_are(point, 0), last_kept = bytes_spread((point - 1) & 0x7F);
    words junk = one_if_less(length - is_whole, each_word(2)); /* It has no digit. */
    UNROLLED
    for (size_t i = 0; i < word_count; i++) {
        const words closed = words_select(bytes_above(places_from_end(i), last_kept),
                                          digits[i] << 8 | digits[i + 1] >> 56, digits[i]);
        junk |= bytes_exceed(closed, each_byte(9));
        digits[i] = words_fold(closed);
    }
    UNROLLED
    for (size_t i = 0; i < word_count; i += 2)
        words_store(n->parts[i / 2] + row, i + 1 < word_count
                                               ? digits[i] + words_times(digits[i + 1], 100000000)
                                               : digits[i]);
    const words found = words_are(junk, 0);
    words_store(n->scale + row, (point - 1 - is_whole) & found);
    words_store(n->unusual + row, junk | digits[2] | digits[3] | digits[4]);
    words_store(n->negative + row, negative);
    return found;
}

ALWAYS_INLINE void read_words_of_numerals(text_rows rows, size_t count, size_t word_count,
                                          numerals *n) {
    uint64_t found = 0;
    FOR_EACH_GROUP (row, count)
        found |= words_bits(read_group_of_numerals(rows_from(rows, row), word_count, n, row))
                 << row;
    n->rows = found;
    n->part_count = (word_count + 1) / 2;
}

static NEVER_INLINE void read_plain_numerals(text_rows rows, size_t count, size_t longest,
                                             numerals *n) {
    if (longest <= 8)
        read_words_of_numerals(rows, count, 1, n);
    else if (longest <= 16)
        read_words_of_numerals(rows, count, 2, n);
    else if (longest <= 24)
        read_words_of_numerals(rows, count, 3, n);
    else
        read_words_of_numerals(rows, count, MAX_TEXT_LEN / 8, n);
}

/* Returns the length of each row's exponent, "e" and all: 2 to 5, or 0 if it has no such thing. */
ALWAYS_INLINE words read_exponent_of(text_rows rows, words *exponent) {
    const words places = places_from_end(0);
    const words text = digits_from_end(rows, 0, words_load32(rows.length));
    /* If there are two "e"s, their places add up to more than either. Both then fall among the
     * exponent's digits, and fail the check. */
    const words length =
        bytes_sum(bytes_equal(text | each_byte(0x20), each_byte(('e' ^ '0') | 0x20)) & places);
    const words after_letter = bytes_spread(length - 1), first = bytes_equal(places, after_letter);
    const words minus = first & bytes_equal(text, each_byte('-' ^ '0'));
    const words sign = minus | (first & bytes_equal(text, each_byte('+' ^ '0')));
    const words digits = text & ~(bytes_above(places, after_letter) | sign);

    const words ends_in_sign = sign >> 56;
    const words found = words_are(
        bytes_exceed(digits, each_byte(9)) | ends_in_sign | words_outside(length, 2, 5), 0);
    *exponent = negated_if(~words_are(minus, 0), words_fold(digits)) & found;
    return length & found;
}

static NEVER_INLINE void read_numerals_with_exponents(const text_block *text, numerals *n) {
    _Alignas(32) uint64_t exponents[BLOCK_ROWS];
    _Alignas(32) uint32_t ends[BLOCK_ROWS], lengths[BLOCK_ROWS];
    const text_rows all = rows_of(text);
    words any = {0};
    FOR_EACH_GROUP (row, text->count) {
        const text_rows rows = rows_from(all, row);
        words exponent;
        const words cut = read_exponent_of(rows, &exponent);
        words_store(exponents + row, exponent);
        words_store32(ends + row, words_load32(rows.end) - cut);
        words_store32(lengths + row, words_load32(rows.length) - cut);
        any |= cut;
    }
    if (!words_bits(~words_are(any, 0)))
        return;
    uint32_t longest = 0;
    for (size_t row = 0; row < text->count; row++)
        longest = lengths[row] > longest ? lengths[row] : longest;
    read_plain_numerals((text_rows){all.base, all.begin, ends, lengths, 0}, text->count, longest,
                        n);
    for (size_t row = 0; row < text->count; row++)
        n->scale[row] -= exponents[row];
    FOR_EACH_BIT (row, low_bits(text->count) & ~n->rows)
        n->scale[row] = 0;
}

ALWAYS_INLINE void read_numerals(const text_block *text, numerals *n) {
    words unused;
    const bool has_exponent = words_bits(~words_are(read_exponent_of(rows_of(text), &unused), 0));
    if (!has_exponent)
        read_plain_numerals(rows_of(text), text->count, text->longest, n);
    if (has_exponent || text->wanted & ~n->rows)
        read_numerals_with_exponents(text, n);
}

/* Joins a row's parts, unless they have more than DECIMAL_DIGITS digits. */
ALWAYS_INLINE bool digits_of(const numerals *n, size_t row, wide *digits) {
    const uint64_t part = pgint_whole_powers[PART_DIGITS].low;
    wide upper = {.low = n->part_count > 1 ? n->parts[1][row] : 0};
    if (UNLIKELY(n->part_count > 2)) {
        if (n->parts[2][row] >= pgint_whole_powers[DECIMAL_DIGITS - 2 * PART_DIGITS].low)
            return false;
        upper = wide_times_plus((wide){.low = n->parts[2][row]}, part, upper.low);
    }
    *digits = wide_times_plus(upper, part, n->parts[0][row]);
    return true;
}

#endif
