/* A bad row, as it is kept until it is reported. */
#ifndef PGINT_CLI_FINDING_H
#define PGINT_CLI_FINDING_H

#include "../rows/table.h"

enum { MAX_STORED_SIZE = 8160 }; /* A row must fit in one of PostgreSQL's pages. */

/* Faults that only the table shows, beside those of pgint_cause. */
enum { CAUSE_NULL_VALUE = 100, CAUSE_TOO_BIG };

typedef struct {
    int cause;
    pgint_row row;
    int32_t column; /* -1 unless one value is at fault. */
    span value;
    size_t fields_found;
    size_t stored_size;    /* For CAUSE_TOO_BIG. */
    const char *copy_hint; /* PostgreSQL's, or null. */

    /* Recording fills these in. */
    const char *sqlstate;
    span message;
} finding;

finding finding_of(const pgint_error *error);
finding bad_row(int cause, const pgint_row *row);

/* Appends it and all that it points to. `error` is null for a fault that no reader has found. */
void record_finding(text *records, const table *t, finding f, const pgint_error *error);
/* Takes the first one off `records`. */
finding take_finding(span *records);

#endif
