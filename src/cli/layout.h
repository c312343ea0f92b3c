/* How the file is to be read: what the user gave, completed from a sample. */
#ifndef PGINT_CLI_LAYOUT_H
#define PGINT_CLI_LAYOUT_H

#include "evidence.h"
#include "line.h"
#include "source.h"

typedef struct {
    const settings *settings;
    const char *file; /* As messages name it. */
    encoding encoding;
    dialect dialect;
    char detected_delimiter[2];
    char detected_null[16];
    bool null_spares_text; /* The NULL marker was detected, so text columns are FORCE_NOT_NULL. */
    number_marks marks;

    size_t column_count;
    pgint_type *types; /* While `infers`, bigint stands for any column that may be integers. */
    char **names;
    bool infers;
    size_t padding;           /* The empty fields that trailing delimiters add to most rows. */
    bool last_is_often_empty; /* Then one delimiter too many may be inside the row. */

    /* What stands above the rows. Repairs pass over it; COPY passes only a first line. */
    bool has_bom;
    bool has_sep_line;
    size_t title_count;
    size_t gap_count; /* Blank lines among those. */
    bool has_header;
    text header; /* Kept for --header-match. */
    uint64_t header_offset;
    uint64_t lines_above_header;
    uint64_t rows_offset;
    uint64_t lines_above_rows;

    /* For hints. */
    uint64_t unused_header_offset; /* Of names that are read as data. Otherwise UINT64_MAX. */
    const char *unread_encoding;   /* UTF-16 or the like, that is read as UTF-8. */

    text warnings; /* Terminated strings, end to end. */
} layout;

/* Says on stderr what it detects, and exits if the file is ambiguous. */
void layout_detect(layout *l, const settings *s, source *in);
void layout_free(layout *l);

/* Said at once by `clean`, and kept for the report by `check`. */
void layout_warn(layout *l, const char *format, ...) PRINTF_LIKE(2);
/* Warns if a column that is inferred to be text comes close to integers. */
void layout_explain_text(layout *l, size_t column, const evidence *e);

#endif
