/* PostgreSQL's words for a value that it refuses. */
#include <pgint/value.h>

#include "../base/integer.h"
#include "../base/message.h"
#include "../general/integer.h"
#include "../general/typed.h"

static const char *type_name(uint32_t oid) {
    static const struct {
        uint16_t oid;
        char name[26];
    } names[] = {{PGINT_SQL_BOOL, "boolean"},
                 {PGINT_SQL_FLOAT4, "real"},
                 {PGINT_SQL_FLOAT8, "double precision"},
                 {PGINT_SQL_CHAR, "character"},
                 {PGINT_SQL_VARCHAR, "character varying"},
                 {PGINT_SQL_DATE, "date"},
                 {PGINT_SQL_TIME, "time"},
                 {PGINT_SQL_TIMESTAMP, "timestamp"},
                 {PGINT_SQL_TIMESTAMPTZ, "timestamp with time zone"},
                 {PGINT_SQL_NUMERIC, "numeric"},
                 {PGINT_SQL_UUID, "uuid"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].oid == oid)
            return names[i].name;
    return "";
}

static void word_verdict(message *m, verdict v, const pgint_sql_type *type, const char *s,
                         size_t len) {
    if (v == PGINT_ERR_SYNTAX || v == PGINT_ERR_DATETIME_SYNTAX) {
        message_text(m, "invalid input syntax for type ");
        message_text(m, type_name(type->oid));
        message_text(m, ": ");
        message_quoted(m, s, len);
    } else if (v == PGINT_ERR_DATETIME_RANGE || v == PGINT_ERR_ZONE_RANGE) {
        message_text(m, v == PGINT_ERR_ZONE_RANGE ? "time zone displacement out of range: "
                                                  : "date/time field value out of range: ");
        message_quoted(m, s, len);
    } else if (v == PGINT_ERR_TOO_LONG) {
        message_text(m, "value too long for type ");
        message_text(m, type_name(type->oid));
        message_text(m, "(");
        message_number(m, (uint64_t)type->precision);
        message_text(m, ")");
    } else if (v == VERDICT_NUMERIC_OVERFLOW) {
        message_text(m, "value overflows numeric format");
    } else if (v == PGINT_ERR_RANGE && type->oid == PGINT_SQL_NUMERIC) {
        message_text(m, "numeric field overflow");
    } else if (v == PGINT_ERR_RANGE) {
        len = pgint_float_extent(&s, len);
        message_quoted(m, s, len);
        message_text(m, " is out of range for type ");
        message_text(m, type_name(type->oid));
    }
}

size_t pgint_typed_message(char *buf, size_t cap, const pgint_sql_type *type, const char *s,
                           size_t len) {
    const pgint_type integer = integer_type_of(type);
    if (integer) {
        any_integer unused;
        const pgint_status status = pgint_general_parse(s, len, &unused, integer);
        return pgint_value_message(buf, cap, status, integer, s, len);
    }
    s = len ? s : "";
    const target to = pgint_target_of(type);
    any_value unused;
    message m = message_start(buf, cap);
    word_verdict(&m, pgint_general_typed(&to, s, len, &unused), type, s, len);
    return m.len;
}
