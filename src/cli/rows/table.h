/* All that reading needs to know of a file: how its bytes make rows, and what its columns are. */
#ifndef PGINT_CLI_TABLE_H
#define PGINT_CLI_TABLE_H

#include <pgint/loader.h>

#include "../base/vector.h"
#include "../io/encoding.h"
#include "../values/kind.h"
#include "../values/verdict.h"

/* The delimiters that are worth trying, the likeliest first. */
#define USUAL_DELIMITERS "\t,;|"
/* CSV cannot do without a quote character, but it can have one that the file does not hold. */
#define NO_QUOTE "\x01"

enum { MAX_TABLE_COLUMNS = 1600 };

typedef struct {
    pgint_options copy;
    const char *line_end; /* That of most rows. */
    size_t width;         /* The number of columns. */
    bool has_given_width; /* By --columns. */
    bool has_header;
    bool null_spares_text; /* Text columns are FORCE_NOT_NULL. */

    /* The rest matters only where rows are repaired, as they are for clean and for a survey. */
    uint64_t rows_offset; /* Of the first row, below any titles and the header. */
    uint64_t lines_above_rows;
    span header;              /* To know it where it is repeated. Empty if a row could equal it. */
    size_t padding;           /* The empty fields that trailing delimiters add to most rows. */
    bool last_is_often_empty; /* Then a row's surplus delimiter may as well be inside a value. */
    bool is_loose;            /* Quotes are read as people mean them, and not as COPY does. */
    bool trims_fields;        /* Spaces only line up the columns. */
    bool has_ruler;           /* Under the header. */
    bool has_typed_column;
    bool drops_noise;      /* Even where COPY would load it: see noise.h. */
    bool drops_bare_rows;  /* Those of nothing but delimiters. */
    bool keeps_blank_rows; /* As they are values, in a table of one column. */
    bool has_two_nulls;    /* \N is NULL beside another marker. It is read as the DEFAULT marker. */
} dialect;

typedef struct {
    column_type type;
    const char *sql_name; /* The column's name, changed if CREATE TABLE would refuse it. */
    bool is_guessed;
    value_kind usual;    /* Of a guessed column: what most of its values in the sample are. */
    bool joins_commas;   /* 1,234 is an integer here, although --thousands is not given. */
    uint32_t date_order; /* Or 0. */
} column;

typedef struct {
    const char *name; /* For CREATE TABLE. */
    encoding encoding;
    dialect dialect;
    char thousands;      /* As given, or 0. */
    uint32_t date_order; /* The one that all its columns of dates have, or 0. */
    column *columns;
    const char **names;
} table;

/* Whether a survey has to look at the column's values to find its type. */
static inline bool may_be_typed(const column *c) {
    return c->is_guessed && c->usual != KIND_WORD;
}

static inline bool is_csv(const pgint_options *o) {
    return o->flags & PGINT_CSV;
}

/* These four fill in COPY's defaults. */
static inline char delimiter_of(const pgint_options *o) {
    return (char)(o->delimiter ? o->delimiter[0] : is_csv(o) ? ',' : '\t');
}

static inline char quote_of(const pgint_options *o) {
    return (char)(o->quote ? o->quote[0] : '"');
}

static inline char escape_of(const pgint_options *o) {
    return (char)(o->escape ? o->escape[0] : quote_of(o));
}

static inline const char *null_marker_of(const pgint_options *o) {
    return o->null_marker ? o->null_marker : is_csv(o) ? "" : "\\N";
}

static inline bool ends_in_cr(const dialect *d) {
    return d->line_end[0] == '\r' && !d->line_end[1];
}

static inline bool is_null_at(const dialect *d, const pgint_vector *values, size_t row) {
    const pgint_field_kind kind = field_kind_at(values, row);
    return kind == PGINT_FIELD_NULL || (kind == PGINT_FIELD_DEFAULT && d->has_two_nulls);
}

#endif
