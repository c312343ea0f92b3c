/* What the command line asks for. */
#ifndef PGINT_CLI_SETTINGS_H
#define PGINT_CLI_SETTINGS_H

#include "type.h"

#include <pgint/reader.h>

typedef enum { UNSAID, NO, YES } choice;

typedef struct {
    const char *name;
    column_type type;
} type_override;

typedef struct {
    bool cleans;  /* The command is clean, rather than check. */
    bool repairs; /* The command is clean, without --strict. */
    const char *path;
    const char *output;
    const char *rejects;
    const char *encoding;

    bool format_given;
    pgint_options copy; /* COPY's options as far as they are given, and max_row_bytes. */
    bool is_loose;      /* The format is not given, or --loose is. */
    bool null_spares_text;
    bool skip_given;
    uint64_t skipped_lines;
    choice header;
    bool header_match;
    char thousands;      /* ',' or '.', or 0 if not given. */
    uint32_t date_order; /* PGINT_DMY, PGINT_MDY or PGINT_YMD, or 0 if not given. */

    size_t column_count; /* 0 if the columns are to be inferred. */
    const column_type *types;
    const char *const *names; /* Null for a column without one. */
    type_override *overrides;
    size_t override_count;

    bool json;
    uint64_t max_errors;
    uint64_t max_rejects;
    size_t jobs;
} settings;

#endif
