/* Messages for invalid values. Where PostgreSQL also refuses the value, the words are its own. */
#include <pgint/value.h>

#include "../general/array.h"
#include "../general/datetime.h"
#include "types.h"

/* ---- Errors that only arise outside a server ---- */

static void write_missing_order(message *m, const char *s, size_t len) {
    static const char *const choices[] = {"",    "DMY",        "MDY",        "DMY or MDY",
                                          "YMD", "DMY or YMD", "MDY or YMD", "DMY, MDY or YMD"};
    message_text(m, "the date ");
    message_quoted(m, s, len);
    message_text(m, " needs the order of its day, month and year: set date_order to ");
    message_text(m, choices[pgint_fitting_orders(trimmed(s, len))]);
}

static void write_no_room(message *m, const pgint_sql_type *type, const target *to, const char *s,
                          size_t len) {
    lexer text = trimmed(s, len);
    take_sign(&text);
    message_text(m, "Arrow cannot hold ");
    message_quoted(m, s, len);
    message_text(m, " as type ");
    message_text(m, pgint_name_in_messages(type->oid));
    message_text(
        m,
        to->kind == TO_TIME         ? ": its times end before 24:00"
        : to->kind != TO_DECIMAL    ? ": its timestamps end in January 294247"
        : is_letter(look(&text, 0)) ? ": its decimals have no NaN or infinity, but float8 has"
        : to->is_exact
            ? ": plain numeric gets 20 digits before the point and 18 after, so give a precision and scale"
            : ": its decimals have at most 38 digits");
}

/* ---- PostgreSQL's errors ---- */

static void write_verdict(message *m, verdict v, const pgint_sql_type *type, const char *s,
                          size_t len) {
    const char *name = pgint_name_in_messages(type->oid);
    if (v == PGINT_ERR_SYNTAX || v == PGINT_ERR_DATETIME_SYNTAX) {
        message_text(m, "invalid input syntax for type ");
        message_text(m, name);
        message_text(m, ": ");
        message_quoted(m, s, len);
    } else if (v == PGINT_ERR_DATETIME_RANGE || v == VERDICT_MONTH_OR_DAY ||
               v == PGINT_ERR_ZONE_RANGE) {
        message_text(m, v == PGINT_ERR_ZONE_RANGE ? "time zone displacement out of range: "
                                                  : "date/time field value out of range: ");
        message_quoted(m, s, len);
    } else if (v == VERDICT_BEYOND_CALENDAR) {
        message_text(m, type->oid == PGINT_SQL_DATE ? "date out of range: "
                                                    : "timestamp out of range: ");
        message_quoted(m, s, len);
    } else if (v == PGINT_ERR_TOO_LONG) {
        message_text(m, "value too long for type ");
        message_text(m, name);
        message_text(m, "(");
        message_number(m, (uint64_t)type->precision);
        message_text(m, ")");
    } else if (v == VERDICT_NUMERIC_OVERFLOW) {
        message_text(m, "value overflows numeric format");
    } else if (v == PGINT_ERR_RANGE && type->oid == PGINT_SQL_NUMERIC) {
        message_text(m, "numeric field overflow");
    } else if (v == PGINT_ERR_RANGE) {
        /* Only the number is quoted, without spaces or any junk after it. */
        lexer text = trimmed(s, len);
        const char *number = text.at;
        any_value unused;
        pgint_take_float(&text, TO_FLOAT8, &unused);
        message_quoted(m, number, (size_t)(text.at - number));
        message_text(m, " is out of range for type ");
        message_text(m, name);
    }
}

static void write_scalar_refusal(message *m, const pgint_sql_type *type, const target *to,
                                 const char *s, size_t len) {
    any_value unused;
    const verdict v = pgint_general_typed(to, s, len, &unused);
    const pgint_status status = status_of(v, to);
    if (is_integer_kind(to->kind)) {
        m->len =
            pgint_value_message(m->buf, m->cap, status, (pgint_type)value_size(to->kind), s, len);
    } else if (status == PGINT_ERR_NO_DATE_ORDER) {
        write_missing_order(m, s, len);
    } else if (status == PGINT_ERR_NO_UTC_OFFSET) {
        message_text(m, "the timestamp ");
        message_quoted(m, s, len);
        message_text(m, " has no time zone: set utc_offset, or use the type timestamp");
    } else if (status == PGINT_ERR_UNKNOWN_FORM) {
        write_verdict(m, PGINT_ERR_SYNTAX, type, s, len);
        message_text(m, " (or a form that only a server can read)");
    } else if (status == PGINT_ERR_NO_ROOM) {
        write_no_room(m, type, to, s, len);
    } else {
        write_verdict(m, v, type, s, len);
    }
}

/* ---- Arrays and vectors ---- */

static void write_array_refusal(message *m, const pgint_sql_type *type, const target *to,
                                const char *s, size_t len) {
    array_fault why = {0};
    const verdict v = pgint_general_array(to, s, len, NULL, &why);
    if (v == PGINT_OK || !to->is_serverless)
        return;
    if (v == VERDICT_MALFORMED_ARRAY || v == PGINT_ERR_UNSUPPORTED) {
        message_text(m,
                     v == VERDICT_MALFORMED_ARRAY
                         ? "malformed array literal: "
                         : "pgint reads no array with bounds, backslashes or several dimensions: ");
        message_quoted(m, s, len);
    } else if (v == VERDICT_EMPTY_VECTOR) {
        message_text(m, "vector must have at least 1 dimension");
    } else if (v == PGINT_ERR_LIMIT) {
        message_text(m, "vector cannot have more than ");
        message_number(m, MAX_DIMENSIONS);
        message_text(m, " dimensions");
    } else if (v == VERDICT_WRONG_DIMENSIONS) {
        message_text(m, "expected ");
        message_number(m, (uint64_t)to->precision);
        message_text(m, " dimensions, not ");
        message_number(m, why.dimensions);
    } else if (v == VERDICT_NAN_IN_VECTOR || v == VERDICT_INFINITY_IN_VECTOR) {
        message_text(m, v == VERDICT_NAN_IN_VECTOR ? "NaN" : "infinite value");
        message_text(m, " not allowed in vector");
    } else if (to->kind == TO_VECTOR && v != PGINT_UNDECIDED) {
        const lexer quoted = v == PGINT_ERR_RANGE ? why.element : (lexer){s, s + len};
        write_verdict(m, v, type, quoted.at, bytes_left(&quoted));
    } else {
        write_scalar_refusal(m, &(pgint_sql_type){.oid = pgint_element_oid(type->oid)},
                             &(target){.kind = to->element, .is_serverless = true}, why.element.at,
                             bytes_left(&why.element));
    }
}

/* ---- Any type ---- */

void pgint_write_refusal(message *m, const pgint_sql_type *type, const target *to, const char *s,
                         size_t len) {
    if (is_array_kind(to->kind))
        write_array_refusal(m, type, to, s, len);
    else
        write_scalar_refusal(m, type, to, s, len);
}

size_t pgint_typed_message(char *buf, size_t cap, const pgint_sql_type *type, const char *s,
                           size_t len) {
    const target to = pgint_target_to_check(type);
    message m = message_start(buf, cap);
    pgint_write_refusal(&m, type, &to, len ? s : "", len);
    return m.len;
}

size_t pgint_convert_message(char *buf, size_t cap, const pgint_sql_type *type,
                             const pgint_date_style *style, const char *s, size_t len) {
    const target to = pgint_target_to_convert(type, style);
    message m = message_start(buf, cap);
    if (to.kind == TO_MISUSE)
        message_text(&m, "there is no such type, date_order or utc_offset");
    else
        pgint_write_refusal(&m, type, &to, len ? s : "", len);
    return m.len;
}
