/* One row at a time, under any line ends: for the sample, and for rows that need a second look. */
#ifndef PGINT_CLI_LINE_H
#define PGINT_CLI_LINE_H

#include "column.h"
#include "settings.h"

/* The delimiters that are worth trying, the likeliest first. */
#define USUAL_DELIMITERS "\t,;|"

static inline char delimiter_of(const dialect *d) {
    return (char)(d->delimiter ? d->delimiter[0] : d->csv ? ',' : '\t');
}

/* CSV only. */
static inline char quote_of(const dialect *d) {
    return (char)(d->quote ? d->quote[0] : '"');
}

static inline char escape_of(const dialect *d) {
    return (char)(d->escape ? d->escape[0] : quote_of(d));
}

/* Completes the options with the dialect. Exits if COPY refuses them. */
pgint_reader *open_reader(const dialect *d, pgint_options options);
/* Exits if COPY refuses it. */
void check_dialect(const dialect *d);

typedef struct {
    span content;
    size_t len; /* With the line end. */
    size_t field_count;
} line;

/* The first row of s, which may end in LF, CRLF or CR. */
line first_line(const dialect *d, span s);
/* The same, but no quote or backslash carries it over a line end. */
line first_physical_line(const dialect *d, span s);
size_t count_line_ends(span s);
/* How many of the row's last fields hold nothing, not counting its first. */
size_t count_empty_tail(const dialect *d, span content);
span without_empty_tail(const dialect *d, span content, size_t count);
/* Whether the row is only delimiters, spaces and empty quotes. */
bool is_bare(const dialect *d, span content);
/* Whether it starts with #, //, % or the like. */
bool is_comment_line(span content);

/* Decodes a row's first `width` fields. */
typedef struct {
    pgint_reader *reader;
    size_t width;
    pgint_field *fields;
} splitter;

/* Lasts until the splitter's next use. */
typedef struct {
    const pgint_field *fields; /* Null if the row cannot be decoded. */
    size_t found;              /* Perhaps more than were decoded. */
    const pgint_error *error;  /* Why it cannot. */
} row_fields;

splitter splitter_open(const dialect *d, size_t width, uint64_t flags);
row_fields split_row(splitter *s, span content);
void splitter_close(splitter *s);

#endif
