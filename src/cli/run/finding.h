/* A bad row, as it is kept until it is reported. */
#ifndef PGINT_CLI_FINDING_H
#define PGINT_CLI_FINDING_H

#include "../detect/plan.h"

typedef struct {
    pgint_cause cause;
    pgint_row row;
    int32_t column; /* -1 unless one value is at fault. */
    span value;
    size_t fields_found;
    const char *copy_hint; /* PostgreSQL's, or null. */

    /* Recording fills these in. */
    const char *sqlstate;
    span message;
} finding;

finding finding_of(const pgint_error *error);

/* Appends it and all that it points to. `error` may be null for a bad value or a wrong count. */
void record_finding(text *records, const plan *p, finding f, const pgint_error *error);
/* Takes the first one off `records`. */
finding take_finding(span *records);

#endif
