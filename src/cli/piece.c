#include "piece.h"

cutter cutter_open(const layout *l, source *in) {
    const pgint_options options = {.column_count = 1,
                                   .types = &(pgint_type){PGINT_SKIP},
                                   .max_row_bytes = l->settings->max_row_bytes,
                                   .flags = PGINT_CHECK_UTF8};
    const uint64_t offset = l->settings->repairs ? l->rows_offset : 0;
    source_skip(in, offset);
    return (cutter){.layout = l,
                    .source = in,
                    .reader = open_reader(&l->dialect, options),
                    .position = {.offset = offset}};
}

void cutter_close(cutter *c) {
    pgint_reader_free(c->reader);
    text_free(&c->rest);
}

void cutter_begin(cutter *c, piece *p) {
    p->start = c->position;
    p->byte_before = c->last_byte;
    p->bytes.len = 0;
    text_add(&p->bytes, c->rest.bytes, c->rest.len);
    text_free(&c->rest);
}

/*
 * Cutting is the serial part, and pgint_reader_split looks at every byte to count lines. Pieces
 * count their own, so it is enough to find an LF that surely ends a row: one outside quotes, after
 * no backslash, and after no bad character whose error would list the bytes beyond it. 0 if none.
 */
static size_t find_quick_cut(const dialect *d, span s) {
    const char quote = quote_of(d);
    const bool has_quotes = d->csv && span_holds(s, quote);
    if (has_quotes && (escape_of(d) != quote || quote == '\n' || quote == '\r'))
        return 0;
    bool in_quotes = has_quotes && span_count(s, quote) % 2;
    for (size_t at = s.len; at-- > 2;) {
        const uint8_t *here = (const uint8_t *)s.bytes + at;
        if (*here == '\n' && !in_quotes && here[-1] != '\\' && here[-1] < 0xE0 && here[-2] < 0xF0)
            return at + 1;
        in_quotes ^= has_quotes && s.bytes[at] == quote;
    }
    return 0;
}

static size_t find_cut(cutter *c, span s) {
    /* The first row settles the style of line ends, which only the reader can record. */
    size_t len = c->has_cut && span_holds(s, '\n') ? find_quick_cut(&c->layout->dialect, s) : 0;
    if (len)
        return len;
    pgint_position after = c->position;
    const pgint_status status = pgint_reader_split(c->reader, s.bytes, s.len, &after, &len);
    c->position.state = after.state;
    c->has_cut |= status == PGINT_OK;
    c->is_done = status != PGINT_OK && status != PGINT_MORE;
    return c->is_done ? s.len : len;
}

bool cutter_extend(cutter *c, piece *p, size_t more) {
    c->is_done = !source_read(c->source, &p->bytes, more);
    const size_t len = c->is_done ? p->bytes.len : find_cut(c, text_span(&p->bytes));
    if (len == 0)
        return c->is_done;
    text_add(&c->rest, p->bytes.bytes + len, p->bytes.len - len);
    p->bytes.len = len;
    c->position.offset += len;
    c->last_byte = p->bytes.bytes[len - 1];
    return true;
}
