/* Clues are what rows show of the way that they are to be read. detect/format.c weighs them. */
#ifndef PGINT_CLI_CLUES_H
#define PGINT_CLI_CLUES_H

#include "line.h"

typedef enum {
    CLUE_QUOTED,       /* A field stands in quotes. */
    CLUE_NEEDS_QUOTES, /* It holds a delimiter or a quote, so the quotes are no accident. */
    CLUE_STRAY_QUOTE,  /* 5" disk */
    CLUE_OPEN_QUOTE,   /* In text format, a quote that starts a field is not closed on its line. */
    CLUE_UNCLOSED_QUOTE, /* In CSV it is not closed at all, or would join whole rows. */
    CLUE_JOINED_ROWS,    /* The lines of a quoted field have the width and the types of rows. */
    CLUE_JOINED_TEXT,    /* They have the width of rows, but there are no types to go by. */
    CLUE_ESCAPED_QUOTE,  /* "a \"b\" c" */
    CLUE_CLOSING_QUOTE,  /* "C:\dir\" */

    CLUE_NULL_MARKER, /* A field is \N. */
    CLUE_END_MARKER,
    CLUE_ESCAPE,
    CLUE_DOUBLED_BACKSLASH,
    CLUE_RARE_ESCAPE,       /* \b, \f, \101 */
    CLUE_ESCAPED_DELIMITER, /* Or an escaped line end. The row has its width only if so. */
    CLUE_PATH,              /* Would be an escape, but looks like C:\new or CORP\tom. */
    CLUE_STRAY_BACKSLASH,   /* One that COPY TO never writes: \d. */

    CLUE_HAS_BYTE_01,    /* The file holds the byte that is to stand for no quote. */
    CLUE_PROSE,          /* A file of one column has commas in its values. */
    CLUE_FILLED_PADDING, /* There is a value after what seemed a trailing delimiter. */

    /* These change no guess, and are only for messages. */
    CLUE_MISQUOTED,      /* COPY would garble a field. */
    CLUE_SPACED,         /* COPY would keep the spaces around a field's quotes. */
    CLUE_NOISE,          /* A repeated header, a ruler, a BOM or the like. */
    CLUE_DOUBTFUL_NOISE, /* A comment, or noise that could also be a row. */
    CLUE_WRAPPED,        /* psql ends a line with + where a value goes on in the next. */
    CLUE_DECIMAL_COMMA,  /* A number shows that a comma is the decimal mark. */
    CLUE_KINDS,
    CLUES_THAT_SWAY = CLUE_MISQUOTED
} clue;

/* The first line that shows each, from 1, or 0. */
typedef struct {
    uint64_t line[CLUE_KINDS];
} clues;

void clues_merge(clues *s, const clues *more, uint64_t lines_before);
bool shows_backslash(const clues *s);

/*
 * Notes the quotes and backslashes of the whole rows that make up the first `len` bytes. The bytes
 * after them may show how a quote ends. Clues that are `known` need not be found again.
 */
void find_clues(const dialect *d, span bytes, size_t len, bool rows_are_lines, const clues *known,
                clues *found);

#endif
