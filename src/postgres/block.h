/*
 * A block is up to 64 rows of the reader's batch. It gets its values in two steps.
 *
 * Converting goes a column at a time, never fails, and has no side effects. A field that it cannot
 * convert is marked "undecided".
 *
 * Settling gives each undecided field its value, from the server's input function or the column's
 * default. It goes row by row and left to right, so that errors, notices and sequence values come
 * in COPY's order.
 */
#ifndef PGINT_POSTGRES_BLOCK_H
#define PGINT_POSTGRES_BLOCK_H

#include "postgres.h"

#include "access/tupmacs.h"
#include "commands/copyfrom_internal.h"
#include "utils/array.h"

#include <pgint/reader.h>

#include "column.h"

typedef struct {
    CopyFromState copy;
    block_column *columns; /* All of the table's, dropped ones too. */
    int column_count;
    block_column **fields; /* The columns present in the input, in input order. */
    int field_count;
    const char *default_text; /* The DEFAULT marker, as a CONTEXT line quotes it. */
    time_settings times;
    bool has_times;
    bool array_nulls_seen;
    uint64 domain_changes_seen;
    byte_arena scratch;
    uint64 input_calls;

    const pgint_batch *batch;
    size_t first;          /* The index of the block's first row in the batch. */
    const pgint_row *rows; /* Line numbers and raw text. Null without PGINT_KEEP_ROWS. */
    int row_count;
    row_set undecided;       /* Rows with an undecided field. */
    row_set forbidden_nulls; /* Rows with a NULL in a NOT NULL column. */

    uint64 skipped_line;  /* The line of the latest row that ON_ERROR has skipped. */
    size_t wasted_fields; /* Fields after a skipped row's bad one, which COPY never converts. */
} row_block;

/* Where a row's values go, as in a slot. `context` is for evaluating defaults. */
typedef struct {
    Datum *values;
    bool *nulls;
    ExprContext *context;
} row_datums;

/* Allocates in the current memory context. *block must not move afterwards. */
void block_init(row_block *block, CopyFromState copy);

void block_convert(row_block *block, const pgint_batch *batch, size_t first, int count);

/*
 * Stores the row's settled fields and defaults in the block's columns. Returns false if a value
 * cannot be stored there (see put_varlena); the row's tuple must then be formed on its own.
 */
bool block_put(row_block *block, int row, row_datums from);

/* ---- Per-row steps: inline, with their rare parts out of line ---- */

bool block_settle_fields(row_block *block, int row, row_datums to);
Datum make_varlena(const varlena_values *values, int row);

/*
 * Marks the values that depend on settings (dates, times and arrays) as undecided, from
 * `first_field` of `row` to the end of the block.
 */
void block_invalidate_settings(row_block *block, int row, int first_field);

/* The same for the values of each domain that has gained a constraint. */
void block_invalidate_domains(row_block *block, int row, int first_field);

/* Computes the datums of the row's undecided fields. False if ON_ERROR skips the row. */
static inline bool block_settle(row_block *block, int row, row_datums to) {
    block->copy->cur_attname = block->copy->cur_attval = NULL;
    return !(block->undecided & only_row(row)) || block_settle_fields(block, row, to);
}

/* Fetches the row's datums for those of `fields` that were converted, and not undecided. */
static inline void block_get(block_column *const *fields, int count, int row, row_datums to) {
    for (int i = 0; i < count; i++) {
        const block_column *field = fields[i];
        if (field->undecided & only_row(row))
            continue;
        const bool is_null = to.nulls[field->index] = field->nulls >> row & 1;
        if (field->width > 0)
            to.values[field->index] = fetch_att(field->values + (ptrdiff_t)row * field->width,
                                                field->attribute->attbyval, field->width);
        else if (!is_null)
            to.values[field->index] = make_varlena(field->room, row);
    }
}

/*
 * User code may change a setting or add a constraint to a domain, and COPY would apply that
 * from the next field on. So values converted ahead of time may be stale. Call this after any user
 * code has run, with the first field that is not yet settled.
 */
static inline void block_check_for_changes(row_block *block, int row, int first_field) {
    if (row == block->row_count)
        return;
    if ((block->has_times && time_settings_update(&block->times)) ||
        unlikely(block->array_nulls_seen != Array_nulls))
        block_invalidate_settings(block, row, first_field);
    if (unlikely(block->domain_changes_seen != domain_changes))
        block_invalidate_domains(block, row, first_field);
}

#endif
