/* The steps of plan_guess and plan_settle, in their order. Each fills in its part of the plan. */
#ifndef PGINT_CLI_STEPS_H
#define PGINT_CLI_STEPS_H

#include "plan.h"
#include "splitter.h"

/* form.c. Returns 0 if the file has one column. */
char detect_delimiter(plan *p, sample *s, text *warnings);
size_t usual_width(const sample *s, char delimiter);
/* Whether the line can tell anything of the table's form. */
bool is_telling(const line *row);

/* format.c: text or CSV, the quote and the escape. */
void detect_format(plan *p, sample *s, bool has_one_column, text *warnings);

/* form.c */
void detect_width(plan *p, const sample *s, text *warnings);
/* Whether the line has a field for each column, and nothing after those but delimiters. */
bool line_fits(const plan *p, const line *row);

/* preamble.c, which tells titles and the header from data. These are indices of lines. */
typedef struct {
    size_t header; /* SIZE_MAX if there is none. */
    size_t first_row;
    bool has_row_names; /* The header does not name the first column. */
} preamble;

preamble detect_preamble(plan *p, const sample *s, splitter *fields, text *warnings);

/* names.c */
void name_columns(plan *p, const sample *s, splitter *fields, preamble above, text *warnings);

/* types.c, from the evidence of each column. */
void detect_null(plan *p, const evidence *seen, text *warnings);
void infer_types(plan *p, const sample *s, const evidence *whole, text *warnings);

#endif
