/* The reference for the simpler types, and all the messages. Floats come from strtod and strtof. */
#include "datetime.h"

#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *terminated(arena *memory, span input) {
    char *text = arena_take(memory, input.len + 1);
    for (size_t i = 0; i < input.len; i++)
        text[i] = (char)(input.bytes[i] ? input.bytes[i] : 1);
    return text;
}

static const char *without_spaces(char *text) {
    for (size_t len = strlen(text); len && isspace((unsigned char)text[len - 1]);)
        text[--len] = '\0';
    return text + strspn(text, " \t\n\v\f\r");
}

const char *bare_text(arena *memory, span input) {
    return without_spaces(terminated(memory, input));
}

span quoting(arena *memory, const char *before, span input, const char *after) {
    const size_t start = strlen(before) + 1, len = start + input.len + 1 + strlen(after);
    char *text = (char *)arena_print(memory, "%s\"%*s\"%s", before, (int)input.len, "", after);
    if (input.len)
        memcpy(text + start, input.bytes, input.len);
    return (span){text, len};
}

static const char *name_of(pgint_sql_type type) {
    const uint32_t oid = type.oid;
    return oid == PGINT_SQL_BOOL        ? "boolean"
           : oid == PGINT_SQL_UUID      ? "uuid"
           : oid == PGINT_SQL_FLOAT4    ? "real"
           : oid == PGINT_SQL_FLOAT8    ? "double precision"
           : oid == PGINT_SQL_NUMERIC   ? "numeric"
           : oid == PGINT_SQL_CHAR      ? "character"
           : oid == PGINT_SQL_VARCHAR   ? "character varying"
           : oid == PGINT_SQL_DATE      ? "date"
           : oid == PGINT_SQL_TIME      ? "time"
           : oid == PGINT_SQL_TIMESTAMP ? "timestamp"
                                        : "timestamp with time zone";
}

static typed_answer read_bool(const char *text) {
    static const char *const spellings[2][10] = {
        {"f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0"},
        {"t", "tr", "tru", "true", "y", "ye", "yes", "on", "1"}};
    for (size_t value = 0; value < 2; value++)
        for (size_t i = 0; i < 10 && spellings[value][i]; i++)
            if (strcasecmp(text, spellings[value][i]) == 0)
                return (typed_answer){.value.boolean = value};
    return answer_of(PGINT_ERR_SYNTAX);
}

static typed_answer read_uuid(char *text) {
    const size_t len = strlen(text);
    if (text[0] == '{' && text[len - 1] == '}')
        text++ [len - 1] = '\0';
    typed_answer a = {0};
    size_t digits = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '-' && digits % 4 == 0 && at != text && at[1] && at[1] != '-')
            continue;
        if (!isxdigit((unsigned char)*at) || digits == 32)
            return answer_of(PGINT_ERR_SYNTAX);
        uint8_t *byte = &a.value.uuid[digits++ / 2];
        *byte = (uint8_t)(*byte * 16L + strtol((const char[]){*at, 0}, NULL, 16));
    }
    return digits == 32 ? a : answer_of(PGINT_ERR_SYNTAX);
}

/* Whether it is a subnormal that glibc before 2.41 rounds wrongly: see src/general/binary.h. */
static bool is_disputed(const char *text, int digits, int min_exponent) {
    const long double value = fabsl(strtold(text, NULL)), units = ldexpl(value, -min_exponent);
    if (!(units > 0 && units < ldexpl(1, digits - 1)) ||
        fmodl(units, 2) != 0.5L + ldexpl(1, ilogbl(units) - digits))
        return false;
    (void)fesetround(FE_UPWARD);
    const long double above = strtold(text, NULL);
    (void)fesetround(FE_DOWNWARD);
    const long double below = strtold(text, NULL);
    (void)fesetround(FE_TONEAREST);
    return above == below;
}

static typed_answer read_float(arena *memory, pgint_sql_type type, const char *text) {
    const bool is_single = type.oid == PGINT_SQL_FLOAT4, negative = text[0] == '-';
    if (strncasecmp(text + (negative || text[0] == '+'), "nan(", 4) == 0 ||
        (is_single ? is_disputed(text, 24, -149) : is_disputed(text, 53, -1074)))
        return answer_of(PGINT_UNDECIDED);
    char *end;
    errno = 0;
    double value = is_single ? strtof(text, &end) : strtod(text, &end);
    /* musl may leave errno alone when a hex float overflows. */
    if (isinf(value) ? text + strcspn(text, "iI") >= end : errno == ERANGE && value == 0) {
        typed_answer a = answer_of(PGINT_ERR_RANGE);
        a.message = quoting(memory, "", (span){text, (size_t)(end - text)},
                            arena_print(memory, " is out of range for type %s", name_of(type)));
        return a;
    }
    if (end == text || *end)
        return answer_of(PGINT_ERR_SYNTAX);
    if (isnan(value)) /* glibc keeps the sign of "-nan", and musl drops it. Follow glibc. */
        value = copysign(NAN, negative ? -1 : 1);
    return is_single ? (typed_answer){.value.float4 = (float)value}
                     : (typed_answer){.value.float8 = value};
}

static typed_answer read_varchar(arena *memory, pgint_sql_type type, span input) {
    if (type.precision < 0)
        return answer_of(PGINT_ERR_USAGE);
    int32_t characters = 0;
    size_t kept = 0;
    for (size_t i = 0; i < input.len; i++) {
        characters += (unsigned char)input.bytes[i] >> 6 != 2;
        kept += !type.precision || characters <= type.precision;
        if (type.precision && characters > type.precision && input.bytes[i] != ' ') {
            typed_answer a = answer_of(PGINT_ERR_TOO_LONG);
            a.message.bytes = arena_print(memory, "value too long for type %s(%d)", name_of(type),
                                          (int)type.precision);
            a.message.len = strlen(a.message.bytes);
            return a;
        }
    }
    return (typed_answer){.kept = kept};
}

static typed_answer read_integer(arena *memory, pgint_type type, span input) {
    const parsed result = reference_parse(type, input.bytes, input.len);
    typed_answer a = answer_of(result.status);
    if (type == PGINT_I16)
        a.value.int2 = (int16_t)result.value;
    else if (type == PGINT_I32)
        a.value.days = (int32_t)result.value;
    else
        a.value.microseconds = result.value;
    a.message = reference_message(memory, a.status, type, input);
    return a;
}

static typed_answer read_any(arena *memory, pgint_sql_type type, const pgint_date_style *style,
                             span input) {
    char *text = terminated(memory, input);
    switch (type.oid) {
    case PGINT_SQL_BOOL:
        return read_bool(without_spaces(text));
    case PGINT_SQL_UUID:
        return read_uuid(text);
    case PGINT_SQL_FLOAT4:
    case PGINT_SQL_FLOAT8:
        return read_float(memory, type, without_spaces(text));
    case PGINT_SQL_NUMERIC:
        return style && is_plain_numeric(type)
                   ? reference_exact_numeric(memory, without_spaces(text))
                   : reference_numeric(memory, type, without_spaces(text));
    case PGINT_SQL_DATE:
    case PGINT_SQL_TIME:
    case PGINT_SQL_TIMESTAMP:
    case PGINT_SQL_TIMESTAMPTZ:
        return reference_datetime(type, style, without_spaces(text));
    case PGINT_SQL_CHAR:
    case PGINT_SQL_VARCHAR:
        return read_varchar(memory, type, input);
    case PGINT_SQL_INT2:
        return read_integer(memory, PGINT_I16, input);
    case PGINT_SQL_INT4:
        return read_integer(memory, PGINT_I32, input);
    case PGINT_SQL_INT8:
        return read_integer(memory, PGINT_I64, input);
    case PGINT_SQL_TEXT:
        return (typed_answer){.kept = input.len};
    default:
        return answer_of(style ? PGINT_ERR_USAGE : PGINT_UNDECIDED);
    }
}

static typed_answer with_message(arena *memory, pgint_sql_type type, span input, typed_answer a) {
    if (a.message.len)
        return a;
    if (a.status == PGINT_ERR_SYNTAX || a.status == PGINT_ERR_DATETIME_SYNTAX)
        a.message = quoting(
            memory, arena_print(memory, "invalid input syntax for type %s: ", name_of(type)), input,
            "");
    if (a.status == PGINT_ERR_DATETIME_RANGE)
        a.message = quoting(
            memory,
            a.message.bytes ? a.message.bytes : "date/time field value out of range: ", input, "");
    if (a.status == PGINT_ERR_ZONE_RANGE)
        a.message = quoting(memory, "time zone displacement out of range: ", input, "");
    return a;
}

typed_answer reference_typed(arena *memory, pgint_sql_type type, span input) {
    if (element_size(type)) {
        const pgint_status status = reference_array(memory, type, input, false).status;
        return answer_of(status == PGINT_OK || status == PGINT_ERR_USAGE ? status
                                                                         : PGINT_UNDECIDED);
    }
    return with_message(memory, type, input, read_any(memory, type, NULL, input));
}

/* ---- Without a server ---- */

static const char *why_no_room(pgint_sql_type type, const char *text) {
    if (type.oid != PGINT_SQL_NUMERIC)
        return type.oid == PGINT_SQL_TIME ? "its times end before 24:00"
                                          : "its timestamps end in January 294247";
    if (isalpha((unsigned char)text[*text == '-' || *text == '+']))
        return "its decimals have no NaN or infinity, but float8 has";
    return type.precision
               ? "its decimals have at most 38 digits"
               : "plain numeric gets 20 digits before the point and 18 after, so give a precision and scale";
}

static const char *names_of_orders(arena *memory, uint32_t orders) {
    if (orders == (PGINT_DMY | PGINT_MDY | PGINT_YMD))
        return "DMY, MDY or YMD";
    return arena_print(memory, "%s%s%s", orders & PGINT_DMY ? " or DMY" : "",
                       orders & PGINT_MDY ? " or MDY" : "", orders & PGINT_YMD ? " or YMD" : "") +
           strlen(" or ");
}

typed_answer reference_convert(arena *memory, pgint_sql_type type, pgint_date_style style,
                               span input) {
    if (element_size(type))
        return reference_array(memory, type, input, false);
    const char *text = bare_text(memory, input);
    typed_answer a = with_message(memory, type, input,
                                  read_any(memory, with_precision_of_call(type), &style, input));
    if (a.status == PGINT_ERR_USAGE) {
        a.message.bytes = "there is no such type, date_order or utc_offset";
        a.message.len = strlen(a.message.bytes);
    } else if (a.status == PGINT_ERR_NO_DATE_ORDER) {
        a.message = quoting(
            memory, "the date ", input,
            arena_print(memory, " needs the order of its day, month and year: set date_order to %s",
                        names_of_orders(memory, orders_that_fit(text))));
    } else if (a.status == PGINT_LOCAL_TIME) {
        a = (typed_answer){.status = PGINT_ERR_NO_UTC_OFFSET};
        a.message = quoting(memory, "the timestamp ", input,
                            " has no time zone: set utc_offset, or use the type timestamp");
    } else if (a.status == PGINT_UNDECIDED && a.checked == PGINT_OK) {
        a.status = PGINT_ERR_NO_ROOM;
        a.message =
            quoting(memory, "Arrow cannot hold ", input,
                    arena_print(memory, " as type %s: %s", name_of(type), why_no_room(type, text)));
    } else if (a.status == PGINT_UNDECIDED) {
        a.status = PGINT_ERR_UNKNOWN_FORM;
        a.message = quoting(
            memory, arena_print(memory, "invalid input syntax for type %s: ", name_of(type)), input,
            " (or a form that only a server can read)");
    }
    return a;
}
