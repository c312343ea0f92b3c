/* One row at a time, under any line ends: for the sample, and for rows that need a second look. */
#ifndef PGINT_CLI_LINE_H
#define PGINT_CLI_LINE_H

#include "../base/vector.h"
#include "quotes.h"

#include <pgint/loader.h>

/* The delimiters that are worth trying, the likeliest first. */
#define USUAL_DELIMITERS "\t,;|"
/* CSV cannot do without a quote, but it can have one that the file does not hold. */
#define NO_QUOTE "\x01"

static inline const char *null_marker_of(const pgint_options *d) {
    return d->null_marker ? d->null_marker : is_csv(d) ? "" : "\\N";
}

/* Exits if COPY refuses the options. */
pgint_reader *open_reader(pgint_options options, uint64_t more_flags);
void check_copy_options(const pgint_options *d);

typedef struct {
    span content;
    size_t len;   /* With the line end. */
    size_t reach; /* How much of the input settled that. */
    size_t field_count;
    size_t empty_tail; /* How many of its last fields hold nothing, not counting its first. */
    bool is_bare;      /* It is only delimiters, spaces and empty quotes. */
    quoting quoting;   /* Of its most doubtful field, if it was read loosely. */
} line;

static inline size_t line_end_len(span s) {
    return starts_with(s, "\r\n") ? 2 : s.len > 0;
}

/* The first raw field of s. Only CSV can be read loosely. */
loose_field first_field(const pgint_options *d, bool loosely, span s);
/* The first row of s, which may end in LF, CRLF or CR. */
line first_line(const pgint_options *d, bool loosely, span s);
/* The same, but no quote or backslash carries it over a line end. */
line first_physical_line(const pgint_options *d, span s);
/* How many line ends an editor sees in s, if the file's first line ends in `line_end`. */
uint64_t count_lines(span s, const char *line_end);
/* Offset 0 and line 0, but with the style of line end settled. */
pgint_position position_after(const char *line_end);

#endif
