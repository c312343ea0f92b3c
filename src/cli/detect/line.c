#include "line.h"

#include "../io/console.h"

pgint_reader *open_reader(pgint_options options, uint64_t more_flags) {
    static const pgint_type skipped = PGINT_SKIP;
    options.size = sizeof options;
    options.flags |= PGINT_CHECK_UTF8 | more_flags;
    if (!options.types) {
        options.column_count = 1;
        options.types = &skipped;
    }
    pgint_reader *reader;
    char why[128];
    const pgint_status status = pgint_reader_new(&options, &reader, why, sizeof why);
    if (status != PGINT_OK)
        fail(status == PGINT_ERR_MEMORY ? EXIT_IO : EXIT_USAGE, "%s", why);
    return reader;
}

void check_copy_options(const pgint_options *d) {
    pgint_reader_free(open_reader(*d, 0));
}

static size_t line_end_len(span s) {
    return starts_with(s, "\r\n") ? 2 : s.len > 0;
}

static bool holds_nothing(const pgint_options *d, span raw) {
    while (raw.len && raw.bytes[raw.len - 1] == ' ')
        raw.len--;
    return raw.len == 0 || (is_csv(d) && raw.len == 2 && span_count(raw, quote_of(d)) == 2);
}

line first_line(const pgint_options *d, span s) {
    line row = {.is_bare = true};
    for (size_t at = 0;; at++) {
        const span raw = {s.bytes + at, pgint_field_len(d, s.bytes + at, s.len - at)};
        const bool is_first = row.field_count++ == 0;
        const bool is_empty = holds_nothing(d, is_first ? span_trim(raw) : raw);
        row.is_bare &= is_empty;
        row.empty_tail = is_empty && !is_first ? row.empty_tail + 1 : 0;
        at += raw.len;
        if (at == s.len || s.bytes[at] != delimiter_of(d)) {
            row.content = (span){s.bytes, at};
            row.len = at + line_end_len(span_after(s, at));
            return row;
        }
    }
}

line first_physical_line(const pgint_options *d, span s) {
    const pgint_options unquoted = {
        .flags = PGINT_CSV, .delimiter = (char[]){delimiter_of(d), '\0'}, .quote = ""};
    return first_line(&unquoted, s);
}

bool is_comment_line(span content) {
    static const char *const marks[] = {"#", "//", "-- ", "%", "```"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(content, marks[i]))
            return true;
    return false;
}

row_fields split_row(splitter *s, span content) {
    pgint_field *fields = (void *)text_reserve(&s->fields, (s->width + 1) * sizeof *fields);
    char *to = text_reserve(&s->decoded, content.len + 1);
    size_t found = 0;
    for (size_t at = 0, len; at <= content.len; at += len + 1, found++) {
        pgint_field *field = &fields[min_size(found, s->width)];
        len = pgint_field_len(s->options, content.bytes + at, content.len - at);
        if (pgint_decode_field(s->options, 0, content.bytes + at, len, to, field) != PGINT_OK)
            return (row_fields){0};
        to += field->len;
    }
    return (row_fields){fields, found};
}

void splitter_close(splitter *s) {
    text_free(&s->fields);
    text_free(&s->decoded);
}
