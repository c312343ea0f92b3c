/* What rows show of the way that they are to be read. */
#ifndef PGINT_CLI_SIGNS_H
#define PGINT_CLI_SIGNS_H

#include "line.h"

typedef enum {
    SIGN_QUOTED,        /* A field stands in quotes. */
    SIGN_NEEDS_QUOTES,  /* And that is no accident: it holds a delimiter or a doubled quote. */
    SIGN_STRAY_QUOTE,   /* 5" disk */
    SIGN_OPEN_QUOTE,    /* In text format, a quote that starts a field is not closed on its line. */
    SIGN_FALSE_QUOTE,   /* In CSV it is not closed at all, or would join whole rows. */
    SIGN_JOINED_ROWS,   /* The lines of a quoted field have the width and the types of rows. */
    SIGN_JOINED_TEXT,   /* They have the width, and there are no types to go by. */
    SIGN_ESCAPED_QUOTE, /* "a \"b\" c" */
    SIGN_CLOSING_QUOTE, /* "C:\dir\" */

    SIGN_NULL_MARKER, /* A field is \N. */
    SIGN_END_MARKER,
    SIGN_ESCAPE,
    SIGN_DOUBLED_BACKSLASH,
    SIGN_RARE_ESCAPE,       /* \b, \f, \101 */
    SIGN_ESCAPED_DELIMITER, /* Or line end, where the row needs that to have its width. */
    SIGN_PATH,              /* An escape that looks like none: C:\new, CORP\tom. */
    SIGN_STRAY_BACKSLASH,   /* One that COPY TO never writes: \d. */

    SIGN_NO_QUOTE,       /* The byte that stands for no quote. */
    SIGN_PROSE,          /* A file of one column has commas in its values. */
    SIGN_FILLED_PADDING, /* There is a value after what seemed a trailing delimiter. */
    SIGN_COMMA_GROUPS,   /* A number proves that commas group thousands. */
    SIGN_POINT_GROUPS,

    /* These hold only under the plan that found them. */
    SIGN_MISQUOTED, /* COPY would garble a field. */
    SIGN_SPACED,    /* COPY would keep the spaces around a field's quotes. */
    SIGN_NOISE,     /* A repeated header, a ruler or the like. */
    SIGN_KINDS
} sign;

/* The first line that shows each, from 1, or 0. */
typedef struct {
    uint64_t line[SIGN_KINDS];
} signs;

static inline void note_sign(signs *s, sign kind, uint64_t line_number) {
    if (!s->line[kind] || line_number < s->line[kind])
        s->line[kind] = line_number;
}

/* Otherwise find_signs finds it. */
static inline bool comes_from_values(sign kind) {
    return kind == SIGN_COMMA_GROUPS || kind == SIGN_POINT_GROUPS || kind == SIGN_NOISE;
}

static inline sign sign_of_group(char mark) {
    return mark == ',' ? SIGN_COMMA_GROUPS : SIGN_POINT_GROUPS;
}

void signs_merge(signs *s, const signs *more, uint64_t lines_before);
void forget_signs_after(signs *s, uint64_t line_number);
bool shows_backslash(const signs *s);

typedef struct {
    pgint_options copy; /* Rows are told apart by this, and loosely if it is CSV. */
    size_t width;
    const char *line_end;
    size_t lookahead;   /* Bytes after the rows, which may show how their last quote ends. */
    const signs *known; /* These need not be found again. */
} sign_search;

/* Notes the quotes and backslashes of whole rows. Lines count from the start of `rows`. */
void find_signs(const sign_search *search, span rows, signs *found);

#endif
