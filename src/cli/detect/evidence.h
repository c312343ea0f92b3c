/* Whether a column's values are integers. */
#ifndef PGINT_CLI_EVIDENCE_H
#define PGINT_CLI_EVIDENCE_H

#include "number.h"

/* All zero is none. */
typedef struct {
    uint64_t integers;
    uint64_t ambiguous;
    uint64_t fractions;
    uint64_t others;
    bool has_code;
    bool has_oversized;
    bool needs_bigint;
} evidence;

void evidence_add(evidence *e, number n);
void evidence_merge(evidence *e, const evidence *other);
/* The values that are neither integers nor missing. */
uint64_t count_misfits(const evidence *e);

/* Whether more of the column could still show it to be integers. */
bool may_be_integers(const evidence *sample);
pgint_type type_shown_by(const evidence *whole);
/* Warns if a column that is inferred to be text comes close to integers. */
void explain_text(text *warnings, const char *name, const evidence *e);

/* False only if no value in these raw rows can be a code. */
bool may_hold_code(span rows);

#endif
