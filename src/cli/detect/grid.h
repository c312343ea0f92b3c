/* The sample as rows of decoded values, and what can be said of one line by looking at the others.
 */
#ifndef PGINT_CLI_GRID_H
#define PGINT_CLI_GRID_H

#include "sample.h"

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

#endif
