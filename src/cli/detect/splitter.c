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
    s.is_special['\n'] = s.is_special['\r'] = s.is_special[(uint8_t)delimiter_of(d)] = true;
    s.is_special[(uint8_t)(is_csv(d) ? quote_of(d) : '\\')] = true;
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
    char *to = text_reserve(&s->decoded, 2 * content.len + 3);
    size_t found = 0;
    for (size_t at = 0; at <= content.len; found++) {
        pgint_field *field = &s->fields[min_size(found, s->width)];
        const loose_field next = first_field(&s->options, s->is_loose, span_after(content, at));
        span raw = {content.bytes + at, next.len};
        if (next.how >= SPACED) {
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

static const char *next_special(const splitter *s, const char *at, const char *end) {
    while (at < end && !s->is_special[(uint8_t)*at])
        at++;
    return at;
}

/* Returns where the field ends, or null if it is not plain. */
static const char *take_plain_field(const splitter *s, const char *start, const char *end,
                                    size_t index, pgint_field *field) {
    const pgint_options *d = &s->options;
    const char *at = next_special(s, start, end);
    if (at < end && is_csv(d) && *at == quote_of(d)) {
        if (at > start || escape_of(d) != quote_of(d))
            return NULL;
        do
            at = next_special(s, at + 1, end);
        while (at < end && *at == delimiter_of(d));
        *field = (pgint_field){start + 1, (size_t)(at - start - 1), PGINT_FIELD_VALUE};
        return at < end && *at == quote_of(d) && field->len ? at + 1 : NULL;
    }
    const span marker = s->null_marker;
    if (!is_csv(d) && at == start && span_is(marker, "\\N") &&
        starts_with((span){at, (size_t)(end - at)}, "\\N"))
        at += marker.len;
    *field = (pgint_field){start, (size_t)(at - start), PGINT_FIELD_VALUE};
    if (field->len == marker.len && memcmp(start, marker.bytes, marker.len) == 0 &&
        !(flags_of(s, index) & PGINT_FORCE_NOT_NULL))
        *field = (pgint_field){"", 0, PGINT_FIELD_NULL};
    return at;
}

row_fields split_plain_row(splitter *s, span rest, line *row) {
    const char delimiter = delimiter_of(&s->options), *end = rest.bytes + rest.len;
    if (s->options.default_marker || delimiter == ' ' || is_line_end(quote_of(&s->options)))
        return (row_fields){0};
    size_t found = 0, filled = 0;
    const char *at = rest.bytes, *last_filled = at;
    for (;; at++) {
        const char *start = at;
        at = take_plain_field(s, start, end, found, &s->fields[min_size(found, s->width)]);
        if (!at)
            return (row_fields){0};
        found++;
        filled = at > start ? found : filled;
        last_filled = at > start ? start : last_filled;
        if (at == end || *at != delimiter)
            break;
    }
    if ((at < end && !is_line_end(*at)) || (filled && is_space(*last_filled)))
        return (row_fields){0};
    const size_t content_len = (size_t)(at - rest.bytes);
    const size_t len = content_len + line_end_len(span_after(rest, content_len));
    *row = (line){.content = {rest.bytes, content_len},
                  .len = len,
                  .reach = len,
                  .field_count = found,
                  .empty_tail = found - max_size(filled, 1),
                  .is_bare = !filled};
    return (row_fields){s->fields, found};
}
