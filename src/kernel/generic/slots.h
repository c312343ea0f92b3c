/*
 * The last include of a kernel that has every loop. It makes a copy of each loop for each width,
 * and functions that put those into the tables.
 */
#ifndef PGINT_KERNEL_GENERIC_SLOTS_H
#define PGINT_KERNEL_GENERIC_SLOTS_H

#include "../value_table.h"
#include "index.h"
#include "measure.h"
#include "positions.h"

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

#define DEFINE_WIDTH(bits)                                                                \
    static pgint_status parse_##bits(const char *s, size_t len, void *out) {              \
        return parse(s, len, out, PGINT_I##bits);                                         \
    }                                                                                     \
    static pgint_status strtoint_##bits(const char *s, void *out) {                       \
        return strtoint(s, out, PGINT_I##bits);                                           \
    }                                                                                     \
    static pgint_status scan_##bits(const char *s, size_t len, void *out, size_t *used) { \
        return scan(s, len, out, used, PGINT_I##bits);                                    \
    }                                                                                     \
    static uint64_t convert_##bits(const span_block *spans, void *values) {               \
        return convert(spans, values, PGINT_I##bits);                                     \
    }

DEFINE_WIDTH(16)
DEFINE_WIDTH(32)
DEFINE_WIDTH(64)

#ifdef VEC_BITS
#include "file_order.h"
#include "transpose.h"
#endif

static void fill_value(value_table *table) {
    FILL_EACH_WIDTH(table, parse);
    FILL_EACH_WIDTH(table, strtoint);
    FILL_EACH_WIDTH(table, scan);
}

static void fill_column(column_table *table) {
    table->measure_strings = measure_strings;
    FILL_EACH_WIDTH(table, convert);
}

static void fill_row(row_table *table) {
    table->index = index_window;
    table->list_separators = list_separators;
    table->measure_fields = measure_fields;
#ifdef VEC_BITS
    table->convert_in_file_order[type_index(PGINT_I32)] = convert_in_file_order;
    table->transpose = transpose;
#endif
}

#endif
