/* The last include of each kernel: DEFINE_KERNEL gathers what came before into its table. */
#ifndef PGINT_KERNEL_DEFINE_H
#define PGINT_KERNEL_DEFINE_H

#include "kernel.h"
#include "measure.h"

/* A block takes only as many words a row as its longest span needs. */
ALWAYS_INLINE uint64_t convert(const span_block *spans, void *values, pgint_type type) {
    if (span_limit(type) <= 8 || spans->longest <= 8)
        return convert_spans(spans, values, 1, type);
    if (span_limit(type) <= 16 || spans->longest <= 16)
        return convert_spans(spans, values, 2, type);
    return convert_spans(spans, values, 3, type);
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
        .convert = EACH_WIDTH(convert),     \
    }

#endif
