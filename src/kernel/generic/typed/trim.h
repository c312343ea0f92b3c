/*
 * Takes the spaces from around a block's rows, and perhaps a "+" from before them, so that the
 * loops for the usual spellings accept them. Other white space is left to the general parsers.
 *
 * Adding 1 to a mask of spaces carries through those at the start, and no further:
 *
 *     loaded          _  _  +  4  2  _  7  _       where _ is a space
 *     spaces         FF FF  .  .  . FF  . FF
 *     plus 1          .  .  1  .  . FF  . FF       two are cleared, and 1 marks the next byte
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_TRIM_H
#define PGINT_KERNEL_GENERIC_TYPED_TRIM_H

#include "lanes.h"

/*
 * How many of a row's first 8 bytes are leading spaces, or a "+" after those. The "+" counts only
 * if no sign or space follows it, or "+-1" would become a number.
 */
ALWAYS_INLINE words bytes_to_skip(text_rows rows, words with_plus) {
    const words text = word_after(rows, 0, 0), spaces = bytes_equal(text, each_byte(' '));
    const words plus =
        bytes_equal(text, each_byte('+')) & bytes_above(text >> 8, each_byte('-')) & with_plus;
    const words carried = spaces + 1;
    return bytes_sum(((spaces & ~carried) | (plus & carried)) & each_byte(1));
}

/* How many of a row's last 8 bytes are trailing spaces. */
ALWAYS_INLINE words spaces_at_end(text_rows rows) {
    words others = ~bytes_equal(word_from_end(rows, 0), each_byte(' '));
    others |= others >> 8;
    others |= others >> 16;
    others |= others >> 32;
    return bytes_sum(~others & each_byte(1));
}

/* Returns whether it has changed any row. */
static bool trim_text(text_block *text, bool with_plus) {
    words any = {0}, unfinished;
    do {
        const text_rows all = rows_of(text);
        unfinished = each_word(0);
        FOR_EACH_GROUP (row, text->count) {
            const text_rows rows = rows_from(all, row);
            const words length = words_load32(rows.length);
            words before = bytes_to_skip(rows, each_word(-(uint64_t)with_plus));
            words after = spaces_at_end(rows);
            /* In a row of only spaces, the counts run into its neighbours. Leave it untrimmed. */
            const words has_more = -one_if_less(before + after, length);
            before &= has_more;
            after &= has_more;
            words_store32(text->own_begins + row, words_load32(rows.begin) + before);
            words_store32(text->own_ends + row, words_load32(rows.end) - after);
            words_store32(text->length + row, length - before - after);
            any |= before | after;
            unfinished |= ((before + 1) | after) >> 3; /* More spaces may follow a full word. */
        }
        text->begin = text->own_begins;
        text->end = text->own_ends;
    } while (UNLIKELY(words_bits(~words_are(unfinished, 0))));

    uint32_t longest = 0;
    for (size_t row = 0; row < BLOCK_ROWS; row++)
        longest = text->length[row] > longest ? text->length[row] : longest;
    text->longest = longest;
    return words_bits(~words_are(any, 0));
}

#endif
