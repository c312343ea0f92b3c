/* The steps of detection, in their order. Each fills in its part of the plan. */
#ifndef PGINT_CLI_STEPS_H
#define PGINT_CLI_STEPS_H

#include "grid.h"
#include "plan.h"

typedef struct {
    const settings *given;
    sample *sample;
    plan *plan;
    dialect *dialect; /* These two are the plan's. */
    text *warnings;
} detection;

/* Only the first refusal counts. Later steps go on, with whatever was guessed. */
void refuse(const detection *d, int status, uint64_t line_number, const char *format, ...)
    PRINTF_LIKE(4);

/* delimiter.c. Returns 0 if the file has one column. */
char detect_delimiter(const detection *d);
size_t usual_width(const sample *s, char delimiter);
void detect_width(const detection *d);

/* format.c: text or CSV, the quote and the escape. Its advice has to wait for the header. */
typedef enum { NO_ADVICE, KEEPS_QUOTES, READS_ESCAPES, READS_DOUBLED_BACKSLASH } text_advice;
text_advice detect_format(const detection *d, bool has_one_column);
void advise_text_format(const detection *d, text_advice advice);

/* preamble.c, which tells titles and the header from data. These are indices of lines. */
#define NO_LINE SIZE_MAX
typedef struct {
    size_t header; /* Or NO_LINE. */
    size_t first_row;
    bool has_row_names; /* The header does not name the first column. */
} table_start;

table_start detect_preamble(const detection *d, const grid *g);

/* names.c */
void name_columns(const detection *d, const grid *g, table_start start);

/* types.c */
void profile_sample(const detection *d, const grid *g, size_t first_row);

/* nulls.c. `seen` is null while types are still to be inferred. */
void detect_null(const detection *d, const column_tally *seen);
/* Whether COPY takes each missing value of the column for a NULL. */
bool copy_knows_nulls(const detection *d, const column_type *type, const column_tally *seen);

#endif
