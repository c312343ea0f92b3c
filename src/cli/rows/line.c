#include "line.h"

#include <stdlib.h>

#include "../io/console.h"

static bool holds_nothing(const pgint_options *o, span raw) {
    while (raw.len && raw.bytes[raw.len - 1] == ' ')
        raw.len--;
    return raw.len == 0 || (is_csv(o) && raw.len == 2 && span_count(raw, quote_of(o)) == 2);
}

/* It fills in *row, since to copy a struct that was just written stalls the processor. */
ALWAYS_INLINE void read_line(const pgint_options *o, bool loosely, span s, line *row) {
    *row = (line){.is_bare = true};
    for (size_t at = 0;; at++) {
        const raw_field field = first_field(o, loosely, span_after(s, at));
        const span raw = {s.bytes + at, field.len};
        const bool is_first = row->field_count++ == 0;
        const bool is_empty = holds_nothing(o, is_first ? span_trim(raw) : raw);
        row->is_bare &= is_empty;
        row->empty_tail = is_empty && !is_first ? row->empty_tail + 1 : 0;
        row->quoting = field.how > row->quoting ? field.how : row->quoting;
        const size_t reach = at + field.reach;
        at += raw.len;
        if (at == s.len || s.bytes[at] != delimiter_of(o)) {
            row->content = (span){s.bytes, at};
            row->len = at + line_end_len(span_after(s, at));
            row->reach = max_size(reach, row->len);
            return;
        }
    }
}

line first_line(const pgint_options *o, bool loosely, span s) {
    line row;
    read_line(o, loosely, s, &row);
    return row;
}

line first_physical_line(const pgint_options *o, span s) {
    const pgint_options unquoted = {
        .flags = PGINT_CSV, .delimiter = (char[]){delimiter_of(o), '\0'}, .quote = ""};
    size_t len = 0;
    while (len < s.len && !is_line_end(s.bytes[len]))
        len++;
    line row = first_line(&unquoted, false, (span){s.bytes, len});
    row.reach = row.len = len + line_end_len(span_after(s, len));
    return row;
}

/* In a lone CR or LF, where the file's rows end otherwise. */
static bool ends_oddly(const dialect *d, const line *row) {
    return line_end_of(row).len == 1 && !span_is(line_end_of(row), d->line_end);
}

/* If the lines up to the next usual line end have one row's fields between them, they are one. */
static bool join_broken_row(const dialect *d, span rest, line *row) {
    enum { MAX_LINES = 8 };
    const size_t wanted = d->width + d->padding - 1;
    size_t filled = 0, delimiters = 0, len = 0;
    for (size_t lines = 0; lines < MAX_LINES && delimiters <= wanted; lines++) {
        const line next = lines ? first_line(&d->copy, d->is_loose, span_after(rest, len)) : *row;
        filled += span_trim(next.content).len && !span_is(next.content, "\\.");
        delimiters += next.field_count - 1;
        row->reach = max_size(row->reach, len + next.reach);
        if (!ends_oddly(d, &next)) {
            if (filled < 2 || delimiters != wanted)
                return false;
            row->content.len = len + next.content.len;
            row->len = len + next.len;
            return true;
        }
        len += next.len;
    }
    return false;
}

void read_row(const dialect *d, span s, line *row) {
    span rest = s;
    while (d->drops_noise && (take_prefix(&rest, UTF8_BOM) || take_prefix(&rest, CTRL_Z)))
        ;
    read_line(&d->copy, d->is_loose, rest, row);
    row->is_broken = d->width > 1 && ends_oddly(d, row) && join_broken_row(d, rest, row);
    row->file_marks = s.len - rest.len;
    row->len += row->file_marks;
    row->reach += row->file_marks;
}

uint64_t count_lines(span s, const char *line_end) {
    uint64_t count = span_count(s, '\n');
    for (size_t i = 0; line_end[0] == '\r' && !line_end[1] && i < s.len; i++)
        count += s.bytes[i] == '\r' && !starts_with(span_after(s, i), "\r\n");
    return count;
}

pgint_position position_after(const char *line_end) {
    pgint_position pos = {0};
    pgint_skip_lines(&pos, line_end, strlen(line_end));
    return (pgint_position){.state = pos.state};
}

pgint_reader *open_reader(pgint_options options, size_t width, uint64_t more_flags) {
    pgint_type *skipped = allocate(width, sizeof *skipped);
    options.size = sizeof options;
    options.column_count = width;
    options.types = options.types ? options.types : skipped;
    options.flags |= more_flags;
    pgint_reader *reader;
    char why[128];
    const pgint_status status = pgint_reader_new(&options, &reader, why, sizeof why);
    free(skipped);
    if (status != PGINT_OK)
        fail(status == PGINT_ERR_MEMORY ? EXIT_IO : EXIT_USAGE, "%s", why);
    return reader;
}
