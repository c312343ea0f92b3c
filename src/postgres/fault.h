/*
 * Errors, and where they are. A row that the reader refuses goes to the server's own parser, which
 * alone knows whether another column fails first, and what to say.
 */
#ifndef PGINT_POSTGRES_FAULT_H
#define PGINT_POSTGRES_FAULT_H

#include "postgres.h"

#include "commands/copyfrom_internal.h"

#include <pgint/reader.h>

/* Where the load is. The column and its value are in `copy`, which words the CONTEXT line. */
typedef struct {
    CopyFromState copy;
    const pgint_row *row; /* If null, `copy` has the line too. */
    bool has_header;
    StringInfoData handed_over;
} place;

void place_init(place *at, CopyFromState copy);

/* An error context callback. Its argument is a place. */
void place_describe(void *argument);

/* Moves to a line whose text is not to be quoted. */
static inline void place_at_line(place *at, uint64 line) {
    at->row = NULL;
    at->copy->cur_lineno = line;
    at->copy->line_buf_valid = false;
}

/* Raises the row's error, unless ON_ERROR skips the row. Runs in the context's per-tuple memory. */
void judge_refused_row(place *at, const pgint_error *error, ExprContext *context,
                       TupleTableSlot *scratch);

/* Counts and reports the current row as skipped, after a soft error in that field of it. */
void skip_row(place *at, int field);

/* Follows every skipped row. */
void enforce_reject_limit(CopyFromState copy);

void report_skipped_rows(CopyFromState copy);

#endif
