/* The types that a column can have, and how the command line spells a column. */
#ifndef PGINT_CLI_TYPE_H
#define PGINT_CLI_TYPE_H

#include <pgint/typed.h>

#include "text.h"

typedef struct {
    pgint_sql_type sql;   /* Text, if the type is unknown. */
    const char *name;     /* As --columns has it: "int4", "numeric(10,2)". */
    const char *sql_name; /* As CREATE TABLE has it: "integer", "serial". */
    size_t size;          /* Of a value in a table's row, or 0 if they differ. */
    bool is_unknown;      /* To pgint, as jsonb is. Its values are not checked. */
    bool is_not_null;
} column_type;

column_type type_of(uint32_t oid);
/* Returns null, or what is wrong with the words. */
const char *parse_type(span words, bool has_name, column_type *t);

/* In bytes. 0 for a type that is not an integer. */
static inline size_t integer_size(uint32_t oid) {
    return oid == PGINT_SQL_INT2 ? 2 : oid == PGINT_SQL_INT4 ? 4 : oid == PGINT_SQL_INT8 ? 8 : 0;
}

static inline bool is_integer(const column_type *t) {
    return integer_size(t->sql.oid);
}

static inline bool is_decimal(const column_type *t) {
    return t->sql.oid == PGINT_SQL_NUMERIC || t->sql.oid == PGINT_SQL_FLOAT4 ||
           t->sql.oid == PGINT_SQL_FLOAT8;
}

static inline bool has_date(const column_type *t) {
    return t->sql.oid == PGINT_SQL_DATE || t->sql.oid == PGINT_SQL_TIMESTAMP ||
           t->sql.oid == PGINT_SQL_TIMESTAMPTZ;
}

/* In such a column, NA and an empty field are values like any other. */
static inline bool is_textual(const column_type *t) {
    return t->sql.oid == PGINT_SQL_TEXT || t->sql.oid == PGINT_SQL_VARCHAR ||
           t->sql.oid == PGINT_SQL_CHAR;
}

/* A name as --columns and --type take it: in double quotes, if it needs them. */
void add_column_name(text *out, const char *name);
/* Takes a name in double quotes off the front of s, if `after` follows it. Otherwise null. */
const char *take_quoted_name(span *s, char after);
/* --type NAME=TYPE, fit to be pasted into a shell. */
void add_type_flag(text *out, const char *name, const char *type);
/* The same, kept for good. */
const char *type_flag(const char *name, const char *type);

/* "--date-order dmy", or several with "or" between them, for an OR of orders. */
const char *date_order_flags(uint32_t orders);

#endif
