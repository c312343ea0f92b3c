/*
 * Converts fields in file order rather than column by column. Their separators are then adjacent in
 * the list of positions, so their lengths take a few instructions a vector. A column's separators
 * must be fetched one by one.
 */
#ifndef PGINT_KERNEL_GENERIC_FILE_ORDER_H
#define PGINT_KERNEL_GENERIC_FILE_ORDER_H

#include "../field_list.h"
#include "reach.h"

/* Fills `spans` for one block. Lengths are not yet limited: drop_long_fields does that. */
ALWAYS_INLINE void measure_block(const field_list *fields, size_t block,
                                 span_block *restrict spans) {
    const uint16_t *before = fields->before + block * BLOCK_ROWS,
                   *end = fields->end + block * BLOCK_ROWS;
    uint16_t longest = 0;
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        const uint16_t length = (uint16_t)(end[i] - before[i] - 1);
        spans->own_ends[i] = end[i];
        spans->length[i] = length;
        longest = length > longest ? length : longest;
    }
    const uint32_t first_safe_end = (uint32_t)(SPAN_REACH - fields->history);
    for (size_t i = 0; i < BLOCK_ROWS && UNLIKELY(end[i] < first_safe_end); i++) {
        spans->own_ends[i] = first_safe_end;
        spans->length[i] = 0;
    }
    spans->end = spans->own_ends;
    spans->base = fields->text;
    spans->count = BLOCK_ROWS;
    spans->longest = longest;
    spans->upcoming = NULL;
}

/* Empties the fields that are longer than `limit`, which declines them, and counts them. */
ALWAYS_INLINE uint32_t drop_long_fields(span_block *spans, uint32_t limit) {
    if (LIKELY(spans->longest <= limit))
        return 0;
    uint32_t dropped = 0, longest = 0;
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        const bool is_long = (int32_t)spans->length[i] > (int32_t)limit;
        spans->length[i] = is_long ? 0 : spans->length[i];
        longest = spans->length[i] > longest ? spans->length[i] : longest;
        dropped += is_long;
    }
    spans->longest = longest;
    return dropped;
}

/*
 * For the reader. It gives up if a block has more than a few long fields: they suggest a bigint
 * column, which is converted column by column instead.
 */
static bool convert_in_file_order(const field_list *fields, void *values, uint64_t *accepted) {
    enum { MAX_LONG_FIELDS = 3 };
    const uint32_t limit = (uint32_t)min_size(fields->limit, span_limit(PGINT_I32));
    span_block spans;
    for (size_t block = 0; block < fields->blocks; block++) {
        measure_block(fields, block, &spans);
        if (drop_long_fields(&spans, limit) > MAX_LONG_FIELDS)
            return false;
        accepted[block] = convert(&spans, (int32_t *)values + block * BLOCK_ROWS, PGINT_I32);
    }
    return true;
}

ALWAYS_INLINE uint64_t convert_list_block(const field_list *fields, void *values,
                                          integer_type type) {
    span_block spans;
    measure_block(fields, 0, &spans);
    drop_long_fields(&spans, span_limit(type));
    return convert(&spans, values, type);
}

#endif
