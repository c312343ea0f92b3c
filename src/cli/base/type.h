/* The types that a column can have, and how the command line spells a column. */
#ifndef PGINT_CLI_TYPE_H
#define PGINT_CLI_TYPE_H

#include "text.h"

#include <pgint/typed.h>

typedef struct {
    pgint_sql_type sql;
    const char *modifier; /* Such as "(10,2)", or empty. */
} column_type;

#define TYPE_LIST                                                                         \
    "int2, int4, int8, numeric(p,s), float4, float8, bool, uuid, date, time, timestamp, " \
    "timestamptz, varchar(n), char(n) or text"

static inline column_type type_of(uint32_t oid) {
    return (column_type){{.oid = oid}, ""};
}

/* How the reader delivers it. */
static inline pgint_type stored_as(column_type t) {
    return t.sql.oid == PGINT_SQL_INT2   ? PGINT_I16
           : t.sql.oid == PGINT_SQL_INT4 ? PGINT_I32
           : t.sql.oid == PGINT_SQL_INT8 ? PGINT_I64
                                         : PGINT_BYTES;
}

/* Whether NA or nothing is a value like any other. */
static inline bool is_textual(column_type t) {
    return t.sql.oid == PGINT_SQL_TEXT || t.sql.oid == PGINT_SQL_VARCHAR ||
           t.sql.oid == PGINT_SQL_CHAR;
}

/* False if it is no type, or has a modifier that PostgreSQL refuses. */
bool parse_type(span words, column_type *t);

/* As --columns has it, but without the modifier. */
const char *type_name(column_type t);
/* As CREATE TABLE has it. */
void add_sql_type(text *out, column_type t);
/* A name as --columns and --type take it: in double quotes, if it needs them. */
void add_column_name(text *out, const char *name);
/* Takes one in double quotes off the front of s, if `after` follows it. Otherwise null. */
const char *take_quoted_name(span *s, char after);
/* --type NAME=TYPE, fit to be pasted. */
void add_type_flag(text *out, const char *name, const char *type);

/* In a table's row. Both are 0 for a type whose values differ in size. */
size_t type_size(column_type t);
size_t type_alignment(column_type t);

#endif
