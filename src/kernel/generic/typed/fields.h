/* Finds the values: a column's among the reader's separators, and the elements of arrays. */
#ifndef PGINT_KERNEL_GENERIC_TYPED_FIELDS_H
#define PGINT_KERNEL_GENERIC_TYPED_FIELDS_H

#include "../positions.h"
#include "lanes.h"

/*
 * Only a field's last byte is tested for a quote. Quotes in a field pair up, and no loop accepts
 * one. So if what is left turns out to be a value, the other quote was the first byte.
 */
ALWAYS_INLINE void drop_quotes(const field_run *run, uint32_t margin, field_offsets *restrict out) {
    const char *text = run->text - margin, quote = run->quote;
    PARTLY_UNROLLED
    for (size_t row = 0, count = run->count; row < count; row++) {
        const uint32_t is_quoted = LIKELY(out->end[row]) && text[out->end[row] - 1] == quote;
        out->begin[row] += is_quoted;
        out->end[row] -= is_quoted;
    }
}

static uint64_t locate_fields(const field_run *run, uint32_t margin, size_t marker_len,
                              field_offsets *restrict out) {
    const size_t count = run->count, stride = opaque(run->stride - 1) + 1;
    const uint16_t *before = run->before;
    const uint32_t trim = run->trim;
    for (size_t row = 0; row < count; row++) {
        const field_bounds field = bounds_of_field(before + row * stride);
        out->begin[row] = margin + field.begin;
        out->end[row] = margin + field.end - trim;
    }
    if (run->quote)
        drop_quotes(run, margin, out);
    for (size_t row = count; row < BLOCK_ROWS; row++)
        out->begin[row] = out->end[row] = out->end[count - 1];

    uint64_t found = 0;
    FOR_EACH_GROUP (row, marker_len <= MAX_TEXT_LEN ? count : 0) {
        const words length = words_load32(out->end + row) - words_load32(out->begin + row);
        found |= words_bits(words_are(length, marker_len)) << row;
    }
    return found & low_bits(count);
}

static size_t list_commas(const char *text, size_t stripes, uint16_t *list) {
    uint64_t bits[MAX_COMMA_STRIPES];
    for (size_t i = 0; i < stripes; i++)
        store64(bits + i, stripe_find(text + 64 * i, needle_of(',')));
    return list_positions(bits, stripes, list, NULL, 0);
}

#endif
