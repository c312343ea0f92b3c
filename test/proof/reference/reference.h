/*
 * What pgint must compute, written to be obvious rather than fast. It shares the public types with
 * the library and nothing else, and is itself compared with a real PostgreSQL.
 */
#ifndef REFERENCE_H
#define REFERENCE_H

#include <pgint.h>
#include <stdbool.h>

#include "arena.h"
#include "support/plain.h"

/* ---- Integers ---- */

parsed reference_parse(pgint_type type, const char *s, size_t len);
parsed reference_scan(pgint_type type, const char *s, size_t len);

/* The result is also NUL-terminated. It is empty for PGINT_OK. */
span reference_message(arena *memory, pgint_status status, pgint_type type, span input);

const char *reference_sqlstate(pgint_status status);

/* ---- Plain decimals ---- */

parsed reference_from_chars(c_integer type, const char *s, size_t len);

#ifdef __SIZEOF_INT128__
/* The number goes to *value, and the returned `value` is 0. */
parsed reference_from_chars_128(bool is_signed, const char *s, size_t len, __uint128_t *value);
#endif

typedef struct {
    pgint_status status;
    size_t count, used;
} list_outcome;

list_outcome reference_list(c_integer type, span input, const char *separators, int64_t *values,
                            size_t capacity);

/* For floats or doubles, by `size`. Each of `values` gets the bytes of one, at its start. */
list_outcome reference_float_list(size_t size, span input, const char *separators, int64_t *values,
                                  size_t capacity);

/* ---- COPY ---- */

/* Options with every default filled in. In `given`, inferred types have been worked out. */
typedef struct {
    pgint_options given;
    bool csv, header, match, utf8, ignore_values, ignore_malformed, lax_marker, strict_quotes;
    char delimiter, quote, escape;
    const char *null_marker;
    const char **names;
    size_t max_row_bytes;
} copy_rules;

/*
 * One row. It was accepted if error.status is PGINT_OK, and `error` then has only row and fields.
 */
typedef struct copy_record {
    pgint_error error;
    const char *message;
    struct typed_answer *values; /* One for each column. */
    bool fatal;
    bool too_long; /* The library may keep just the start of the row. */
    struct copy_record *next;
} copy_record;

typedef struct {
    pgint_status refusal; /* Not PGINT_OK if the options were refused. */
    const char *why;
    copy_rules rules;
    copy_record *first;
    pgint_position end; /* Valid only if no record is fatal. Its `state` is not set. */
} copy_result;

copy_result reference_copy(arena *memory, const pgint_options *options, span input);

static inline pgint_type type_of_column(const pgint_options *options, size_t column) {
    return options->types[column] & 0xFF;
}

/* Where there are sql_types, `types` tells only whether a column is skipped. */
static inline pgint_sql_type sql_type_of_column(const pgint_options *options, size_t column) {
    const pgint_type type = type_of_column(options, column);
    if (options->sql_types && type != PGINT_SKIP)
        return options->sql_types[column];
    return (pgint_sql_type){.oid = type == PGINT_I16   ? PGINT_SQL_INT2
                                   : type == PGINT_I32 ? PGINT_SQL_INT4
                                   : type == PGINT_I64 ? PGINT_SQL_INT8
                                                       : PGINT_SQL_TEXT};
}

#endif
