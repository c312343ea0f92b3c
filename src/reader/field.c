#include "field.h"

#include <pgint/loader.h>

#include "../base/utf8.h"
#include "decode.h"

/* ---- Runs of plain bytes, a word at a time ---- */

/* Counts the bytes before the first of the four `stops`, and copies them to `to` unless null. */
ALWAYS_INLINE size_t pass_run(const char *text, size_t len, const char stops[4], char *to) {
    size_t at = 0;
    for (; len - at >= 8; at += 8) {
        const uint64_t word = load64(text + at);
        const uint64_t found = first_equal(word, stops[0]) | first_equal(word, stops[1]) |
                               first_equal(word, stops[2]) | first_equal(word, stops[3]);
        if (to)
            store64(to + at, word);
        if (found)
            return at + lowest_bit(found) / 8;
    }
    for (char c;
         at < len && (c = text[at]) != stops[0] && c != stops[1] && c != stops[2] && c != stops[3];
         at++)
        if (to)
            to[at] = c;
    return at;
}

ALWAYS_INLINE size_t copy_text_run(const void *unused, const char *raw, size_t len, char *to) {
    (void)unused;
    return pass_run(raw, len, "\\\\\\\\", to);
}

ALWAYS_INLINE size_t copy_csv_run(const void *context, const char *raw, size_t len, char *to) {
    const dialect *d = context;
    return pass_run(raw, len, (const char[]){d->quote, d->escape, d->quote, d->escape}, to);
}

/* ---- Where a field ends ---- */

static size_t text_field_len(char delimiter, const char *text, size_t len) {
    for (size_t at = 0;;) {
        at += pass_run(text + at, len - at, (const char[]){'\\', delimiter, '\n', '\r'}, NULL);
        if (at == len || text[at] != '\\')
            return at;
        if (++at < len)
            read_escape(text, len, &at);
    }
}

static size_t csv_field_len(dialect d, const char *text, size_t len) {
    const char inside[] = {d.quote, d.escape, d.quote, d.escape};
    const char outside[] = {d.quote, d.delimiter, '\n', '\r'};
    bool in_quotes = false;
    for (size_t at = 0;; at++) {
        at += in_quotes ? pass_run(text + at, len - at, inside, NULL)
                        : pass_run(text + at, len - at, outside, NULL);
        if (at == len || (!in_quotes && text[at] != d.quote))
            return at;
        if (in_quotes && escapes_next(d, text, len, at))
            at++;
        else if (text[at] == d.quote)
            in_quotes = !in_quotes;
    }
}

ALWAYS_INLINE size_t raw_len(const dialect *d, const char *text, size_t len) {
    return d->csv ? csv_field_len(*d, text, len) : text_field_len(d->delimiter, text, len);
}

/* ---- What a field means ---- */

bool pgint_check_decoded(const dialect *d, const char *text, size_t len, fault *why) {
    for (size_t at = 0, count; at < len; at += count) {
        const uint8_t first = (uint8_t)text[at];
        count = first >= 0x80 && d->check_utf8 ? utf8_multibyte(text + at, len - at) : first != 0;
        if (!count) {
            why->cause = PGINT_CAUSE_BAD_ESCAPED_BYTES;
            why->value = text + at;
            why->value_len = min_size(utf8_lead_len(first), len - at);
            return false;
        }
    }
    return true;
}

/* A backslash that is the input's last byte escapes nothing, and is not part of the field. */
static size_t without_lone_backslash(const char *raw, size_t len) {
    size_t run = 0;
    while (run < len && raw[len - 1 - run] == '\\')
        run++;
    return len - run % 2;
}

static bool decode(dialect d, const char *raw, size_t len, char *to, size_t *to_len, fault *why) {
    const decoding result = d.csv ? decode_csv(d, raw, len, to, copy_csv_run, &d)
                                  : decode_text(raw, len, to, copy_text_run, NULL);
    *to_len = result.len;
    if (!result.needs_check)
        return true;
    if (!d.csv)
        return pgint_check_decoded(&d, to, result.len, why);
    why->cause = PGINT_CAUSE_OPEN_QUOTE;
    return false;
}

/* In a header, PostgreSQL decodes the DEFAULT marker without checking it, and stops at a NUL. */
static size_t marker_as_name(const dialect *d, const char *raw, size_t len, char *to) {
    fault ignored = {0};
    decode(*d, raw, len, to, &len, &ignored);
    const char *nul = memchr(to, '\0', len);
    return nul ? (size_t)(nul - to) : len;
}

ALWAYS_INLINE bool decode_raw(const dialect *d, marker null_marker, marker default_marker,
                              const char *const *null_words, pgint_type flags, const char *raw,
                              size_t len, char *to, pgint_field *field, fault *why) {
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
    if (!decode(*d, raw, len, to, &decoded_len, why))
        return false;
    const bool is_forced =
        !is_null && flags & PGINT_FORCE_NULL && is_marker(null_marker, to, decoded_len);
    if (!is_forced && !is_null_word(null_words, flags, to, decoded_len))
        *field = (pgint_field){to, decoded_len, PGINT_FIELD_VALUE};
    return true;
}

/* ---- For the reader ---- */

size_t pgint_raw_len(const dialect *d, const char *text, size_t len) {
    return raw_len(d, text, len);
}

bool pgint_decode_raw(const format *f, pgint_type flags, const char *raw, size_t len, char *to,
                      pgint_field *field, fault *why) {
    return decode_raw(&f->dialect, f->null_marker, f->default_marker, f->null_words, flags, raw,
                      len, to, field, why);
}

/* ---- For callers that have only options ---- */

size_t pgint_field_len(const pgint_options *options, const char *s, size_t len) {
    const dialect d = dialect_of(options);
    return len ? raw_len(&d, s, len) : 0;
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
                   column & PGINT_NULL_WORDS ? options->null_words : NULL, column & COLUMN_FLAGS,
                   len ? raw : "", len, to, field, &why);
    to[field->len] = '\0';
    return good                                         ? PGINT_OK
           : why.cause == PGINT_CAUSE_BAD_ESCAPED_BYTES ? PGINT_ERR_ENCODING
                                                        : PGINT_ERR_FORMAT;
}
