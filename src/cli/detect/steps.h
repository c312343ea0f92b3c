/* The steps of detection. Each fills in its part of the plan. */
#ifndef PGINT_CLI_STEPS_H
#define PGINT_CLI_STEPS_H

#include "plan.h"

/* ---- grid.c: the sample as rows of decoded values ---- */

typedef struct {
    span value;
    pgint_field_kind field_kind;
    value_kind kind;
} cell;

typedef enum {
    LINE_BARE,  /* Or a ruler. */
    LINE_DATA,  /* It has the table's width, and a number, a date or the like where one belongs. */
    LINE_WORDS, /* It has the width, and only words there. */
    LINE_UNKNOWN, /* It has the width, and nothing there. */
    LINE_BAD_ROW, /* It has another width, but a value that a row would have. */
    LINE_MISFIT   /* It has another width, and only words. */
} line_kind;

typedef struct {
    const line *line;
    line_kind kind;
    cell *cells;
    size_t count; /* At most the table's width. */
    size_t filled;
    size_t words; /* In the columns where something else belongs. */
} grid_row;

typedef struct {
    const table *table;
    grid_row *rows;
    size_t row_count;
    value_kind *expected; /* The family of most values in each column. */
    bool has_typed_column;
    text decoded;
} grid;

grid grid_open(const table *t, const sample *s);
void grid_close(grid *g);

/* ---- header.c: lines that may be either a header or a row ---- */

/* Whether its words among numbers, such as - or unknown, stand for values rather than name them. */
bool has_only_placeholders(const grid *g, size_t index);
/* In a table of nothing but text: whether it reads like name,city, and the rows below do not. */
bool sounds_like_header(const grid *g, size_t index);
/* Whether it could name its columns 2019,2020 or 0,1,2, while the next line could not. */
bool is_numbered(const grid *g, size_t index);
/* For a line that is taken for a header: whether it may be a row, like Alice,absent above Bob,3. */
bool may_be_row(const grid *g, size_t index);
/* For a first row: whether it may be a header, like gene,70412 above AAK1,3. */
bool may_be_header(const grid *g, size_t index);
/* Whether the lines [from, to) have the same kind of value in some column, or else look alike. */
bool resemble_each_other(const grid *g, size_t from, size_t to);

/* ---- The steps, in their order ---- */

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

/* format.c: text or CSV, the quote and the escape. */
void detect_format(const detection *d, bool has_one_column);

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
