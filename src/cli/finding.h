/* A bad row: as it is met, and as it is kept until it is reported. */
#ifndef PGINT_CLI_FINDING_H
#define PGINT_CLI_FINDING_H

#include "layout.h"

typedef struct {
    pgint_cause cause;
    pgint_row row;
    int32_t column; /* -1 unless one value is at fault. */
    span value;
    size_t fields_found;
    const pgint_error *error; /* Null for a wrong count or a bad integer that a repair met. */
} fault;

fault fault_of(const pgint_error *error);

/* Names the likely cause, if there is one. */
void add_hint(text *hint, const layout *l, const fault *f);

/* The head of a record. Its message and then its hint follow it. */
typedef struct {
    uint64_t line;
    uint64_t copy_line;
    uint64_t offset;
    uint64_t message_len;
    uint64_t hint_len;
    /* If this is not -1 the message is only the value, as the type may be yet to be inferred. */
    int32_t column;
    char sqlstate[12];
} finding;

void record_finding(text *records, const layout *l, const fault *f);
/* Takes the first record off `records`, and sets *details to its message and hint. */
finding take_finding(span *records, span *details);

/* As file:line: column: message, with the hint on a line below. */
void describe_finding(text *out, const layout *l, const finding *f, span details);
void describe_finding_in_json(text *out, const layout *l, const finding *f, span details);

#endif
