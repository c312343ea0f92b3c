/* A row to its decoded fields, without a reader. */
#ifndef PGINT_CLI_SPLITTER_H
#define PGINT_CLI_SPLITTER_H

#include "line.h"

typedef struct {
    pgint_options options;
    bool is_loose;
    size_t width;             /* It decodes no more fields than this. */
    const pgint_type *stored; /* For each field, for its flags. May be null. */
    span null_marker;
    char delimiter;
    char quote; /* In text format, the backslash. */
    bool has_plain_rows;
    bool drops_odd_quotes; /* From the last row, and not as COPY would. */
    pgint_field *fields;
    text requoted;
    text decoded;
} splitter;

/* So many bytes can be read after a field's text, if they can after the row. */
enum { FIELD_SLACK = 8 };

/* Lasts until the splitter's next use. The fields' text is not terminated. */
typedef struct {
    const pgint_field *fields; /* Null if the row cannot be decoded. */
    size_t found;              /* Perhaps more than were decoded. */
} row_fields;

splitter splitter_open(const pgint_options *d, bool loosely, size_t width,
                       const pgint_type *stored);
void splitter_close(splitter *s);

row_fields split_row(splitter *s, span content);
/*
 * first_line and split_row in one quick step, for a row with no escapes, no line end in quotes, and
 * no space at its end. Gives no fields for any other.
 */
row_fields split_plain_row(splitter *s, span rest, line *row);

#endif
