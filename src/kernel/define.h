/* The last include of each kernel: DEFINE_KERNEL gathers what came before into its table. */
#ifndef PGINT_KERNEL_DEFINE_H
#define PGINT_KERNEL_DEFINE_H

#include "index.h"
#include "kernel.h"
#include "measure.h"

/* Picks the copy of the loop that reads the fewest bytes a row. */
ALWAYS_INLINE uint64_t convert(const span_block *spans, void *values, pgint_type type) {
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

#define DEFINE_ENTRIES(bits)                                                \
    DEFINE_VALUE_ENTRIES(bits)                                              \
    static uint64_t convert_##bits(const span_block *spans, void *values) { \
        return convert(spans, values, PGINT_I##bits);                       \
    }

DEFINE_ENTRIES(16)
DEFINE_ENTRIES(32)
DEFINE_ENTRIES(64)

#define DEFINE_KERNEL(id)                   \
    const kernel pgint_kernel_##id = {      \
        .name = #id,                        \
        .parse = EACH_WIDTH(parse),         \
        .strtoint = EACH_WIDTH(strtoint),   \
        .scan = EACH_WIDTH(scan),           \
        .measure_strings = measure_strings, \
        .index = index_window,              \
        .measure_fields = measure_fields,   \
        .convert = EACH_WIDTH(convert),     \
    }

#endif
