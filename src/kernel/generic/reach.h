/*
 * Specialises a kernel's convert_spans for each `reach`: the number of bytes read from every row.
 */
#ifndef PGINT_KERNEL_GENERIC_REACH_H
#define PGINT_KERNEL_GENERIC_REACH_H

#include "../column_table.h"

/* Picks the copy of the loop that reads the fewest bytes a row. */
ALWAYS_INLINE uint64_t convert(const span_block *spans, void *values, integer_type type) {
    if (spans->longest <= 4)
        return convert_spans(spans, values, 4, type);
    if (spans->longest <= 8 || span_limit(type) == 8)
        return convert_spans(spans, values, 8, type);
    if (spans->longest <= 12 || span_limit(type) == 12)
        return convert_spans(spans, values, 12, type);
    if (spans->longest <= 16)
        return convert_spans(spans, values, 16, type);
    return convert_spans(spans, values, 20, type);
}

#endif
