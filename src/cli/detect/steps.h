/* The steps of plan_detect that have files of their own. */
#ifndef PGINT_CLI_STEPS_H
#define PGINT_CLI_STEPS_H

#include "plan.h"
#include "sample.h"

/* The delimiter, the format, and how many columns there are. Leaves the sample listed. */
void detect_form(plan *p, sample *s, text *warnings);

/* Whether the line has a field for each column, and nothing after those but delimiters. */
bool line_fits(const plan *p, const line *row);

/* Indices of lines. */
typedef struct {
    size_t header; /* SIZE_MAX if there is none. */
    size_t first_row;
} preamble;

/* Tells titles and the header from data, and fills in what the plan says of them. */
preamble detect_preamble(plan *p, const sample *s, splitter *fields, text *warnings);

#endif
