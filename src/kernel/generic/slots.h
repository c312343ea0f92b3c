/*
 * Instantiates the loops over columns, lists and rows for each integer width, and defines the
 * functions that put them into the dispatch tables.
 */
#ifndef PGINT_KERNEL_GENERIC_SLOTS_H
#define PGINT_KERNEL_GENERIC_SLOTS_H

#include "../list_table.h"
#include "index.h"
#include "measure.h"
#include "positions.h"
#include "reach.h"

#define DEFINE_WIDTH(bits)                                                  \
    static uint64_t convert_##bits(const span_block *spans, void *values) { \
        return convert(spans, values, PGINT_I##bits);                       \
    }

DEFINE_WIDTH(16)
DEFINE_WIDTH(32)
DEFINE_WIDTH(64)

#ifdef VEC_BITS
#include "file_order.h"
#include "general_forms.h"
#include "members.h"
#include "transpose.h"

#define DEFINE_LIST_LOOP(name, c_type, type)                                      \
    static uint64_t convert_list_##name(const field_list *fields, void *values) { \
        return convert_list_block(fields, values, type);                          \
    }

EACH_LIST_TYPE(DEFINE_LIST_LOOP)
DEFINE_TRANSPOSE(32)
#endif

static void fill_column(column_table *table) {
    table->measure_strings = measure_strings;
    FILL_EACH_WIDTH(table, convert);
#ifdef VEC_BITS
    table->convert_general_forms = convert_general_forms;
#endif
}

static void fill_list(list_table *table) {
#ifdef VEC_BITS
    table->find_members = find_members;
    table->list_positions = list_positions;
#define FILL_LIST_LOOP(name, c_type, type) \
    table->convert[list_type_index(type)] = convert_list_##name;
    EACH_LIST_TYPE(FILL_LIST_LOOP)
#else
    (void)table;
#endif
}

static void fill_row(row_table *table) {
    table->index = index_window;
    table->list_positions = list_positions;
    table->measure_fields = measure_fields;
#ifdef VEC_BITS
    table->convert_in_file_order[type_index(PGINT_I32)] = convert_in_file_order;
    table->transpose[type_index(PGINT_I32)] = transpose_32;
#endif
}

#endif
