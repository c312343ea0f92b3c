#include "piece.h"

#include "../detect/noise.h"

enum { MOST_BROKEN_LINES = 8 };

/* ---- Rows as they are meant ---- */

/* In CR where the file's rows end in LF, or the reverse. */
static inline bool ends_oddly(const plan *p, const line *row) {
    const char *end = row->content.bytes + row->content.len;
    return row->len == row->content.len + 1 && *end == (ends_in_cr(p) ? '\n' : '\r');
}

/* Whether the lines up to the next usual line end are one row. Sets *row to it if so. */
static bool join_broken_row(const plan *p, bool loosely, span rest, line *row) {
    const size_t wanted = p->column_count + p->padding - 1;
    size_t filled = 0, delimiters = 0, len = 0;
    for (size_t lines = 0; lines < MOST_BROKEN_LINES && delimiters <= wanted; lines++) {
        const line next = lines ? first_line(&p->copy, loosely, span_after(rest, len)) : *row;
        filled += span_trim(next.content).len && !span_is(next.content, "\\.");
        delimiters += next.field_count - 1;
        row->reach = max_size(row->reach, len + next.reach);
        if (!ends_oddly(p, &next)) {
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

static meant_row first_odd_row(const plan *p, bool loosely, span rest) {
    span s = rest;
    while (drops_noise(p) && (take_prefix(&s, UTF8_BOM) || take_prefix(&s, (char[]){CTRL_Z, '\0'})))
        ;
    meant_row row = {first_line(&p->copy, loosely, s), rest.len - s.len, false};
    row.is_broken = p->column_count > 1 && ends_oddly(p, &row.line) &&
                    join_broken_row(p, loosely, s, &row.line);
    row.line.len += row.joint;
    row.line.reach += row.joint;
    return row;
}

row_fields first_meant_row(const plan *p, splitter *s, span rest, meant_row *row) {
    if (rest.len && rest.bytes[0] != UTF8_BOM[0] && rest.bytes[0] != CTRL_Z) {
        const row_fields plain = split_plain_row(s, rest, &row->line);
        row->joint = 0;
        row->is_broken = false;
        if (plain.fields && row->line.len > row->line.content.len && !ends_oddly(p, &row->line))
            return plain;
    }
    *row = first_odd_row(p, s->is_loose, rest);
    return (row_fields){0};
}

/* ---- Cutting ---- */

cutter cutter_open(const plan *p, source *in, bool seeks_signs) {
    pgint_options options = p->copy;
    options.max_row_bytes = p->settings->max_row_bytes;
    pgint_position start = {0};
    if (p->settings->repairs) {
        start = position_after(p->line_end);
        start.offset = p->rows_offset;
        source_skip(in, start.offset);
    }
    return (cutter){.plan = p,
                    .source = in,
                    .seeks_signs = seeks_signs,
                    .splitter = splitter_open(
                        &p->copy, is_csv(&p->copy) && (reads_loosely(p) || seeks_signs), 0, NULL),
                    .reader = open_reader(options, 0),
                    .position = start};
}

void cutter_close(cutter *c) {
    pgint_reader_free(c->reader);
    splitter_close(&c->splitter);
    text_free(&c->rest);
}

void piece_free(piece *part) {
    text_free(&part->bytes);
    text_free(&part->original);
}

void cutter_begin(cutter *c, piece *part) {
    part->start = c->position;
    part->bytes.len = part->original.len = 0;
    text_add(&part->bytes, c->rest.bytes, c->rest.len);
    text_free(&c->rest);
}

static size_t cut_by_hand(cutter *c, span all) {
    size_t len = 0;
    for (;;) {
        meant_row row;
        first_meant_row(c->plan, &c->splitter, span_after(all, len), &row);
        if (len + row.line.reach >= all.len)
            break;
        len += row.line.len;
    }
    c->is_done = len == 0 && all.len > c->plan->settings->max_row_bytes;
    if (len)
        c->position = (pgint_position){.offset = c->position.offset + len,
                                       .state = position_after(c->plan->line_end).state};
    return len;
}

static bool is_wild(const cutter *c, span all, tameness wanted) {
    const plan *p = c->plan;
    /* A reader of CRs would take the first half of a CRLF for the whole. */
    return p->trims_fields ||
           ((p->settings->repairs || c->seeks_signs) && ends_in_cr(p) && span_holds(all, '\n')) ||
           (c->splitter.is_loose && !quotes_are_tame(&p->copy, all, wanted));
}

static size_t find_cut(cutter *c, const piece *part) {
    const span all = text_span(&part->bytes);
    if (part->is_wild && is_wild(c, all, SAME_FIELDS))
        return cut_by_hand(c, all);
    size_t len;
    pgint_position next = c->position;
    const pgint_status status = pgint_reader_cut(c->reader, all.bytes, all.len, &next, &len);
    const bool may_part_crlf =
        len && all.bytes[len - 1] == '\r' && (len == all.len || all.bytes[len] == '\n');
    const bool repairs = c->plan->settings->repairs;
    if ((repairs && status != PGINT_OK) || (may_part_crlf && (repairs || c->seeks_signs)))
        return cut_by_hand(c, all);
    c->position = next;
    c->is_done = status != PGINT_OK && status != PGINT_MORE;
    return len;
}

bool cutter_extend(cutter *c, piece *part, size_t more) {
    const pgint_options *d = &c->plan->copy;
    const size_t seen = part->bytes.len;
    const bool is_last = c->is_done = !source_read(c->source, &part->bytes, more);
    memset(text_reserve(&part->bytes, FIELD_SLACK), 0, FIELD_SLACK);
    const span all = text_span(&part->bytes);
    if (c->awaits_quote && !is_last && all.len <= c->plan->settings->max_row_bytes &&
        !span_holds(span_after(all, seen), quote_of(d)))
        return false;
    part->is_wild = is_wild(c, all, SAME_VALUES);
    const size_t len = is_last ? 0 : find_cut(c, part);
    part->len = c->is_done ? all.len : len;
    c->awaits_quote = part->len == 0 && is_csv(d) && span_count(all, '\n') > MOST_BROKEN_LINES;
    if (part->len == 0)
        return c->is_done;
    text_add(&c->rest, all.bytes + part->len, all.len - part->len);
    if (c->source->keeps_original && c->is_done)
        text_add(&part->original, c->source->original.bytes, c->source->original.len);
    else if (c->source->keeps_original)
        source_take_original(c->source, (span){all.bytes, len}, &part->original);
    return true;
}
