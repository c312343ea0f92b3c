/* What the command line asks for. */
#ifndef PGINT_CLI_SETTINGS_H
#define PGINT_CLI_SETTINGS_H

#include "text.h"

#include <pgint/reader.h>

typedef enum { UNSAID, NO, YES } choice;

typedef struct {
    bool cleans;  /* Otherwise it checks. */
    bool repairs; /* It cleans, and not strictly. */
    const char *path;
    const char *output;
    const char *rejects;
    const char *encoding;

    bool format_given;
    pgint_options copy; /* The format, delimiter, quote, escape and markers, as far as given. */
    choice header;
    bool header_match;
    char thousands; /* ',' or '.', or 0 if not given. */

    size_t column_count; /* 0 if the columns are to be inferred. */
    const pgint_type *types;
    const char *const *names; /* Null for a column without one. */

    bool json;
    uint64_t max_errors;
    uint64_t max_rejects;
    size_t max_row_bytes;
    size_t jobs;
} settings;

/* As --columns has it. */
static inline const char *type_name(pgint_type t) {
    return t == PGINT_I16 ? "int2" : t == PGINT_I32 ? "int4" : t == PGINT_I64 ? "int8" : "text";
}

static inline const char *type_sql_name(pgint_type t) {
    return t == PGINT_I16   ? "smallint"
           : t == PGINT_I32 ? "integer"
           : t == PGINT_I64 ? "bigint"
                            : "text";
}

#endif
