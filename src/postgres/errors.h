/* Where a load is, for the CONTEXT line, and the rows that ON_ERROR skips. */
#ifndef PGINT_POSTGRES_ERRORS_H
#define PGINT_POSTGRES_ERRORS_H

#include "postgres.h"

#include "commands/copyfrom_internal.h"

#include <pgint/reader.h>

/* The column and its value are in `copy`, which words the line. */
typedef struct {
    CopyFromState copy;
    const pgint_row *row; /* If null, `copy` has the row too. */
} error_location;

/* An error context callback. Its argument is a load_place. */
void describe_error_location(void *argument);

/* Moves to a line whose text is not to be quoted. */
static inline void set_error_line(error_location *at, uint64 line) {
    at->row = NULL;
    at->copy->cur_lineno = line;
    at->copy->line_buf_valid = false;
}

/* Makes it the server's current row, as if its own parser had read it. */
void show_row_to_server(CopyFromState copy, const pgint_row *row);

/* Counts and reports a row after a soft error, as the server's parser does. */
void report_skipped_row(CopyFromState copy, uint64 line);

/* What the server's loop does after each skipped row, and then after the last row. */
void enforce_reject_limit(CopyFromState copy);
void report_skipped_rows(CopyFromState copy);

#endif
