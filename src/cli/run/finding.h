/* A bad row, as it is kept until it is reported. */
#ifndef PGINT_CLI_FINDING_H
#define PGINT_CLI_FINDING_H

#include "../detect/plan.h"

typedef struct {
    pgint_cause cause; /* BAD_INTEGER stands for a bad value of any type. */
    pgint_row row;
    int32_t column; /* -1 unless one value is at fault. */
    span value;
    size_t fields_found;
    size_t stored_size;    /* Of a row that is too big for a table. Otherwise 0. */
    const char *copy_hint; /* PostgreSQL's, or null. */

    /* Recording fills these in. */
    const char *sqlstate;
    span message;
} finding;

finding finding_of(const pgint_error *error);
finding bad_row(pgint_cause cause, const pgint_row *row);
finding bad_value(const pgint_row *row, size_t index, span value);

/* Appends it and all that it points to. `error` may be null for what no reader has found. */
void record_finding(text *records, const plan *p, finding f, const pgint_error *error);
/* Takes the first one off `records`. */
finding take_finding(span *records);

#endif
