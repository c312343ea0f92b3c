/*
 * Booleans. Each row is lowercased and gets its length in the top byte, so that one 64-bit
 * comparison matches a spelling.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_BOOLEANS_H
#define PGINT_KERNEL_GENERIC_TYPED_BOOLEANS_H

#include "lanes.h"

ALWAYS_INLINE words is_spelt(words key, const char word[static 8], size_t longest) {
    return strlen(word) > longest ? each_word(0)
                                  : words_are(key, load64(word) | (uint64_t)strlen(word) << 56);
}

/* Accepts `count` of the boolean_words, from `first`. */
ALWAYS_INLINE uint64_t match_booleans(const text_block *text, uint64_t *values, size_t longest,
                                      size_t first, size_t count) {
    const text_rows all = rows_of(text);
    uint64_t rows_that_are[2] = {0};
    FOR_EACH_GROUP (row, text->count) {
        const text_rows rows = rows_from(all, row);
        const words length = words_load32(rows.length);
        const words written =
            word_after(rows, 0, 0) & (longest == 1 ? each_word(0xFF) : ~bytes_beyond(length, 0));
        const words key = written | (written >> 1 & each_byte(0x20)) | length << 56;
        UNROLLED
        for (size_t truth = 0; truth < 2; truth++) {
            words found = {0};
            UNROLLED
            for (size_t i = 0; i < count; i++)
                found |= is_spelt(key, boolean_words[first + i][truth], longest);
            rows_that_are[truth] |= words_bits(found) << row;
        }
    }
    *values = rows_that_are[true];
    return rows_that_are[true] | rows_that_are[false];
}

static uint64_t convert_booleans(const text_block *text, const target *to, block_output *out) {
    const size_t all = sizeof boolean_words / sizeof *boolean_words;
    if (to->is_exact)
        return match_booleans(text, out->values, MAX_TEXT_LEN, (size_t)to->spelling, 1);
    return text->longest <= 1 ? match_booleans(text, out->values, 1, 0, all)
                              : match_booleans(text, out->values, MAX_TEXT_LEN, 0, all);
}

#endif
