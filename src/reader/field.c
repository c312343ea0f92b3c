#include "field.h"

#include <pgint/loader.h>

#include "../base/utf8.h"

static bool ends_field(char delimiter, char c) {
    return c == delimiter || c == '\n' || c == '\r';
}

/* ---- Text ---- */

static unsigned hex_value(char c) {
    const unsigned digit = (unsigned)c - '0', letter = ((unsigned)c | 0x20) - 'a';
    return digit <= 9 ? digit : letter < 6 ? letter + 10 : 16;
}

/* Reads up to `most` digits from text[*at..len) as a byte. */
static char read_code(const char *text, size_t len, size_t *at, unsigned base, size_t most) {
    unsigned code = 0;
    for (; most && *at < len && hex_value(text[*at]) < base; most--)
        code = code * base + hex_value(text[(*at)++]);
    return (char)code;
}

/* Reads what follows a backslash, from text[*at..len), which is not empty. */
static char read_escape(const char *text, size_t len, size_t *at) {
    static const char letters[] = "bfnrtv", controls[] = "\b\f\n\r\t\v";
    if (hex_value(text[*at]) < 8)
        return read_code(text, len, at, 8, 3);
    const char c = text[(*at)++];
    if (c == 'x' && *at < len && hex_value(text[*at]) < 16)
        return read_code(text, len, at, 16, 2);
    for (size_t i = 0; letters[i]; i++)
        if (c == letters[i])
            return controls[i];
    return c;
}

static size_t text_field_len(char delimiter, const char *text, size_t len) {
    size_t at = 0;
    while (at < len && !ends_field(delimiter, text[at]))
        if (text[at++] == '\\' && at < len)
            read_escape(text, len, &at);
    return at;
}

/* Escapes can spell bytes that the input itself may not hold. */
static bool check_decoded(const dialect *d, const char *text, size_t len, fault *why) {
    for (size_t at = 0, count; at < len; at += count) {
        const uint8_t first = (uint8_t)text[at];
        count = first >= 0x80 && d->check_utf8 ? utf8_multibyte(text + at, len - at) : first != 0;
        if (!count) {
            why->cause = PGINT_CAUSE_BAD_ESCAPED_BYTES;
            why->value = text + at;
            why->value_len = min_size(utf8_announced(first), len - at);
            return false;
        }
    }
    return true;
}

static bool decode_text(const dialect *d, const char *raw, size_t len, char *to, size_t *to_len,
                        fault *why) {
    size_t out = 0;
    bool suspect = false;
    for (size_t at = 0; at < len;) {
        char c = raw[at++];
        if (c == '\\') {
            c = read_escape(raw, len, &at);
            suspect |= c == '\0' || (uint8_t)c >= 0x80;
        }
        to[out++] = c;
    }
    *to_len = out;
    return !suspect || check_decoded(d, to, out, why);
}

/* A backslash with nothing to shield, as the input's last byte, is not part of the field. */
static size_t without_lone_backslash(const char *raw, size_t len) {
    size_t run = 0;
    while (run < len && raw[len - 1 - run] == '\\')
        run++;
    return len - run % 2;
}

/* ---- CSV ---- */

/* Whether text[at] is an escape that makes the next byte data, given that it is inside quotes. */
static bool escapes_next(const dialect *d, const char *text, size_t len, size_t at) {
    return text[at] == d->escape && at + 1 < len &&
           (text[at + 1] == d->quote || text[at + 1] == d->escape);
}

static size_t csv_field_len(const dialect *d, const char *text, size_t len) {
    size_t at = 0;
    for (bool in_quotes = false; at < len; at++)
        if (in_quotes && escapes_next(d, text, len, at))
            at++;
        else if (text[at] == d->quote)
            in_quotes = !in_quotes;
        else if (!in_quotes && ends_field(d->delimiter, text[at]))
            break;
    return at;
}

static bool decode_csv(const dialect *d, const char *raw, size_t len, char *to, size_t *to_len,
                       fault *why) {
    const dialect local = *d; /* Stores through `to` could otherwise change it. */
    size_t out = 0;
    bool in_quotes = false;
    for (size_t at = 0; at < len; at++)
        if (in_quotes && escapes_next(&local, raw, len, at))
            to[out++] = raw[++at];
        else if (raw[at] == local.quote)
            in_quotes = !in_quotes;
        else
            to[out++] = raw[at];
    *to_len = out;
    if (in_quotes)
        why->cause = PGINT_CAUSE_OPEN_QUOTE;
    return !in_quotes;
}

/* ---- Both ---- */

ALWAYS_INLINE size_t raw_len(const dialect *d, const char *text, size_t len) {
    return d->csv ? csv_field_len(d, text, len) : text_field_len(d->delimiter, text, len);
}

/* In a header, PostgreSQL decodes the DEFAULT marker without checking it, and stops at a NUL. */
static size_t marker_as_name(const dialect *d, const char *raw, size_t len, char *to) {
    fault ignored = {0};
    (d->csv ? decode_csv : decode_text)(d, raw, len, to, &len, &ignored);
    const char *nul = memchr(to, '\0', len);
    return nul ? (size_t)(nul - to) : len;
}

ALWAYS_INLINE bool decode_raw(const dialect *d, marker null_marker, marker default_marker,
                              pgint_type flags, const char *raw, size_t len, char *to,
                              pgint_field *field, fault *why) {
    if (!d->csv)
        len = without_lone_backslash(raw, len);
    *field = (pgint_field){.text = to, .kind = PGINT_FIELD_NULL};

    /* Markers are compared before decoding, so quoting or escaping one makes it a value. */
    const bool is_null = is_marker(null_marker, raw, len);
    if (is_null && !(flags & PGINT_FORCE_NOT_NULL))
        return true;
    if (is_marker(default_marker, raw, len) && !(flags & SURPLUS_FIELD)) {
        if (flags & PGINT_NO_DEFAULT) {
            why->cause = PGINT_CAUSE_NO_DEFAULT;
            return false;
        }
        if (flags & HEADER_FIELD)
            *field = (pgint_field){to, marker_as_name(d, raw, len, to), PGINT_FIELD_VALUE};
        else
            field->kind = PGINT_FIELD_DEFAULT;
        return true;
    }

    size_t decoded_len = 0;
    if (!(d->csv ? decode_csv : decode_text)(d, raw, len, to, &decoded_len, why))
        return false;
    if (is_null || !(flags & PGINT_FORCE_NULL) || !is_marker(null_marker, to, decoded_len))
        *field = (pgint_field){to, decoded_len, PGINT_FIELD_VALUE};
    return true;
}

/* ---- For the reader ---- */

size_t pgint_raw_len(const dialect *d, const char *text, size_t len) {
    return raw_len(d, text, len);
}

bool pgint_decode_raw(const format *f, pgint_type flags, const char *raw, size_t len, char *to,
                      pgint_field *field, fault *why) {
    return decode_raw(&f->dialect, f->null_marker, f->default_marker, flags, raw, len, to, field,
                      why);
}

/* ---- For callers that have only options ---- */

size_t pgint_field_len(const pgint_options *options, const char *s, size_t len) {
    const dialect d = dialect_of(options);
    return raw_len(&d, s, len);
}

static marker marker_of(const char *text) {
    return (marker){text, !text ? SIZE_MAX : text[0] ? strlen(text) : 0};
}

pgint_status pgint_decode_field(const pgint_options *options, pgint_type column, const char *raw,
                                size_t len, char *to, pgint_field *field) {
    const dialect d = dialect_of(options);
    fault why;
    const bool good =
        decode_raw(&d, marker_of(null_marker_of(options)), marker_of(options->default_marker),
                   column & COLUMN_FLAGS, raw, len, to, field, &why);
    to[field->len] = '\0';
    return good                                         ? PGINT_OK
           : why.cause == PGINT_CAUSE_BAD_ESCAPED_BYTES ? PGINT_ERR_ENCODING
                                                        : PGINT_ERR_FORMAT;
}
