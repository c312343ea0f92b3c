#include "line.h"

#include "console.h"

#include <stdlib.h>

pgint_reader *open_reader(const dialect *d, pgint_options options) {
    options.size = sizeof options;
    options.flags |= d->csv ? PGINT_CSV : 0;
    options.delimiter = d->delimiter;
    options.quote = d->quote;
    options.escape = d->escape;
    options.null_marker = d->null_marker;
    options.default_marker = d->default_marker;

    pgint_reader *reader;
    char why[128];
    const pgint_status status = pgint_reader_new(&options, &reader, why, sizeof why);
    if (status != PGINT_OK)
        fail(status == PGINT_ERR_MEMORY ? EXIT_IO : EXIT_USAGE, "%s", why);
    return reader;
}

void check_dialect(const dialect *d) {
    const pgint_options options = {
        .column_count = 1, .types = &(pgint_type){PGINT_SKIP}, .flags = PGINT_CHECK_UTF8};
    pgint_reader_free(open_reader(d, options));
}

/* ---- Lines ---- */

static size_t line_end_len(span s) {
    return starts_with(s, "\r\n") ? 2 : s.len > 0;
}

line first_line(const dialect *d, span s) {
    const char delimiter = delimiter_of(d), quote = quote_of(d), escape = escape_of(d);
    size_t at = 0, field_count = 1;
    for (bool in_quotes = false; at < s.len; at++) {
        const char c = s.bytes[at];
        const bool has_next = at + 1 < s.len;
        if (d->csv ? in_quotes && c == escape && has_next &&
                         (s.bytes[at + 1] == quote || s.bytes[at + 1] == escape)
                   : c == '\\' && has_next)
            at++;
        else if (d->csv && c == quote)
            in_quotes = !in_quotes;
        else if (!in_quotes && (c == '\n' || c == '\r'))
            break;
        else
            field_count += !in_quotes && c == delimiter;
    }
    return (line){{s.bytes, at}, at + line_end_len(span_after(s, at)), field_count};
}

line first_physical_line(const dialect *d, span s) {
    span content = {s.bytes, 0};
    while (content.len < s.len && s.bytes[content.len] != '\n' && s.bytes[content.len] != '\r')
        content.len++;
    return (line){content, content.len + line_end_len(span_after(s, content.len)),
                  span_count(content, delimiter_of(d)) + 1};
}

size_t count_line_ends(span s) {
    size_t count = 0;
    for (size_t i = 0; i < s.len; i++)
        count += s.bytes[i] == '\r' || (s.bytes[i] == '\n' && (i == 0 || s.bytes[i - 1] != '\r'));
    return count;
}

/* The length of s without the spaces and empty quotes that end it. */
static size_t before_emptiness(const dialect *d, span s) {
    size_t len = s.len;
    while (len && s.bytes[len - 1] == ' ' && delimiter_of(d) != ' ')
        len--;
    if (d->csv && len >= 2 && s.bytes[len - 1] == quote_of(d) && s.bytes[len - 2] == quote_of(d))
        len -= 2;
    return len;
}

/* Strips up to `most` empty fields from the end of the row, and counts them. */
static size_t strip_empty_tail(const dialect *d, span *content, size_t most) {
    for (size_t count = 0;; count++) {
        const size_t len = before_emptiness(d, *content);
        if (count == most || len == 0 || content->bytes[len - 1] != delimiter_of(d))
            return count;
        size_t backslashes = 0;
        while (!d->csv && backslashes + 1 < len && content->bytes[len - 2 - backslashes] == '\\')
            backslashes++;
        if (backslashes % 2)
            return count;
        content->len = len - 1;
    }
}

size_t count_empty_tail(const dialect *d, span content) {
    return strip_empty_tail(d, &content, SIZE_MAX);
}

span without_empty_tail(const dialect *d, span content, size_t count) {
    strip_empty_tail(d, &content, count);
    return content;
}

bool is_bare(const dialect *d, span content) {
    strip_empty_tail(d, &content, SIZE_MAX);
    return before_emptiness(d, span_trim(content)) == 0;
}

bool is_comment_line(span content) {
    static const char *const marks[] = {"#", "//", "-- ", "%", "```"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(content, marks[i]))
            return true;
    return false;
}

/* ---- Fields ---- */

splitter splitter_open(const dialect *d, size_t width, uint64_t flags) {
    pgint_type *types = allocate(width, sizeof *types);
    for (size_t i = 0; i < width; i++)
        types[i] = PGINT_BYTES;
    const pgint_options options = {.column_count = width,
                                   .types = types,
                                   .max_row_bytes = 1 << 30,
                                   .batch_bytes = 1,
                                   .flags = flags};
    const splitter s = {open_reader(d, options), width, allocate(width, sizeof(pgint_field))};
    free(types);
    return s;
}

row_fields split_row(splitter *s, span content) {
    const pgint_batch *batch;
    size_t used;
    if (content.len == 0)
        content = span_of("\n");
    pgint_reader_reset(s->reader, NULL);
    const pgint_status status =
        pgint_reader_read(s->reader, content.bytes, content.len, true, &used, &batch);
    if (status == PGINT_ERR_MEMORY)
        out_of_memory();
    if (status != PGINT_OK) {
        const pgint_error *error = pgint_reader_error(s->reader);
        return error ? (row_fields){error->fields, error->fields_found, error} : (row_fields){0};
    }
    for (size_t i = 0; i < s->width; i++) {
        const span value = bytes_of(batch->columns[i], 0, 1);
        s->fields[i] = (pgint_field){value.bytes, value.len, kind_at(batch->columns[i], 0)};
    }
    return (row_fields){s->fields, s->width, NULL};
}

void splitter_close(splitter *s) {
    pgint_reader_free(s->reader);
    free(s->fields);
}
