/*
 * The one plain tokeniser: it finds a row and its fields, under any line ends. It reads the sample,
 * and every row that the shortcuts decline.
 *
 * To COPY, any quote opens a quoted run, so two inch marks make one row of all the lines between
 * them. Read "loosely", only a quote at the start of a field opens one.
 */
#ifndef PGINT_CLI_LINE_H
#define PGINT_CLI_LINE_H

#include "table.h"

/* How a field uses quotes, from the plain to the doubtful. */
typedef enum {
    UNQUOTED,
    QUOTED,
    SPACED, /* , "a, b": COPY finds the same fields, but keeps the space. */
    /* COPY garbles these. */
    EXCEL_FORMULA, /* ="007", as written for Excel. */
    DOUBLED,       /* "a""b", where the escape character is another. */
    MID_FIELD,     /* 5" disk */
    UNDOUBLED,     /* "the "old" oak" */
    QUOTE_LEADS,   /* "Weird Al" Yankovic */
    /* A quote opens the field and nothing closes it. The field is taken to end with its line. */
    LEFT_OPEN,   /* The next quote is on a later line, in the middle of a field. */
    NEVER_CLOSED /* There is no next quote. */
} quoting;

typedef struct {
    size_t len;   /* If less than the input's, a delimiter or a line end follows. */
    size_t reach; /* How much input had to be seen. More than len only for an open quote. */
    quoting how;
    span inner; /* Without the quotes that enclose it. */
} raw_field;

typedef struct {
    span content;
    size_t len;   /* With the line end. */
    size_t reach; /* How much input had to be seen to find its end. */
    size_t field_count;
    size_t empty_tail; /* How many of its last fields are empty. The first field never counts. */
    bool is_bare;      /* It is only delimiters, spaces and empty quotes. */
    bool is_comment;   /* Set only in the sample. */
    quoting quoting;   /* Of its most doubtful field, if it was read loosely. */
    size_t file_marks; /* The bytes of BOMs and Ctrl-Zs before `content`. `len` includes them. */
    bool is_broken;    /* A value holds a line end of the wrong kind. */
} line;

/* ---- quotes.c ---- */

raw_field first_loose_field(const pgint_options *o, span s);
/* Appends the field's value, quoted so that COPY reads it. */
void add_requoted(text *out, const pgint_options *o, const raw_field *field);

/* ---- line.c ---- */

/* Only CSV can be read loosely. */
static inline raw_field first_field(const pgint_options *o, bool loosely, span s) {
    if (loosely && is_csv(o))
        return first_loose_field(o, s);
    const size_t len = pgint_field_len(o, s.bytes, s.len);
    return (raw_field){len, len, UNQUOTED, {s.bytes, len}};
}

/* The first row of s, which may end in LF, CRLF or CR. */
line first_line(const pgint_options *o, bool loosely, span s);
/* The same, but no quote or backslash carries it over a line end. */
line first_physical_line(const pgint_options *o, span s);
/* The same as first_line, but it also fills in the last two members. */
void read_row(const dialect *d, span s, line *row);

static inline size_t line_end_len(span s) {
    return starts_with(s, "\r\n") ? 2 : s.len > 0;
}

static inline span line_end_of(const line *row) {
    return (span){row->content.bytes + row->content.len,
                  row->len - row->file_marks - row->content.len};
}

/* Whether the line has so many fields, and after those only empty ones. */
static inline bool has_width(const line *row, size_t width) {
    return row->field_count >= width && row->field_count - row->empty_tail <= width;
}

/* How many line ends an editor sees in s, if the file's rows end in `line_end`. */
uint64_t count_lines(span s, const char *line_end);
/* Offset 0 and line 0, but with the style of line end settled. */
pgint_position position_after(const char *line_end);
/* Exits if COPY refuses the options. With no types, every column is skipped. */
pgint_reader *open_reader(pgint_options options, size_t width, uint64_t more_flags);

/* ---- noise.c: lines that are no rows, which programs print around a table or between two ---- */

#define CTRL_Z "\x1A" /* DOS ends a file with it. */

typedef enum { NO_NOISE, NOISE_HEADER, NOISE_RULER, NOISE_COMMENT } noise;

/* For a line among the rows. A count of rows and a Markdown fence count as rulers. */
noise noise_of(const dialect *d, span content);

/* Whether it starts with #, //, % or the like. */
bool is_comment_line(span content);
/* Such as ----+----, or |:--|--:|. */
bool is_ruler(span content, char delimiter);
/* Such as (3 rows), or 3 rows selected. */
bool is_row_count(span content);
/* Whether two lines differ at most in quotes, spaces and trailing delimiters. */
bool spell_the_same(const pgint_options *o, span a, span b);

#endif
