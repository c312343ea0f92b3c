/*
 * Converts fields as they lie in the file. Their separators are neighbours there, so measuring them
 * takes a few instructions a vector, where a column's must be fetched one by one.
 */
#ifndef PGINT_KERNEL_GENERIC_FILE_ORDER_H
#define PGINT_KERNEL_GENERIC_FILE_ORDER_H

#include "../row_table.h"
#include "convert.h"

/* Every field pays for the longest of its block, so long ones are better taken by column. */
enum { FILE_ORDER_LIMIT = 12 };

static bool convert_in_file_order(const field_list *fields, void *values, uint64_t *accepted) {
    const uint32_t limit = fields->limit < FILE_ORDER_LIMIT ? fields->limit : FILE_ORDER_LIMIT;
    const uint16_t *before = fields->before, *end = fields->end;
    const uint32_t first_safe_end = (uint32_t)(SPAN_REACH - fields->history);

    span_block spans;
    spans.end = spans.own_ends;
    spans.base = fields->text;
    spans.count = BLOCK_ROWS;
    spans.upcoming = NULL;
    for (size_t block = 0; block < fields->blocks;
         block++, before += BLOCK_ROWS, end += BLOCK_ROWS) {
        uint16_t longest = 0;
        for (size_t i = 0; i < BLOCK_ROWS; i++) {
            const uint16_t length = (uint16_t)(end[i] - before[i] - 1);
            spans.own_ends[i] = end[i];
            spans.length[i] = length;
            longest = length > longest ? length : longest;
        }
        if (longest > limit)
            return false;
        for (size_t i = 0; i < BLOCK_ROWS && UNLIKELY(end[i] < first_safe_end); i++) {
            spans.own_ends[i] = first_safe_end;
            spans.length[i] = 0;
        }
        char *to = (char *)values + block * BLOCK_ROWS * PGINT_I32;
        accepted[block] = longest <= 4   ? convert_spans(&spans, to, 4, PGINT_I32)
                          : longest <= 8 ? convert_spans(&spans, to, 8, PGINT_I32)
                                         : convert_spans(&spans, to, 12, PGINT_I32);
    }
    return true;
}

#endif
