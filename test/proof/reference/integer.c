#include <string.h>

#include "reference.h"

/* The longest `[sign] number` at some place in a string. */
typedef struct {
    bool found, negative;
    unsigned base;
    uint64_t magnitude; /* Saturates at UINT64_MAX, which is out of range for every type. */
    size_t end;
} number;

static int byte_at(span s, size_t at) {
    return at < s.len ? (unsigned char)s.bytes[at] : -1;
}

static size_t skip_spaces(span s, size_t at) {
    while (byte_at(s, at) == ' ' || (byte_at(s, at) >= '\t' && byte_at(s, at) <= '\r'))
        at++;
    return at;
}

/* If c is not a digit, returns a value that is too large for any base. */
static unsigned digit_value(int c) {
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    if (c >= 'a' && c <= 'f')
        return (unsigned)(c - 'a' + 10);
    if (c >= 'A' && c <= 'F')
        return (unsigned)(c - 'A' + 10);
    return 99;
}

/* Matches ( ["_"] digit )+ */
static number match_digits(span s, size_t at, unsigned base) {
    number n = {.base = base};
    for (;;) {
        if (byte_at(s, at) == '_')
            at++;
        const unsigned digit = digit_value(byte_at(s, at++));
        if (digit >= base)
            return n;
        if (__builtin_mul_overflow(n.magnitude, base, &n.magnitude) ||
            __builtin_add_overflow(n.magnitude, digit, &n.magnitude))
            n.magnitude = UINT64_MAX;
        n.found = true;
        n.end = at;
    }
}

static unsigned base_of_prefix(int letter) {
    return letter == 'x' || letter == 'X'   ? 16
           : letter == 'o' || letter == 'O' ? 8
           : letter == 'b' || letter == 'B' ? 2
                                            : 0;
}

static number match_number(span s, size_t at) {
    const int sign = byte_at(s, at);
    if (sign == '+' || sign == '-')
        at++;
    number n = {0};
    if (byte_at(s, at) == '0' && base_of_prefix(byte_at(s, at + 1)))
        n = match_digits(s, at + 2, base_of_prefix(byte_at(s, at + 1)));
    if (!n.found && byte_at(s, at) != '_')
        n = match_digits(s, at, 10);
    n.negative = sign == '-';
    return n;
}

static uint64_t half_range(pgint_type type) {
    return UINT64_C(1) << (8 * type - 1);
}

static parsed fit(number n, pgint_type type) {
    if (n.magnitude > half_range(type) || (n.magnitude == half_range(type) && !n.negative))
        return (parsed){.status = PGINT_ERR_RANGE};
    if (n.negative && n.magnitude > 0)
        return (parsed){.value = -(int64_t)(n.magnitude - 1) - 1};
    return (parsed){.value = (int64_t)n.magnitude};
}

parsed reference_parse(pgint_type type, const char *s, size_t len) {
    const span input = {s, len};
    const number n = match_number(input, skip_spaces(input, 0));
    if (!n.found)
        return (parsed){.status = PGINT_ERR_SYNTAX};
    /* PostgreSQL detects an overflow this large in its digit loop, before it sees trailing junk. */
    if (n.magnitude / n.base > half_range(type) / n.base)
        return (parsed){.status = PGINT_ERR_RANGE};
    if (skip_spaces(input, n.end) < len)
        return (parsed){.status = PGINT_ERR_SYNTAX};
    return fit(n, type);
}

parsed reference_scan(pgint_type type, const char *s, size_t len) {
    const number n = match_number((span){s, len}, 0);
    if (!n.found)
        return (parsed){.status = PGINT_ERR_SYNTAX};
    parsed result = fit(n, type);
    result.used = n.end;
    return result;
}

static char *append(char *to, const char *from, size_t len) {
    return len ? (char *)memcpy(to, from, len) + len : to;
}

span reference_message(arena *memory, pgint_status status, pgint_type type, span input) {
    if (status == PGINT_OK)
        return (span){"", 0};
    const char *name = type == PGINT_I16 ? "smallint" : type == PGINT_I32 ? "integer" : "bigint";
    const char *syntax[] = {"invalid input syntax for type ", name, ": \"", NULL, "\""};
    const char *range[] = {"value \"", NULL, "\" is out of range for type ", name, ""};
    const char **parts = status == PGINT_ERR_SYNTAX ? syntax : range;

    char *text = arena_take(memory, input.len + 64), *end = text;
    for (size_t i = 0; i < 5; i++)
        end = parts[i] ? append(end, parts[i], strlen(parts[i]))
                       : append(end, input.bytes, input.len);
    return (span){text, (size_t)(end - text)};
}

const char *reference_sqlstate(pgint_status status) {
    static const char *const codes[] = {[PGINT_OK] = "00000",
                                        [PGINT_ERR_SYNTAX] = "22P02",
                                        [PGINT_ERR_RANGE] = "22003",
                                        [PGINT_ERR_FORMAT] = "22P04",
                                        [PGINT_ERR_ENCODING] = "22021",
                                        [PGINT_ERR_LIMIT] = "54000",
                                        [PGINT_ERR_USAGE] = "22023",
                                        [PGINT_ERR_UNSUPPORTED] = "0A000",
                                        [PGINT_ERR_DATETIME_SYNTAX] = "22007",
                                        [PGINT_ERR_DATETIME_RANGE] = "22008",
                                        [PGINT_ERR_ZONE_RANGE] = "22009",
                                        [PGINT_ERR_TOO_LONG] = "22001",
                                        [PGINT_ERR_NO_DATE_ORDER] = "22007",
                                        [PGINT_ERR_NO_UTC_OFFSET] = "22007",
                                        [PGINT_ERR_UNKNOWN_FORM] = "22007",
                                        [PGINT_ERR_NO_ROOM] = "22003",
                                        [PGINT_ERR_DATA] = "22000"};
    return codes[status];
}
