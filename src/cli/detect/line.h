/* One row at a time, under any line ends: for the sample, and for rows that need a second look. */
#ifndef PGINT_CLI_LINE_H
#define PGINT_CLI_LINE_H

#include "../base/vector.h"

#include <pgint/loader.h>

/* The delimiters that are worth trying, the likeliest first. */
#define USUAL_DELIMITERS "\t,;|"

static inline bool is_csv(const pgint_options *d) {
    return d->flags & PGINT_CSV;
}

static inline char delimiter_of(const pgint_options *d) {
    return (char)(d->delimiter ? d->delimiter[0] : is_csv(d) ? ',' : '\t');
}

/* CSV only. */
static inline char quote_of(const pgint_options *d) {
    return (char)(d->quote ? d->quote[0] : '"');
}

/* Exits if COPY refuses the options. */
pgint_reader *open_reader(pgint_options options, uint64_t more_flags);
void check_copy_options(const pgint_options *d);

typedef struct {
    span content;
    size_t len; /* With the line end. */
    size_t field_count;
    size_t empty_tail; /* How many of its last fields hold nothing, not counting its first. */
    bool is_bare;      /* It is only delimiters, spaces and empty quotes. */
} line;

/* The first row of s, which may end in LF, CRLF or CR. */
line first_line(const pgint_options *d, span s);
/* The same, but no quote or backslash carries it over a line end. */
line first_physical_line(const pgint_options *d, span s);
/* Whether it starts with #, //, % or the like. */
bool is_comment_line(span content);

/* Decodes a row's first `width` fields. */
typedef struct {
    const pgint_options *options;
    size_t width;
    text fields;
    text decoded;
} splitter;

/* Lasts until the splitter's next use. */
typedef struct {
    const pgint_field *fields; /* Null if the row cannot be decoded. */
    size_t found;              /* Perhaps more than were decoded. */
} row_fields;

row_fields split_row(splitter *s, span content);
void splitter_close(splitter *s);

#endif
