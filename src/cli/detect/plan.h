/* How the file is to be read: what the user gave, completed from a sample. */
#ifndef PGINT_CLI_PLAN_H
#define PGINT_CLI_PLAN_H

#include "../base/settings.h"
#include "../io/source.h"
#include "evidence.h"
#include "line.h"

typedef struct {
    const settings *settings;
    const char *file; /* As messages name it. */
    encoding encoding;
    pgint_options copy;
    bool null_spares_text; /* The NULL marker was detected, so text columns are FORCE_NOT_NULL. */
    number_marks marks;

    size_t column_count;
    pgint_type *types; /* While `infers`, bigint stands for any column that may be integers. */
    const char **names;
    bool infers;
    size_t padding;           /* The empty fields that trailing delimiters add to most rows. */
    bool last_is_often_empty; /* Then one delimiter too many may be inside the row. */

    /* What stands above the rows. Repairs pass over it; COPY passes only a first line. */
    bool has_bom;
    bool has_sep_line;
    size_t title_count;
    size_t gap_count; /* Blank lines among those. */
    bool has_header;
    span header; /* Kept for --header-match. */
    uint64_t header_offset;
    uint64_t lines_above_header;
    uint64_t rows_offset;
    uint64_t lines_above_rows;

    /* For hints. */
    uint64_t unused_header_offset; /* Of names that are read as data. Otherwise UINT64_MAX. */
    const char *unread_encoding;   /* UTF-16 or the like, that is read as UTF-8. */
} plan;

/* Says on stderr what it detects, and exits if the file is ambiguous. */
plan plan_detect(const settings *s, source *in, text *warnings);

#endif
