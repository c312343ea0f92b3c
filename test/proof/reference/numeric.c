/* The type numeric, by schoolbook arithmetic on strings of digits. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "typed.h"

#define DIGITS "0123456789"

/* The integer `digits`, which has no leading zero and so may be empty, times 10^-scale. */
typedef struct {
    char *digits;
    int64_t scale;
} written;

static typed_answer out_of_range(const char *message) {
    typed_answer a = answer_of(PGINT_ERR_RANGE);
    a.message = (span){message, strlen(message)};
    return a;
}

#define FIELD_OVERFLOW  out_of_range("numeric field overflow")
#define FORMAT_OVERFLOW out_of_range("value overflows numeric format")

/* Computes digits * factor + addend in place. The result grows to the left, so leave room there. */
static char *times_plus(char *digits, int factor, int addend) {
    for (size_t i = strlen(digits); i--; addend /= 10) {
        addend += (digits[i] - '0') * factor;
        digits[i] = DIGITS[addend % 10];
    }
    for (; addend; addend /= 10)
        *--digits = DIGITS[addend % 10];
    return digits;
}

/* Drops each underscore that stands between two digits. */
static char *ungrouped(arena *memory, const char *text) {
    char *plain = arena_take(memory, strlen(text) + 1), *to = plain;
    for (const char *at = text; *at; at++)
        if (*at != '_' || at == text || !isdigit((unsigned char)at[-1]) ||
            !isdigit((unsigned char)at[1]))
            *to++ = *at;
    return plain;
}

static typed_answer read_decimal(arena *memory, const char *text, written *n) {
    text = ungrouped(memory, text);
    const size_t whole = strspn(text, DIGITS), has_point = text[whole] == '.';
    const size_t fraction = has_point ? strspn(text + whole + 1, DIGITS) : 0;
    if (whole + fraction == 0)
        return answer_of(PGINT_ERR_SYNTAX);
    n->digits = (char *)arena_print(memory, "%.*s%.*s", (int)whole, text, (int)fraction,
                                    text + whole + has_point);
    n->digits += strspn(n->digits, "0");
    n->scale = (int64_t)fraction;

    const char *rest = text + whole + has_point + fraction;
    if (tolower((unsigned char)*rest) == 'e') {
        if (!isdigit((unsigned char)rest[rest[1] == '+' || rest[1] == '-' ? 2 : 1]))
            return answer_of(PGINT_ERR_SYNTAX);
        const long long exponent = strtoll(rest + 1, (char **)&rest, 10);
        if (exponent >= 1 << 30 || exponent <= -(1 << 30))
            return FORMAT_OVERFLOW;
        n->scale -= exponent;
    }
    return answer_of(*rest ? PGINT_ERR_SYNTAX : PGINT_OK);
}

static typed_answer read_integer(arena *memory, const char *text, int base, written *n) {
    const size_t len = strlen(text);
    if (!len || text[len - 1] == '_' || strstr(text, "__"))
        return answer_of(PGINT_ERR_SYNTAX);
    n->digits = (char *)arena_take(memory, 2 * len + 1) + 2 * len;
    for (; *text; text++) {
        char alone[2] = {*text}, *end;
        const long digit = strtol(alone, &end, base);
        if (*text != '_' && *end)
            return answer_of(PGINT_ERR_SYNTAX);
        if (*text != '_')
            n->digits = times_plus(n->digits, base, (int)digit);
    }
    return answer_of(PGINT_OK);
}

/* The number's digits, rounded to `scale`. Stops at 1,001 digits, which overflows any precision. */
static const char *rescaled(arena *memory, written n, int64_t scale) {
    const int64_t len = (int64_t)strlen(n.digits), wanted = len + scale - n.scale;
    if (!len || wanted < 0)
        return "";
    const size_t kept = wanted < 1001 ? (size_t)wanted : 1001;
    char *digits = (char *)arena_take(memory, kept + 2) + 1;
    for (size_t i = 0; i < kept; i++)
        digits[i] = (char)(i < (size_t)len ? n.digits[i] : '0');
    return times_plus(digits, 1, wanted < len && n.digits[wanted] >= '5');
}

static pgint_decimal decimal_of(const char *digits, bool negative) {
    uint32_t limbs[8] = {0};
    for (; *digits; digits++) {
        int32_t carry = negative ? '0' - *digits : *digits - '0';
        for (size_t i = 0; i < 8; i++) {
            carry += (int32_t)limbs[i] * 10;
            limbs[i] = (uint16_t)carry;
            carry = (carry - (int32_t)limbs[i]) / 65536;
        }
    }
    uint64_t words[2] = {0};
    for (size_t i = 0; i < 8; i++)
        words[i / 4] |= (uint64_t)limbs[i] << 16 * (i % 4);
    return (pgint_decimal){.low = words[0], .high = (int64_t)words[1]};
}

typed_answer reference_numeric(arena *memory, pgint_sql_type type, const char *text) {
    const bool plain = is_plain_numeric(type), negative = *text == '-';
    if (!plain && (type.precision < 1 || type.precision > 1000 || llabs(type.scale) > 1000))
        return answer_of(PGINT_ERR_USAGE);
    if (strcasecmp(text, "nan") == 0)
        return answer_without_room();
    text += negative || *text == '+';
    if (strcasecmp(text, "inf") == 0 || strcasecmp(text, "infinity") == 0)
        return plain ? answer_without_room() : FIELD_OVERFLOW;

    const int base = strncasecmp(text, "0x", 2) == 0   ? 16
                     : strncasecmp(text, "0o", 2) == 0 ? 8
                     : strncasecmp(text, "0b", 2) == 0 ? 2
                                                       : 10;
    written n = {0};
    const typed_answer syntax =
        base == 10 ? read_decimal(memory, text, &n) : read_integer(memory, text + 2, base, &n);
    if (syntax.status != PGINT_OK)
        return syntax;
    const int64_t len = (int64_t)strlen(n.digits);
    if (plain && (n.scale > 16383 || (len && len - n.scale > 131072)))
        return FORMAT_OVERFLOW;
    /* The library leaves hex, octal and binary of more than 40 decimal digits undecided. */
    if (!plain && base != 10 && len > 40 && type.precision - type.scale > 40)
        return answer_of(PGINT_UNDECIDED);

    const int64_t scale = !plain ? type.scale : n.scale > 0 ? n.scale : 0;
    const char *digits = rescaled(memory, n, scale);
    if (!plain && strlen(digits) > (size_t)type.precision)
        return FIELD_OVERFLOW;
    if (strlen(digits) > 38)
        return answer_without_room();
    return (typed_answer){.value.decimal = decimal_of(digits, negative),
                          .scale = (uint16_t)(plain ? scale : 0)};
}

typed_answer reference_exact_numeric(arena *memory, const char *text) {
    const typed_answer as_written =
        reference_numeric(memory, (pgint_sql_type){.oid = PGINT_SQL_NUMERIC}, text);
    if (as_written.checked != PGINT_OK)
        return as_written;
    const typed_answer scaled =
        reference_numeric(memory, (pgint_sql_type){PGINT_SQL_NUMERIC, 38, 18}, text);
    written n = {.digits = ""};
    read_decimal(memory, text + (*text == '-' || *text == '+'), &n);
    const int64_t kept = (int64_t)strlen(n.digits) + 18 - n.scale;
    const bool loses = n.scale > 18 && strpbrk(n.digits + (kept > 0 ? kept : 0), "123456789");
    return scaled.status == PGINT_OK && !loses ? scaled : answer_without_room();
}
