/*
 * A second try for a block of integers of which many were declined. It accepts spaces around a
 * value, a "+" before it, and hex without underscores. It loads and trims rows with the code in
 * typed/.
 */
#ifndef PGINT_KERNEL_GENERIC_GENERAL_FORMS_H
#define PGINT_KERNEL_GENERIC_GENERAL_FORMS_H

#include "typed/hex.h"
#include "typed/margins.h"
#include "typed/trim.h"

/* Word number `word` from the end, with hex digits as 0 to 15. Only `count` bytes are kept. */
ALWAYS_INLINE words hex_from_end(text_rows rows, size_t word, words count, words *junk) {
    const words before = bytes_above(places_from_end(word), bytes_spread(count));
    return hex_digits(words_select(before, each_byte('0'), word_from_end(rows, word)), junk);
}

/* Stores every row, as 0 unless it is `["-"] "0x" hex+` and fits the type. */
static uint64_t convert_hex(const text_block *text, pgint_type type, uint64_t *values) {
    const text_rows all = rows_of(text);
    const uint64_t max_digits = type == PGINT_I64 ? 16 : 8, too_large = ~type_max(type);
    uint64_t accepted = 0;
    FOR_EACH_GROUP (row, text->count) {
        const text_rows rows = rows_from(all, row);
        const words first = word_after(rows, 0, 0), negative = words_are(byte_of(first, 0), '-');
        const words prefix = words_select(negative, first >> 8, first) & 0xDFFF;
        const words count = words_load32(rows.length) - 2 + negative;
        words found = words_are(prefix, '0' | 'X' << 8), magnitude = {0};
        if (words_bits(found)) {
            words junk = words_outside(count, 1, max_digits);
            const words high = type == PGINT_I64 ? hex_from_end(rows, 1, count, &junk) : magnitude;
            magnitude =
                words_from_big_endian(words_fold_hex(high, hex_from_end(rows, 0, count, &junk)));
            found &= words_are(junk | ((magnitude + negative) & too_large), 0);
            accepted |= words_bits(found) << row;
        }
        words_store(values + row, negated_if(negative, magnitude) & found);
    }
    return accepted;
}

ALWAYS_INLINE uint64_t convert_trimmed(const text_block *text, pgint_type type, void *values) {
    span_block spans;
    describe_as_spans(text, type, &spans);
    return (type == PGINT_I16   ? convert_16
            : type == PGINT_I32 ? convert_32
                                : convert_64)(&spans, values);
}

ALWAYS_INLINE void merge_as(void *restrict values, const uint64_t *restrict more, size_t count,
                            pgint_type type) {
    for (size_t row = 0; row < count; row++)
        store_integer(values, row, load_integer(values, row, type) | more[row], type);
}

/* ORs `more` into `values`. In each row, at least one of the two is 0. */
static void merge_values(void *values, const uint64_t *more, size_t count, pgint_type type) {
    if (type == PGINT_I16)
        merge_as(values, more, count, PGINT_I16);
    else if (type == PGINT_I32)
        merge_as(values, more, count, PGINT_I32);
    else
        merge_as(values, more, count, PGINT_I64);
}

static uint64_t convert_general_forms(const pgint_strings *in, size_t first, size_t count,
                                      uint64_t wanted, pgint_type type, void *values) {
    text_block text;
    _Alignas(32) uint64_t from_hex[BLOCK_ROWS];
    measure_text(in, first, count, &text);
    /* If the first wanted row is hex without spaces, most likely all are: try without trimming. */
    const char *sample = address_from(text.base, (ptrdiff_t)text.begin[lowest_bit(wanted)]);
    if ((sample[1 + (sample[0] == '-')] | 0x20) == 'x' &&
        !(wanted & ~convert_hex(&text, type, from_hex))) {
        merge_values(memset(values, 0, count * type), from_hex, count, type);
        return low_bits(count);
    }

    trim_text(&text, true);
    const uint64_t decimals = convert_trimmed(&text, type, values);
    const uint64_t hex = wanted & ~decimals ? convert_hex(&text, type, from_hex) : 0;
    if (hex)
        merge_values(values, from_hex, count, type);
    return decimals | hex;
}

#endif
