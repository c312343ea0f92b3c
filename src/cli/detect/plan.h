/*
 * Detection: from what the user gave and a sample of the file, to a plan for reading it and a list
 * of doubts. It neither prints nor exits.
 */
#ifndef PGINT_CLI_PLAN_H
#define PGINT_CLI_PLAN_H

#include "../rows/clues.h"
#include "../values/profile.h"
#include "sample.h"

/* What stands above the rows. Repairs pass over all of it; COPY passes only a first line. */
typedef struct {
    bool has_bom, has_sep_line;
    size_t title_count;
    size_t gap_count; /* Blank lines among those. */
    uint64_t lines_above_table;
    span header; /* The row that --header-match is to judge. */
    uint64_t header_offset;
    uint64_t unused_header_offset; /* Of names that are read as data. Otherwise UINT64_MAX. */
    span dropped;                  /* A list like `warnings`. Each is "LINE: dropped WHAT: TEXT". */
} preamble;

typedef struct {
    table table;
    preamble above;
    const char *file;            /* As messages name it. */
    const char *unread_encoding; /* UTF-16 or the like, which COPY would read as UTF-8. */
    const char *detected_null;   /* A spelling of NULL that is not COPY's default, or null. */
    bool cleans, repairs;        /* As in the settings. */
    bool has_unordered_dates;    /* The sample has 01/02/2026 in a declared column. */
    clues clues;                 /* All that the plan was made from. */
    const column_tally *sampled; /* For each column. */
    const char *surveyed_null;   /* The marker under which values were counted. */
    uint32_t number_traits;      /* Of all the columns of numbers. */

    const char *text_advice; /* The start of a warning that advises --format text, or null. */
    text warnings;
    struct {
        int status; /* To exit with, or 0 if the plan can be used. */
        const char *message;
    } refusal;
} plan;

/* Guessed columns are text until plan_settle. `known` is what earlier surveys have found. */
plan plan_guess(const settings *given, sample *s, const clues *known);
/* Whether a survey under one plan holds for the other. */
bool read_alike(const plan *a, const plan *b);
/* Settles the types, the order of dates and the spelling of NULL, from a survey of every row. */
void plan_settle(plan *p, const settings *given, sample *s, const column_tally *whole);

#endif
