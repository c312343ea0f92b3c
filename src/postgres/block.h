/*
 * Up to 64 rows of a batch, on their way to values. Converting goes a column at a time, and can
 * neither fail nor be noticed. What it leaves undecided the server settles a row at a time, from
 * the left, so that errors, notices and sequences come in COPY's order.
 */
#ifndef PGINT_POSTGRES_BLOCK_H
#define PGINT_POSTGRES_BLOCK_H

#include "postgres.h"

#include "access/tupmacs.h"
#include "commands/copyfrom_internal.h"

#include <pgint/reader.h>

#include "column.h"

typedef struct {
    CopyFromState copy;
    block_column *columns; /* All of the table's, dropped ones too. */
    int column_count;
    block_column **fields; /* Those that the input has, in its order. */
    int field_count;
    const char *default_text; /* The DEFAULT marker, as a CONTEXT line quotes it. */
    time_settings times;
    bool has_times;
    uint64 domain_changes_seen;
    byte_arena scratch;
    uint64 input_calls;

    const pgint_batch *batch;
    size_t first;          /* In the batch. */
    const pgint_row *rows; /* Null if the batch has none. */
    int row_count;
    row_set undecided;       /* In any field. */
    row_set forbidden_nulls; /* In a NOT NULL column. */

    uint64 skipped_line;  /* Of the latest row that ON_ERROR has skipped. */
    size_t wasted_fields; /* Those after a skipped row's bad one. */
} row_block;

/* Where a row's values go, as in a slot, and the memory for them. */
typedef struct {
    Datum *values;
    bool *nulls;
    ExprContext *context;
} row_datums;

/* Lives in the current memory context, and must not move. */
void block_init(row_block *block, CopyFromState copy);

void block_convert(row_block *block, const pgint_batch *batch, size_t first, int count);

/* Takes the row's settled fields and its defaults into the columns. False if one does not suit. */
bool block_put(row_block *block, int row, row_datums from);

/* ---- Steps that a loop may take for every row, with their rare parts out of line ---- */

bool block_settle_fields(row_block *block, int row, row_datums to);
Datum make_varlena(const varlena_values *values, int row);

/* Makes the times undecided, from that field of that row on. */
void block_invalidate_times(row_block *block, int row, int first_field);

/* The same for the values of each domain that has gained a constraint. */
void block_invalidate_domains(row_block *block, int row, int first_field);

/* Gives the row's undecided fields their datums. False if ON_ERROR skips the row. */
static inline bool block_settle(row_block *block, int row, row_datums to) {
    block->copy->cur_attname = block->copy->cur_attval = NULL;
    return !(block->undecided & only_row(row)) || block_settle_fields(block, row, to);
}

/* Gives the datums of those fields that were not undecided. */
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
 * Any function may change the time zone, or give a domain a constraint, and COPY would obey from
 * the next field on. Call this after any has run, with the first field that is still to be settled.
 */
static inline void block_check_for_changes(row_block *block, int row, int first_field) {
    if (row == block->row_count)
        return;
    if (block->has_times && time_settings_update(&block->times))
        block_invalidate_times(block, row, first_field);
    if (unlikely(block->domain_changes_seen != domain_changes))
        block_invalidate_domains(block, row, first_field);
}

#endif
