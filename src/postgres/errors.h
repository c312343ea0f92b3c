/* Tracks the current row for an error's CONTEXT line, and reports rows that ON_ERROR skips. */
#ifndef PGINT_POSTGRES_ERRORS_H
#define PGINT_POSTGRES_ERRORS_H

#include "postgres.h"

#include "commands/copyfrom_internal.h"

#include <pgint/reader.h>

/*
 * The row that an error would name. The server builds the CONTEXT line from `copy`, which has the
 * column and its value. `row` is copied there only when a message is actually raised.
 */
typedef struct {
    CopyFromState copy;
    const pgint_row *row; /* If null, `copy` already has the current row. */
} error_location;

/* An error context callback. Its argument is an error_location. */
void describe_error_location(void *argument);

/* Makes the CONTEXT line name `line` without quoting its text. */
static inline void set_error_line(error_location *at, uint64 line) {
    at->row = NULL;
    at->copy->cur_lineno = line;
    at->copy->line_buf_valid = false;
}

/* Makes `row` the server's current row, as if its own parser had read it. */
void show_row_to_server(CopyFromState copy, const pgint_row *row);

/* Counts and reports a row after a soft error, as the server's parser does. */
void report_skipped_row(CopyFromState copy, uint64 line);

/* What CopyFrom does after each skipped row, and after the last row, respectively. */
void enforce_reject_limit(CopyFromState copy);
void report_skipped_rows(CopyFromState copy);

#endif
