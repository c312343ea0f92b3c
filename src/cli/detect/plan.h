/* How the file is to be read: what the user gave, completed from a sample and from signs. */
#ifndef PGINT_CLI_PLAN_H
#define PGINT_CLI_PLAN_H

#include "evidence.h"
#include "sample.h"
#include "signs.h"

enum { MOST_TABLE_COLUMNS = 1600 };

typedef struct {
    column_type type;
    bool is_guessed;
    shape_set usual;        /* Of a guessed one: what the sample has in it. None if it is text. */
    bool is_plain;          /* The sample has nothing but integers in it, as programs write them. */
    const char *table_name; /* One that CREATE TABLE accepts beside the others. */
} planned_column;

typedef struct {
    const settings *settings;
    const char *file; /* As messages name it. */
    encoding encoding;
    signs signs; /* All that it was made from. */

    pgint_options copy;
    const char *line_end;
    const char *detected_null; /* A spelling of NULL that is not COPY's default, or null. */
    bool null_spares_text;     /* Text columns are FORCE_NOT_NULL. */
    number_marks marks;

    size_t column_count;
    planned_column *columns;
    const char **names;
    bool infers;              /* The guessed columns are text, until a survey settles them. */
    size_t padding;           /* The empty fields that trailing delimiters add to most rows. */
    bool trims_fields;        /* Spaces only line up the columns. */
    bool last_is_often_empty; /* Then one delimiter too many may be inside the row. */

    /* What stands above the rows. Repairs pass over it; COPY passes only a first line. */
    bool has_bom;
    bool has_sep_line;
    size_t title_count;
    size_t gap_count; /* Blank lines among those. */
    bool has_header;
    bool has_ruler;       /* Under the header. */
    span header;          /* For --header-match. */
    span header_as_noise; /* If no row could spell it. */
    uint64_t header_offset;
    uint64_t lines_above_table;
    uint64_t rows_offset;
    uint64_t lines_above_rows;

    /* For the report. The first two are lists as `warn` makes them. */
    span warnings;
    span dropped;                  /* Each is "LINE: dropped WHAT: TEXT". */
    uint64_t unused_header_offset; /* Of names that are read as data. Otherwise UINT64_MAX. */
    const char *unread_encoding;   /* UTF-16 or the like, that is read as UTF-8. */
} plan;

/* `known` is what earlier surveys have found. Exits if the file is ambiguous. */
plan plan_guess(const settings *set, sample *s, const signs *known);
/* Whether a survey under one plan holds for the other. */
bool read_alike(const plan *a, const plan *b);
/* Settles the guessed types, and how NULL is spelled, from the evidence of every row. */
plan plan_settle(const plan *guess, const sample *head, const evidence *whole);

static inline pgint_type stored_type(const plan *p, size_t index) {
    return stored_as(p->columns[index].type);
}

static inline bool ends_in_cr(const plan *p) {
    return p->line_end[0] == '\r' && !p->line_end[1];
}

/* Whether quotes are read as people mean them, rather than as COPY does. */
static inline bool reads_loosely(const plan *p) {
    return p->settings->repairs && p->settings->is_loose;
}

bool repeats_header(const plan *p, span content);
/* Whether the line is a ruler, a count of rows, or the header again. */
bool is_noise(const plan *p, span content);

sign_search sign_search_for(const plan *p);
/* How the reader is to deliver each column, with its flags, and then the padding. To be freed. */
pgint_type *reader_types(const plan *p);

#endif
