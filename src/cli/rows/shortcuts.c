#include "shortcuts.h"

#include "../base/tuning.h"

pgint_reader *open_quote_checker(const dialect *d) {
    pgint_options options = d->copy;
    options.max_row_bytes = 1 << 20; /* It would keep a copy of a longer row. */
    options.reject_limit = 32;       /* It is slow to refuse a row, so give up early. */
    return is_csv(&options) ? open_reader(options, d->width + d->padding,
                                          PGINT_STRICT_QUOTES | PGINT_REJECT_MALFORMED)
                            : NULL;
}

/* A wrong count of fields does not matter here. Any other fault may hide a stray quote. */
static bool count_rows(const pgint_batch *batch, uint64_t *rows) {
    for (size_t i = 0; batch && i < batch->reject_count; i++)
        if (batch->rejects[i]->cause != PGINT_CAUSE_EXTRA_DATA &&
            batch->rejects[i]->cause != PGINT_CAUSE_MISSING_DATA)
            return false;
    *rows += batch ? batch->row_count + batch->reject_count : 0;
    return true;
}

/* Where quotes stand only at both ends of fields, COPY and the loose tokeniser agree. */
static plain_rows find_well_quoted_rows(const dialect *d, pgint_reader *checker, span s,
                                        bool is_last) {
    const pgint_position start = position_after(d->line_end);
    pgint_reader_reset(checker, &start);
    const char *first = s.bytes;
    uint64_t rows = 0;
    pgint_status status;
    const pgint_batch *batch;
    for (size_t used;
         (status = pgint_reader_read(checker, s.bytes, s.len, is_last, &used, &batch)) == PGINT_OK;
         s = span_after(s, used))
        if (!count_rows(batch, &rows))
            return (plain_rows){0};
    if ((status != PGINT_MORE && status != PGINT_END) ||
        !count_rows(pgint_reader_flush(checker), &rows))
        return (plain_rows){0};
    const pgint_position end = pgint_reader_position(checker);
    const bool has_line_end = end.offset && first[end.offset - 1] == '\n';
    return (plain_rows){(size_t)end.offset, end.lines + !has_line_end == rows};
}

plain_rows find_plain_rows(const dialect *d, pgint_reader *quote_checker, span s, bool is_last) {
    if (!uses_shortcuts || ends_in_cr(d))
        return (plain_rows){0};
    if (quote_checker && span_holds(s, quote_of(&d->copy)))
        return find_well_quoted_rows(d, quote_checker, s, is_last);
    const size_t end_len = strlen(d->line_end);
    while (s.len > end_len && !span_is(span_after(s, s.len - end_len), d->line_end))
        s.len--;
    const bool may_be_escaped =
        s.len <= end_len || (!quote_checker && s.bytes[s.len - end_len - 1] == '\\');
    return (plain_rows){may_be_escaped ? 0 : s.len, false};
}

static size_t find_byte(span s, size_t from, char c) {
    const char *found = memchr(s.bytes + from, c, s.len - from);
    return found ? (size_t)(found - s.bytes) : s.len;
}

static void exclude(bool *ordinary, const char *bytes) {
    for (; *bytes; bytes++)
        ordinary[(uint8_t)*bytes] = false;
}

void line_finder_start(line_finder *f, const dialect *d, span piece, bool rows_are_lines) {
    const pgint_options *o = &d->copy;
    const bool skips_quotes = rows_are_lines || !is_csv(o);
    *f = (line_finder){d,
                       piece,
                       find_byte(piece, 0, '\n'),
                       find_byte(piece, 0, '\r'),
                       skips_quotes ? piece.len : find_byte(piece, 0, quote_of(o)),
                       {0},
                       {0}};
    /* A row that starts and ends with any other byte is neither blank nor noise. */
    memset(f->starts_ordinary, true, sizeof f->starts_ordinary);
    memset(f->ends_ordinary, true, sizeof f->ends_ordinary);
    const char blanks[] = {' ', '\t', '\v', '\f', delimiter_of(o), quote_of(o), '\0'};
    exclude(f->starts_ordinary, blanks);
    exclude(f->starts_ordinary, CTRL_Z "\xEF=:+|`\\#/");
    exclude(f->ends_ordinary, blanks);
    exclude(f->ends_ordinary, CTRL_Z "\\-=:+|).dt");
    const size_t first =
        d->header.len ? strspn(d->header.bytes, (char[]){' ', quote_of(o), '\0'}) : 0;
    if (first < d->header.len)
        f->starts_ordinary[(uint8_t)d->header.bytes[first]] = false;
}

/* Takes a closer look at a row that starts or ends with a byte that may mean something. */
static bool is_ordinary(const dialect *d, span *content) {
    const char delimiter = delimiter_of(&d->copy), quote = quote_of(&d->copy);
    const char first = content->bytes[0];
    size_t blanks = 0;
    for (char c; blanks < content->len &&
                 (is_space(c = content->bytes[blanks]) || c == delimiter || c == quote);)
        blanks++;
    if (blanks == content->len || first == CTRL_Z[0] || starts_with(*content, UTF8_BOM) ||
        ends_with(*content, CTRL_Z[0]) || ends_with(*content, '\\') || span_is(*content, "\\.") ||
        noise_of(d, *content))
        return false;
    if (!d->padding && d->last_is_often_empty)
        return true;
    content->len -= d->padding == 1 && ends_with(*content, delimiter);
    span s = *content;
    while (ends_with(s, ' '))
        s.len--;
    const bool has_empty_quotes = s.len > 1 && ends_with(s, quote) && s.bytes[s.len - 2] == quote;
    return !has_empty_quotes && !ends_with(s, delimiter) && !ends_with(s, '\\');
}

size_t find_ordinary_row(line_finder *f, size_t at, span *content, span *line_end) {
    const dialect *d = f->dialect;
    if (f->next_lf < at)
        f->next_lf = find_byte(f->piece, at, '\n');
    if (f->next_cr < at)
        f->next_cr = find_byte(f->piece, at, '\r');
    if (f->next_quote < at)
        f->next_quote = find_byte(f->piece, at, quote_of(&d->copy));
    const size_t end = min_size(f->next_lf, f->next_cr);
    const size_t next = end + 1 + (f->next_lf == end + 1 && f->next_lf < f->piece.len);
    *content = (span){f->piece.bytes + at, end - at};
    *line_end = (span){f->piece.bytes + end, next - end};
    const bool ends_oddly =
        next == end + 1 && (d->line_end[1] || (end == f->next_cr) != ends_in_cr(d));
    if (!uses_shortcuts || d->trims_fields || end == at || next > f->piece.len || ends_oddly ||
        f->next_quote < end || next - at > d->copy.max_row_bytes)
        return 0;
    const bool is_plain = f->starts_ordinary[(uint8_t)content->bytes[0]] &&
                          f->ends_ordinary[(uint8_t)content->bytes[content->len - 1]] &&
                          !starts_with(*content, "--");
    return is_plain || is_ordinary(d, content) ? next - at : 0;
}

bool has_only_null_markers(span rows, char delimiter) {
    const char *b = rows.bytes;
    if (!uses_shortcuts || rows.len < 4 || b[rows.len - 1] == '\\' || b[rows.len - 2] == '\\' ||
        (b[0] == '\\' && (b[1] != 'N' || b[2] != delimiter)))
        return false;
    uint8_t other = 0;
    for (size_t i = 1; i + 2 < rows.len; i++)
        other |= (uint8_t)((b[i] == '\\') &
                           ((b[i + 1] != 'N') | ((b[i - 1] != delimiter) & (b[i - 1] != '\n')) |
                            ((b[i + 2] != delimiter) & (b[i + 2] != '\n') & (b[i + 2] != '\r'))));
    return !other;
}
