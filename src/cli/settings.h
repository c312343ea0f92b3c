/* The command line. */
#ifndef PGINT_CLI_SETTINGS_H
#define PGINT_CLI_SETTINGS_H

#include "text.h"

#include <pgint/base.h>

typedef enum { UNSAID, NO, YES } choice;

/* COPY's options for the form of a row. Null is COPY's default. */
typedef struct {
    bool csv;
    const char *delimiter;
    const char *quote;
    const char *escape;
    const char *null_marker;
    const char *default_marker;
} dialect;

typedef struct {
    bool cleans;  /* Otherwise it checks. */
    bool repairs; /* It cleans, and not strictly. */
    const char *path;
    const char *output;
    const char *rejects;
    const char *encoding;

    bool format_given;
    dialect dialect;
    choice header;
    bool header_match;
    char thousands; /* ',' or '.', or 0 if not given. */

    size_t column_count; /* 0 if the columns are to be inferred. */
    pgint_type *types;
    char **names; /* Null for a column without one. */

    bool json;
    uint64_t max_errors;
    uint64_t max_rejects;
    size_t max_row_bytes;
    size_t jobs;
} settings;

/* Exits on bad usage, and after --help or --version. */
settings settings_parse(char **arguments);
void settings_free(settings *s);

/* "int4", as --columns has it, and "integer". */
const char *type_name(pgint_type type);
const char *type_sql_name(pgint_type type);

#endif
