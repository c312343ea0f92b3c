/* The one table of SQL types: their names, their layouts in Arrow, and their converters. */
#include "types.h"

#include "../general/lexer.h"
#include "../general/typed.h"

typedef struct {
    uint32_t oid;
    target_kind kind;
    const char *arrow_format; /* For a decimal, the precision and scale are appended. */
    const char *name, *sql_name;
    const char *formal_name; /* In the server's messages. */
    const char *aliases[2];
} known_type;

static const known_type known_types[] = {
    {PGINT_SQL_TEXT, TO_VARCHAR, "u", "text", "text", "text", {NULL}},
    {PGINT_SQL_INT2, TO_INT2, "s", "int2", "smallint", "smallint", {NULL}},
    {PGINT_SQL_INT4, TO_INT4, "i", "int4", "integer", "integer", {"int"}},
    {PGINT_SQL_INT8, TO_INT8, "l", "int8", "bigint", "bigint", {NULL}},
    {PGINT_SQL_NUMERIC, TO_DECIMAL, "d:", "numeric", "numeric", "numeric", {"decimal", "dec"}},
    {PGINT_SQL_FLOAT4, TO_FLOAT4, "f", "float4", "real", "real", {NULL}},
    {PGINT_SQL_FLOAT8, TO_FLOAT8, "g", "float8", "double precision", "double precision", {"float"}},
    {PGINT_SQL_BOOL, TO_BOOL, "b", "bool", "boolean", "boolean", {NULL}},
    {PGINT_SQL_UUID, TO_UUID, "w:16", "uuid", "uuid", "uuid", {NULL}},
    {PGINT_SQL_DATE, TO_DATE, "tdD", "date", "date", "date", {NULL}},
    {PGINT_SQL_TIME, TO_TIME, "ttu", "time", "time", "time", {"time without time zone"}},
    {PGINT_SQL_TIMESTAMP,
     TO_TIMESTAMP,
     "tsu:",
     "timestamp",
     "timestamp",
     "timestamp",
     {"timestamp without time zone"}},
    {PGINT_SQL_TIMESTAMPTZ,
     TO_TIMESTAMPTZ,
     "tsu:UTC",
     "timestamptz",
     "timestamptz",
     "timestamp with time zone",
     {NULL}},
    {PGINT_SQL_VARCHAR,
     TO_VARCHAR,
     "u",
     "varchar",
     "varchar",
     "character varying",
     {"char varying"}},
    {PGINT_SQL_CHAR, TO_VARCHAR, "u", "char", "char", "character", {"nchar"}},
    {PGINT_SQL_INT2_ARRAY, TO_ARRAY, "+l", "int2[]", "smallint[]", "smallint[]", {NULL}},
    {PGINT_SQL_INT4_ARRAY, TO_ARRAY, "+l", "int4[]", "integer[]", "integer[]", {"int[]"}},
    {PGINT_SQL_INT8_ARRAY, TO_ARRAY, "+l", "int8[]", "bigint[]", "bigint[]", {NULL}},
    {PGINT_SQL_FLOAT4_ARRAY, TO_ARRAY, "+l", "float4[]", "real[]", "real[]", {NULL}},
    {PGINT_SQL_FLOAT8_ARRAY,
     TO_ARRAY,
     "+l",
     "float8[]",
     "double precision[]",
     "double precision[]",
     {"float[]"}},
    {PGINT_SQL_VECTOR, TO_VECTOR, "+l", "vector", "vector", "vector", {NULL}},
};

enum { KNOWN_TYPES = sizeof known_types / sizeof *known_types };

/* The largest n of varchar(n). Must equal the server's MaxAttrSize. */
enum { MAX_CHARACTERS = 10 << 20 };

/*
 * The scale for a numeric that declares none, since an Arrow column needs a single scale. It leaves
 * 20 digits before the point, enough for any bigint.
 */
enum { PLAIN_NUMERIC_SCALE = 18 };

static const known_type *look_up(uint32_t oid) {
    for (size_t i = 0; i < KNOWN_TYPES; i++)
        if (known_types[i].oid == oid)
            return &known_types[i];
    return NULL;
}

const char *pgint_name_in_messages(uint32_t oid) {
    const known_type *known = look_up(oid);
    return known ? known->formal_name : "";
}

uint32_t pgint_element_oid(uint32_t oid) {
    switch (oid) {
    case PGINT_SQL_INT2_ARRAY:
        return PGINT_SQL_INT2;
    case PGINT_SQL_INT4_ARRAY:
        return PGINT_SQL_INT4;
    case PGINT_SQL_INT8_ARRAY:
        return PGINT_SQL_INT8;
    case PGINT_SQL_FLOAT4_ARRAY:
    case PGINT_SQL_VECTOR:
        return PGINT_SQL_FLOAT4;
    case PGINT_SQL_FLOAT8_ARRAY:
        return PGINT_SQL_FLOAT8;
    default:
        return 0;
    }
}

static bool has_seconds(target_kind kind) {
    return is_datetime_kind(kind) && kind != TO_DATE;
}

/* ---- Converters ---- */

/* A type that has no precision or scale ignores those fields. */
static target target_of(const pgint_sql_type *type) {
    const known_type *known = look_up(type->oid);
    const int32_t precision = type->precision;
    if (!known)
        return (target){.kind = TO_UNKNOWN};
    if (known->kind == TO_DECIMAL)
        return precision ? decimal_target(precision, type->scale)
                         : (target){.kind = TO_DECIMAL_AS_WRITTEN};
    if (is_datetime_kind(known->kind))
        return time_target(known->kind, precision == PGINT_WHOLE_SECONDS ? 0
                                        : precision                      ? precision
                                                                         : SECOND_DIGITS);
    if (known->kind == TO_VECTOR && (precision < 0 || precision > MAX_DIMENSIONS))
        return (target){.kind = TO_MISUSE};
    if (is_array_kind(known->kind))
        return (target){.kind = known->kind,
                        .precision = known->kind == TO_VECTOR ? precision : 0,
                        .element = look_up(pgint_element_oid(type->oid))->kind};
    if (known->kind != TO_VARCHAR)
        return (target){.kind = known->kind};
    if (type->oid == PGINT_SQL_TEXT || !precision)
        return (target){.kind = TO_VARCHAR, .precision = INT32_MAX};
    return (target){.kind = precision < 0 ? TO_MISUSE : TO_VARCHAR, .precision = precision};
}

target pgint_target_to_check(const pgint_sql_type *type) {
    const target to = target_of(type);
    /* Neither the time zone nor the precision affects whether a value is valid. */
    return has_seconds(to.kind)
               ? time_target(to.kind == TO_TIME ? TO_TIME : TO_TIMESTAMP, SECOND_DIGITS)
               : to;
}

target pgint_target_to_convert(const pgint_sql_type *type, const pgint_date_style *style) {
    const uint32_t order = style ? style->date_order : 0;
    const char *offset = style ? style->utc_offset : NULL;
    int32_t seconds = 0;
    target to = target_of(type);
    if (to.kind == TO_UNKNOWN || order > PGINT_YMD || order & (order - 1) ||
        (offset && !pgint_read_utc_offset(offset, &seconds)))
        return (target){.kind = TO_MISUSE};

    if (to.kind == TO_DECIMAL_AS_WRITTEN) {
        to = decimal_target(DECIMAL_DIGITS, PLAIN_NUMERIC_SCALE);
        to.is_exact = true;
    } else if (is_datetime_kind(to.kind)) {
        to.date_order = (uint8_t)order;
        to.has_utc_offset = offset;
        to.utc_offset = seconds;
    }
    to.is_serverless = true;
    return to;
}

/* ---- Describing ---- */

static void write_precision_and_scale(message *m, int32_t precision, int32_t scale) {
    message_number(m, (uint64_t)precision);
    message_text(m, scale < 0 ? ",-" : ",");
    message_number(m, (uint64_t)(scale < 0 ? -scale : scale));
}

static void write_modifier(message *m, const target *to) {
    if (to->kind != TO_DECIMAL && !(to->kind == TO_VARCHAR && to->precision < INT32_MAX) &&
        to->kind != TO_VECTOR && !has_seconds(to->kind))
        return;
    message_text(m, "(");
    if (to->kind == TO_DECIMAL)
        write_precision_and_scale(m, to->precision, to->scale);
    else
        message_number(m, (uint64_t)to->precision);
    message_text(m, ")");
}

pgint_status pgint_describe_type(const pgint_sql_type *type, pgint_type_info *out) {
    const known_type *known = look_up(type->oid);
    const target to = target_of(type);
    *out = (pgint_type_info){0};
    if (!known || to.kind == TO_MISUSE)
        return known ? PGINT_ERR_USAGE : PGINT_ERR_UNSUPPORTED;
    out->name = known->name;
    out->sql_name = known->sql_name;
    out->bits = to.kind == TO_BOOL ? 1 : 8 * value_size(to.kind);
    out->element_oid = pgint_element_oid(type->oid);
    out->element_bits = is_array_kind(to.kind) ? 8 * (uint32_t)value_size(to.element) : 0;

    message modifier = message_start(out->modifier, sizeof out->modifier);
    if (type->precision > 0)
        write_modifier(&modifier, &to);
    message format = message_start(out->arrow_format, sizeof out->arrow_format);
    const bool has_fixed_size = to.kind == TO_VECTOR && to.precision;
    message_text(&format, has_fixed_size ? "+w:" : known->arrow_format);
    if (has_fixed_size)
        message_number(&format, (uint64_t)to.precision);
    /*
     * Polars refuses a scale above the precision, so export numeric(2,5) as numeric(5,5), whose
     * values are stored identically.
     */
    const int32_t digits = to.scale > to.precision ? to.scale : to.precision;
    if (to.kind == TO_DECIMAL)
        write_precision_and_scale(&format, digits < DECIMAL_DIGITS ? digits : DECIMAL_DIGITS,
                                  to.scale);
    else if (to.kind == TO_DECIMAL_AS_WRITTEN)
        write_precision_and_scale(&format, DECIMAL_DIGITS, PLAIN_NUMERIC_SCALE);
    return PGINT_OK;
}

/* ---- Names ---- */

/* Adds the text's words to *name, in lower case, with one space between them and none before a
 * bracket. */
static void add_words(message *name, lexer text) {
    for (take_spaces(&text); bytes_left(&text); take_spaces(&text)) {
        message_text(name, name->len && *text.at != '[' && *text.at != ']' ? " " : "");
        for (unsigned c; bytes_left(&text) && !is_space(c = look(&text, 0)); text.at++) {
            const char lower = (char)(is_letter(c) ? c | 0x20 : c);
            message_bytes(name, &lower, 1);
        }
    }
}

static const known_type *look_up_name(lexer before, lexer after) {
    char name[32];
    message words = message_start(name, sizeof name);
    add_words(&words, before);
    add_words(&words, after);
    for (size_t i = 0; i < KNOWN_TYPES && words.len == strlen(name); i++) {
        const known_type *k = &known_types[i];
        if (!strcmp(name, k->name) || !strcmp(name, k->formal_name) ||
            (k->aliases[0] && !strcmp(name, k->aliases[0])) ||
            (k->aliases[1] && !strcmp(name, k->aliases[1])))
            return k;
    }
    return NULL;
}

static bool take_bounded(lexer *text, int32_t least, int32_t most, int32_t *value) {
    take_spaces(text);
    const bool is_negative = take_sign(text), has_digit = is_digit(look(text, 0));
    for (*value = 0; is_digit(look(text, 0)) && *value <= MAX_CHARACTERS; text->at++)
        *value = *value * 10 + (*text->at - '0');
    *value *= is_negative ? -1 : 1;
    take_spaces(text);
    return has_digit && *value >= least && *value <= most;
}

/* `text` is what stands between the parentheses. */
static bool read_modifier(lexer text, const known_type *known, pgint_sql_type *type) {
    int32_t bits;
    if (known->kind == TO_FLOAT8) { /* float(p) counts the bits of the significand. */
        const bool is_valid = take_bounded(&text, 1, 53, &bits) && !bytes_left(&text);
        type->oid = bits <= 24 ? PGINT_SQL_FLOAT4 : PGINT_SQL_FLOAT8;
        return is_valid;
    }
    const bool is_time = has_seconds(known->kind);
    const int32_t most = known->kind == TO_DECIMAL  ? MAX_PRECISION
                         : is_time                  ? SECOND_DIGITS
                         : known->kind == TO_VECTOR ? MAX_DIMENSIONS
                         : known->kind == TO_VARCHAR && known->oid != PGINT_SQL_TEXT
                             ? MAX_CHARACTERS
                             : 0;
    if (!take_bounded(&text, !is_time, most, &type->precision) ||
        (known->kind == TO_DECIMAL && take(&text, ',') &&
         !take_bounded(&text, -MAX_PRECISION, MAX_PRECISION, &type->scale)))
        return false;
    if (!type->precision)
        type->precision = PGINT_WHOLE_SECONDS;
    return !bytes_left(&text);
}

/*
 * Whether the parentheses are where SQL puts them: after the first word for time and timestamp
 * types, and after the last word for any other.
 */
static bool is_in_place(lexer before, lexer after, const known_type *known) {
    const lexer first = trimmed(before.at, bytes_left(&before));
    take_spaces(&after);
    if (known->kind == TO_FLOAT8 && !is_word(first, "float"))
        return false;
    return has_seconds(known->kind) ? is_word(first, known->name) || is_word(first, "timestamp")
                                    : !bytes_left(&after);
}

pgint_status pgint_type_from_name(const char *s, size_t len, pgint_sql_type *out) {
    *out = (pgint_sql_type){0};
    s = len ? s : "";
    const char *end = s + len, *open = memchr(s, '(', len);
    const char *close = open ? memchr(open, ')', (size_t)(end - open)) : NULL;
    const known_type *known =
        look_up_name((lexer){s, close ? open : end}, (lexer){close ? close + 1 : end, end});
    if (!known || (close && known->kind == TO_ARRAY)) /* Such as float(24)[]. */
        return PGINT_ERR_UNSUPPORTED;
    pgint_sql_type type = {.oid = known->oid, .precision = known->oid == PGINT_SQL_CHAR};
    if (close && !(is_in_place((lexer){s, open}, (lexer){close + 1, end}, known) &&
                   read_modifier((lexer){open + 1, close}, known, &type)))
        return PGINT_ERR_USAGE;
    *out = type;
    return PGINT_OK;
}
