/*
 * Quotes as people mean them. To COPY, any quote opens a quoted stretch, so that two inch marks
 * make one row of all the lines between them. Read loosely, only a quote that starts a field does.
 */
#ifndef PGINT_CLI_QUOTES_H
#define PGINT_CLI_QUOTES_H

#include "../base/text.h"

#include <pgint/reader.h>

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

static inline char escape_of(const pgint_options *d) {
    return (char)(d->escape ? d->escape[0] : quote_of(d));
}

/* From the plain to the doubtful. */
typedef enum {
    /* COPY reads these alike. */
    UNQUOTED,
    QUOTED,
    NEVER_CLOSED, /* It takes the rest of the input. */
    /* COPY finds the same fields, but keeps the spaces. */
    SPACED, /* , "a, b" */
    /* COPY garbles these. */
    GUARDED,     /* ="007", as written for Excel. */
    DOUBLED,     /* "a""b", where the escape is another. */
    MID_FIELD,   /* 5" disk */
    UNDOUBLED,   /* "the "old" oak" */
    QUOTE_LEADS, /* "Weird Al" Yankovic */
    /* A quote opens the field, and the next one is on a later line and does not end it. */
    BROKEN
} quoting;

typedef struct {
    size_t len;   /* If less than the input's, a delimiter or a line end follows. */
    size_t reach; /* How much of the input settled that. More than len only if BROKEN. */
    quoting how;
    span inner; /* Without the quotes that enclose it. */
} loose_field;

loose_field first_loose_field(const pgint_options *d, span s);
/* Appends the field's value, quoted so that COPY reads it. */
void add_requoted(text *out, const pgint_options *d, loose_field field);

typedef enum {
    WITHIN_LINES, /* No quoted field holds a line end. */
    SAME_VALUES,
    SAME_FIELDS /* COPY may keep a space before a quote. */
} tameness;

/* True only if COPY reads these rows, of which the last may be cut short, as they are meant. */
bool quotes_are_tame(const pgint_options *d, span rows, tameness wanted);

#endif
