/*
 * Quick ways past the tokeniser. Each only accepts or declines, and what it accepts, the tokeniser
 * would read alike. So the tests run with them on and off, and compare.
 */
#ifndef PGINT_CLI_SHORTCUTS_H
#define PGINT_CLI_SHORTCUTS_H

#include "line.h"

/* Whole rows at the start of some bytes. */
typedef struct {
    size_t len;     /* 0 to decline. */
    bool are_lines; /* Each line is a row, and has no quote that COPY would misread. */
} plain_rows;

/* The reader that find_plain_rows needs, to check quotes with. Null if the format has none. */
pgint_reader *open_quote_checker(const dialect *d);
plain_rows find_plain_rows(const dialect *d, pgint_reader *quote_checker, span s, bool is_last);

/* Goes through a piece, and remembers where the next of each byte that matters is. */
typedef struct {
    const dialect *dialect;
    span piece;
    size_t next_lf, next_cr, next_quote;
    bool starts_ordinary[256], ends_ordinary[256];
} line_finder;

void line_finder_start(line_finder *f, const dialect *d, span piece, bool rows_are_lines);
/*
 * Accepts the row at `at` if at most its line end and its one trailing delimiter need repair. It
 * then returns the row's length, and sets *content to the row without those two. Otherwise 0.
 */
size_t find_ordinary_row(line_finder *f, size_t at, span *content, span *line_end);

/* Accepts if every backslash is that of a field \N, as in most of a dump. */
bool has_only_null_markers(span rows, char delimiter);

#endif
