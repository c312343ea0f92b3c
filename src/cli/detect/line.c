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

static size_t line_content_len(span s) {
    size_t len = 0;
    while (len < s.len && !is_line_end(s.bytes[len]))
        len++;
    return len;
}

static bool holds_nothing(const pgint_options *d, span raw) {
    while (raw.len && raw.bytes[raw.len - 1] == ' ')
        raw.len--;
    return raw.len == 0 || (is_csv(d) && raw.len == 2 && span_count(raw, quote_of(d)) == 2);
}

loose_field first_field(const pgint_options *d, bool loosely, span s) {
    if (loosely && is_csv(d))
        return first_loose_field(d, s);
    const size_t len = pgint_field_len(d, s.bytes, s.len);
    return (loose_field){len, len, UNQUOTED, {s.bytes, len}};
}

line first_line(const pgint_options *d, bool loosely, span s) {
    line row = {.is_bare = true};
    for (size_t at = 0;; at++) {
        const loose_field field = first_field(d, loosely, span_after(s, at));
        const span raw = {s.bytes + at, field.len};
        const bool is_first = row.field_count++ == 0;
        const bool is_empty = holds_nothing(d, is_first ? span_trim(raw) : raw);
        row.is_bare &= is_empty;
        row.empty_tail = is_empty && !is_first ? row.empty_tail + 1 : 0;
        row.quoting = field.how > row.quoting ? field.how : row.quoting;
        row.reach = at + field.reach;
        at += raw.len;
        if (at == s.len || s.bytes[at] != delimiter_of(d)) {
            row.content = (span){s.bytes, at};
            row.len = at + line_end_len(span_after(s, at));
            row.reach = max_size(row.reach, row.len);
            return row;
        }
    }
}

line first_physical_line(const pgint_options *d, span s) {
    const pgint_options unquoted = {
        .flags = PGINT_CSV, .delimiter = (char[]){delimiter_of(d), '\0'}, .quote = ""};
    const size_t len = line_content_len(s);
    line row = first_line(&unquoted, false, (span){s.bytes, len});
    row.reach = row.len = len + line_end_len(span_after(s, len));
    return row;
}

uint64_t count_lines(span s, const char *line_end) {
    if (line_end[0] != '\r' || line_end[1])
        return span_count(s, '\n');
    pgint_position pos = position_after(line_end);
    pgint_skip_lines(&pos, s.bytes, s.len);
    return pos.lines + starts_with(s, "\n");
}

pgint_position position_after(const char *line_end) {
    pgint_position pos = {0};
    pgint_skip_lines(&pos, line_end, strlen(line_end));
    return (pgint_position){.state = pos.state};
}
