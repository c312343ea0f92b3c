/* Helpers that the typed loops share, built on word_primitives.h. */
#ifndef PGINT_KERNEL_GENERIC_TYPED_LANES_H
#define PGINT_KERNEL_GENERIC_TYPED_LANES_H

#include "../../typed_table.h"
#include "../../word_primitives.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `row` is being declared.
#define FOR_EACH_GROUP(row, rows) \
    for (size_t row = 0, row##_end = (rows); row < row##_end; row += WORD_ROWS)
// NOLINTEND(bugprone-macro-parentheses)

ALWAYS_INLINE words each_word(uint64_t word) {
    return (words){0} + word;
}

ALWAYS_INLINE words each_byte(unsigned byte) {
    return each_word(EACH_BYTE(byte));
}

/* Eight characters, as they would be loaded. */
ALWAYS_INLINE words each_text(const char text[static 8]) {
    return each_word(load64(text));
}

ALWAYS_INLINE words words_load(const uint64_t *from) {
    words w;
    memcpy(&w, from, sizeof w);
    return w;
}

ALWAYS_INLINE void words_store(void *to, words w) {
    memcpy(to, &w, sizeof w);
}

/* Undoes load64, so that storing the word puts its lowest byte first. Only scalar code is
 * big-endian. */
ALWAYS_INLINE words words_as_text(words w) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    w = little_endian64(w);
#endif
    return w;
}

ALWAYS_INLINE words words_are(words w, uint64_t wanted) {
    return words_equal(w, each_word(wanted));
}

/* 1 where a < b as signed numbers that are not far apart, and otherwise 0. */
ALWAYS_INLINE words one_if_less(words a, words b) {
    return (a - b) >> 63;
}

/* 1 where w is outside [min, max], and otherwise 0. */
ALWAYS_INLINE words words_outside(words w, uint64_t min, uint64_t max) {
    return ((w - min) | (max - w)) >> 63;
}

ALWAYS_INLINE words words_select(words mask, words if_set, words if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

ALWAYS_INLINE words negated_if(words mask, words w) {
    return (w ^ mask) - mask;
}

ALWAYS_INLINE words byte_of(words w, unsigned index) {
    return w >> 8 * index & 0xFF;
}

/* For the word that starts `at` bytes into each row: a mask of the bytes past the row's end. */
ALWAYS_INLINE words bytes_beyond(words length, unsigned at) {
    return bytes_above(each_word(UINT64_C(0x0807060504030201) + EACH_BYTE(at)),
                       bytes_spread(length));
}

/* Each byte's place in word number `word` from a row's end. The row's last byte has place 1. */
ALWAYS_INLINE words places_from_end(size_t word) {
    return each_word(UINT64_C(0x0102030405060708) + EACH_BYTE(8 * word));
}

/*
 * A group of a block's rows. Loops work on this copy, since the compiler must assume that their
 * stores alias the block itself.
 */
typedef struct {
    const char *base;
    const uint32_t *begin, *end, *length;
    /* 0 for a block. For a single value, its length, of at least 8: loads are clamped to it. */
    size_t readable;
} text_rows;

ALWAYS_INLINE text_rows rows_of(const text_block *text) {
    return (text_rows){text->base, text->begin, text->end, text->length, 0};
}

ALWAYS_INLINE text_rows rows_from(text_rows rows, size_t row) {
    return (text_rows){rows.base, rows.begin + row, rows.end + row, rows.length + row, 0};
}

/*
 * Word number `index` of the text that starts `at` bytes into each row. Bytes beyond the row's end
 * are arbitrary, so callers mask them or decline the row.
 */
ALWAYS_INLINE words word_after(text_rows rows, size_t at, size_t index) {
    if (WORD_ROWS == 1 && rows.readable) {
        const size_t wanted = at + 8 * index, start = min_size(wanted, rows.readable - 8);
        return each_word(load64(rows.base + start) >> 8 * (wanted - start) % 64);
    }
    return words_gather(rows.base, rows.begin, (ptrdiff_t)(at + index / 2 * 16), index % 2);
}

/* The same, counted back from each row's end. */
ALWAYS_INLINE words word_from_end(text_rows rows, size_t index) {
    if (WORD_ROWS == 1 && rows.readable)
        return word_after(rows, rows.readable - 8 * (index + 1), 0);
    return words_gather(rows.base, rows.end, -(ptrdiff_t)(16 + index / 2 * 16), 1 - index % 2);
}

/* Word number `word` from the end, with digits as 0 to 9, and 0 before the last `length` bytes. */
ALWAYS_INLINE words digits_from_end(text_rows rows, size_t word, words length) {
    return (word_from_end(rows, word) ^ each_byte('0')) &
           ~bytes_above(places_from_end(word), bytes_spread(length));
}

#endif
