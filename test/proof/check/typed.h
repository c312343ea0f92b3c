/* The first line of a typed case: a name from this list, then perhaps a precision and a scale. */
#ifndef CHECK_TYPED_H
#define CHECK_TYPED_H

#include "../reference/typed.h"
#include "check.h"

static const struct {
    const char *name;
    uint32_t oid;
} named_types[] = {{"numeric", PGINT_SQL_NUMERIC},
                   {"float8", PGINT_SQL_FLOAT8},
                   {"float4", PGINT_SQL_FLOAT4},
                   {"timestamptz", PGINT_SQL_TIMESTAMPTZ},
                   {"timestamp", PGINT_SQL_TIMESTAMP},
                   {"time", PGINT_SQL_TIME},
                   {"date", PGINT_SQL_DATE},
                   {"bool", PGINT_SQL_BOOL},
                   {"uuid", PGINT_SQL_UUID},
                   {"varchar", PGINT_SQL_VARCHAR},
                   {"char", PGINT_SQL_CHAR},
                   {"text", PGINT_SQL_TEXT},
                   {"int2", PGINT_SQL_INT2},
                   {"int4", PGINT_SQL_INT4},
                   {"int8", PGINT_SQL_INT8},
                   {"jsonb", 3802},
                   {"int2[]", PGINT_SQL_INT2_ARRAY},
                   {"int4[]", PGINT_SQL_INT4_ARRAY},
                   {"int8[]", PGINT_SQL_INT8_ARRAY},
                   {"float4[]", PGINT_SQL_FLOAT4_ARRAY},
                   {"float8[]", PGINT_SQL_FLOAT8_ARRAY},
                   {"vector", PGINT_SQL_VECTOR}};

/* The type that the first line names, or the first type above if it names none. */
pgint_sql_type type_of_case(span input);

/* The same, with a time's precision in the public convention: see support/sql_types.h. */
pgint_sql_type public_type_of_case(span input);

/* Maps a number to a date order and a UTC offset, either of which may be unset. */
pgint_date_style date_style_of(uint64_t number);
pgint_date_style date_style_of_case(span input);

#endif
