#include "splitter.h"

#include <stdlib.h>

splitter splitter_open(const pgint_options *d, bool loosely, size_t width,
                       const pgint_type *stored) {
    splitter s = {.options = *d,
                  .is_loose = loosely,
                  .width = width,
                  .stored = stored,
                  .null_marker = span_of(null_marker_of(d)),
                  .fields = allocate(width + 1, sizeof(pgint_field))};
    s.options.flags |= PGINT_CHECK_UTF8; /* Of the bytes that escapes spell. */
    s.delimiter = delimiter_of(d);
    s.quote = (char)(is_csv(d) ? quote_of(d) : '\\');
    s.has_plain_rows =
        !d->default_marker && s.delimiter != ' ' && s.quote != ' ' && !is_line_end(s.quote);
    return s;
}

void splitter_close(splitter *s) {
    free(s->fields);
    text_free(&s->requoted);
    text_free(&s->decoded);
}

static pgint_type flags_of(const splitter *s, size_t index) {
    return s->stored && index < s->width ? s->stored[index] : 0;
}

row_fields split_row(splitter *s, span content) {
    char *to = text_reserve(&s->decoded, 2 * content.len + 3 + FIELD_SLACK);
    size_t found = 0;
    s->drops_odd_quotes = false;
    for (size_t at = 0; at <= content.len; found++) {
        pgint_field *field = &s->fields[min_size(found, s->width)];
        const loose_field next = first_field(&s->options, s->is_loose, span_after(content, at));
        span raw = {content.bytes + at, next.len};
        if (next.how >= SPACED) {
            s->drops_odd_quotes |= next.inner.len < next.len;
            s->requoted.len = 0;
            add_requoted(&s->requoted, &s->options, next);
            raw = text_span(&s->requoted);
        }
        if (pgint_decode_field(&s->options, flags_of(s, found), raw.bytes, raw.len, to, field) !=
            PGINT_OK)
            return (row_fields){0};
        to += field->len;
        at += next.len + 1;
    }
    return (row_fields){s->fields, found};
}

/* ---- Plain rows ---- */

typedef struct {
    const char *at, *end;
    quoting quoting;
} plain_scan;

/* The next a, b or line end, sought eight bytes at a time. */
static inline const char *next_stop(const char *at, const char *end, char a, char b) {
    while (end - at >= (ptrdiff_t)sizeof(uint64_t)) {
        const uint64_t word = load_first_lowest(at);
        const uint64_t marks = mark_below(word ^ EVERY_BYTE * (uint8_t)a, 1) |
                               mark_below(word ^ EVERY_BYTE * (uint8_t)b, 1) |
                               mark_below(word, '\r' + 1);
        if (!marks) {
            at += sizeof word;
            continue;
        }
        at += first_marked(marks);
        if (*at == a || *at == b || is_line_end(*at))
            return at;
        at++;
    }
    while (at < end && *at != a && *at != b && !is_line_end(*at))
        at++;
    return at;
}

/* The field that starts at `start` has its first quote at scan->at. False if it is not plain. */
static bool take_quote(splitter *s, const char *start, plain_scan *scan, pgint_field *field) {
    const char quote = s->quote, *open = scan->at, *end = scan->end, *first = start;
    while (*first == ' ' && first < open)
        first++;
    if ((open > start && !s->is_loose) || *start == '=' || escape_of(&s->options) != quote)
        return false;
    const char last = (char)(first == open ? quote : s->delimiter);
    const char *at = next_stop(open + 1, end, last, last);

    const quoting how = first < open ? MID_FIELD : open > start ? SPACED : QUOTED;
    const char *text_start = how == MID_FIELD ? start : open + 1;
    *field = (pgint_field){text_start, (size_t)(at - text_start), PGINT_FIELD_VALUE};
    s->drops_odd_quotes |= how == SPACED;
    scan->quoting = how > scan->quoting ? how : scan->quoting;
    scan->at = at + (how != MID_FIELD && at < end);
    return how == MID_FIELD || (at < end && *at == quote && field->len);
}

static inline bool take_plain_field(splitter *s, plain_scan *scan, size_t index) {
    const char *start = scan->at, *end = scan->end;
    const span marker = s->null_marker;
    pgint_field *field = &s->fields[min_size(index, s->width)];
    scan->at = next_stop(start, end, s->delimiter, s->quote);
    if (scan->at < end && *scan->at == s->quote) {
        if (is_csv(&s->options))
            return take_quote(s, start, scan, field);
        if (!span_is(marker, "\\N") || !starts_with((span){start, (size_t)(end - start)}, "\\N"))
            return false;
        scan->at += marker.len;
    }
    *field = (pgint_field){start, (size_t)(scan->at - start), PGINT_FIELD_VALUE};
    if (field->len == marker.len && memcmp(start, marker.bytes, marker.len) == 0 &&
        !(flags_of(s, index) & PGINT_FORCE_NOT_NULL))
        *field = (pgint_field){"", 0, PGINT_FIELD_NULL};
    return true;
}

row_fields split_plain_row(splitter *s, span rest, line *row) {
    if (!s->has_plain_rows)
        return (row_fields){0};
    plain_scan scan = {rest.bytes, rest.bytes + rest.len, UNQUOTED};
    size_t found = 0, filled = 0;
    s->drops_odd_quotes = false;
    const char *last_filled = NULL;
    for (;; scan.at++) {
        const char *start = scan.at;
        if (!take_plain_field(s, &scan, found++))
            return (row_fields){0};
        if (scan.at > start) {
            filled = found;
            last_filled = scan.at - 1;
        }
        if (scan.at == scan.end || *scan.at != s->delimiter)
            break;
    }
    const size_t content_len = (size_t)(scan.at - rest.bytes);
    if ((content_len < rest.len && !is_line_end(*scan.at)) || (filled && is_space(*last_filled)))
        return (row_fields){0};
    const size_t len = content_len + line_end_len(span_after(rest, content_len));
    *row = (line){.content = {rest.bytes, content_len},
                  .len = len,
                  .reach = len,
                  .field_count = found,
                  .empty_tail = found - max_size(filled, 1),
                  .is_bare = !filled,
                  .quoting = scan.quoting};
    return (row_fields){s->fields, found};
}
