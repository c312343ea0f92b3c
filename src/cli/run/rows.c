#include "rows.h"

#include "batch.h"
#include "mend.h"
#include "size.h"
#include "weigh.h"

#include <stdlib.h>

/* Starting the reader again costs about as much as mending this many rows. */
enum { CALM_ROWS = 128 };

static span rows_of(const piece *part) {
    return (span){text_span(&part->bytes).bytes, part->len};
}

/* ---- Rows ---- */

/* Reads from `at` to the end of the data or the piece, or to an error, which it returns. */
static const pgint_error *feed(worker *w, pgint_reader *reader, size_t at) {
    tally *t = &w->harvest->tally;
    span rest = span_after(rows_of(w->piece), at);
    pgint_position position = w->piece->start;
    position.offset += at;
    position.lines = t->lines;
    pgint_reader_reset(reader, &position);
    pgint_status status;
    bool last = false;
    do {
        const pgint_batch *batch;
        size_t used;
        status = pgint_reader_read(reader, rest.bytes, rest.len, last, &used, &batch);
        rest = span_after(rest, used);
        if (batch)
            take_batch(w, batch);
        last |= status == PGINT_MORE;
    } while (status == PGINT_OK || status == PGINT_MORE);
    if (status == PGINT_ERR_MEMORY)
        out_of_memory();

    position = pgint_reader_position(reader);
    t->lines = position.lines;
    t->copy_lines = position.copy_lines;
    if (status == PGINT_END && !last) {
        t->end = DATA_HAS_END_MARKER;
        t->end_offset = position.offset;
    }
    return pgint_reader_error(reader);
}

static pgint_reader *reader_for_piece(const worker *w) {
    const bool is_plain = w->integer_reader && w->piece->start.offset >= w->plan->rows_offset &&
                          !may_hold_code(w->plan, rows_of(w->piece));
    return is_plain ? w->integer_reader : w->reader;
}

static void read_as_copy(worker *w) {
    pgint_reader *reader = reader_for_piece(w);
    const pgint_error *error = feed(w, reader, 0);
    w->is_all_integers = !error && reader == w->integer_reader;
    if (error) {
        w->harvest->tally.end = DATA_IS_UNREADABLE;
        w->harvest->tally.end_offset = error->row.offset;
        count_bad_row(w, finding_of(error), error);
    }
}

/* The reader takes rows until it refuses one. Then they are mended until they are calm again. */
static void read_and_mend(worker *w) {
    tally *t = &w->harvest->tally;
    const span rows = rows_of(w->piece);
    pgint_reader *reader = reader_for_piece(w);
    for (size_t at = 0; at < rows.len && t->end == DATA_GOES_ON;) {
        if (!w->piece->is_wild) {
            const pgint_error *error = feed(w, reader, at);
            w->is_all_integers = !error && at == 0 && reader == w->integer_reader;
            if (!error)
                return;
            at = w->lines_counted_to = offset_in_piece(w, error->row.offset);
            t->lines = error->row.line - 1;
        }
        for (size_t calm = 0; calm < CALM_ROWS && at < rows.len && t->end == DATA_GOES_ON;)
            calm = mend_row(w, &at) ? calm + 1 : 0;
        count_lines_to(w, min_size(at, rows.len));
    }
}

/* As a reader would, so that no sign beyond it counts however the input is cut. */
static void stop_at_long_row(worker *w) {
    const plan *p = w->plan;
    tally *t = &w->harvest->tally;
    const span all = text_span(&w->piece->bytes);
    for (size_t at = 0; at < w->piece->len && all.len - at > p->settings->max_row_bytes;) {
        const line row = first_line(&p->copy, true, span_after(all, at));
        if (row.reach > p->settings->max_row_bytes) {
            t->end = DATA_IS_UNREADABLE;
            t->end_offset = w->piece->start.offset + at;
            if (row.quoting == NEVER_CLOSED || row.quoting == BROKEN)
                note_sign(&t->signs, SIGN_FALSE_QUOTE,
                          1 + count_lines((span){all.bytes, at}, p->line_end));
            return;
        }
        at += row.len;
    }
}

static void pass_rows(worker *w) {
    tally *t = &w->harvest->tally;
    const span rows = rows_of(w->piece);
    t->lines = count_lines(rows, w->plan->line_end);
    if (is_csv(&w->plan->copy))
        stop_at_long_row(w);
    if (is_csv(&w->plan->copy) || !span_holds(rows, '\\'))
        return;
    const char *end = rows.bytes + rows.len;
    for (const char *at = rows.bytes; (at = memmem(at, (size_t)(end - at), "\\.", 2)); at++)
        if ((at == rows.bytes || is_line_end(at[-1])) && (at + 2 == end || is_line_end(at[2]))) {
            t->end = DATA_HAS_END_MARKER;
            t->end_offset = w->piece->start.offset + (size_t)(at + 2 - rows.bytes);
            return;
        }
}

/* ---- What else a piece shows ---- */

static void keep_last_row(const plan *p, span rows, line_start *last) {
    while (rows.len) {
        size_t from = rows.len;
        while (from && !is_line_end(rows.bytes[from - 1]))
            from--;
        const span content = span_after(rows, from);
        rows.len = from - (from > 0);
        const span start = {content.bytes, min_size(content.len, sizeof last->bytes)};
        if (!first_physical_line(&p->copy, start).is_bare && !is_noise(p, content) &&
            !span_is(content, "\\.")) {
            memcpy(last->bytes, start.bytes, last->len = start.len);
            return;
        }
    }
}

/* Then there is no sign to look for. */
static bool has_only_integers(const worker *w, const tally *t) {
    bool has_only = w->is_all_integers && t->bad_rows == 0 && t->end == DATA_GOES_ON;
    for (size_t i = 0; has_only && i < w->plan->column_count; i++)
        has_only = t->evidence[i].counts[SHAPE_INTEGER] == t->rows;
    return has_only;
}

void read_piece(worker *w, const piece *part, bool seeks_signs, uint64_t findings_wanted,
                harvest *h) {
    const plan *p = w->plan;
    tally *t = &h->tally;
    w->piece = part;
    w->harvest = h;
    w->is_all_integers = false;
    w->findings_wanted = findings_wanted;
    w->lines_counted_to = w->valid_to = w->rejected_to = w->original_rejected_to = 0;

    t->has_unread_piece = part->is_wild && !p->settings->repairs;
    if (w->use == ROWS_ARE_PASSED || t->has_unread_piece)
        pass_rows(w);
    else if (p->settings->repairs)
        read_and_mend(w);
    else
        read_as_copy(w);
    if (w->use == ROWS_ARE_WRITTEN && may_be_too_big(p))
        t->big_rows = count_big_rows(p, text_span(&h->rows));

    span rows = rows_of(part);
    if (t->end != DATA_GOES_ON)
        rows.len = offset_in_piece(w, t->end_offset);
    const size_t above = p->rows_offset > part->start.offset
                             ? min_size(offset_in_piece(w, p->rows_offset), rows.len)
                             : 0;
    keep_last_row(p, span_after(rows, above), &t->last_row);
    if (seeks_signs && !has_only_integers(w, t)) {
        sign_search search = sign_search_for(p);
        search.lookahead = part->bytes.len - rows.len;
        signs found = {{0}};
        find_signs(&search, span_after(rows, above), &found);
        signs_merge(&t->signs, &found, count_lines((span){rows.bytes, above}, p->line_end));
    }
}

/* ---- The header ---- */

/* Apart from the rows, so that a check can go on after a header that does not match. */
bool match_header(const plan *p, text *findings) {
    pgint_type *types = allocate(p->column_count, sizeof *types);
    pgint_options options = p->copy;
    options.column_count = p->column_count;
    options.types = types;
    options.names = p->names;
    options.max_row_bytes = p->settings->max_row_bytes;
    pgint_reader *reader = open_reader(options, PGINT_HEADER_MATCH);
    const pgint_batch *batch;
    size_t used;
    pgint_reader_read(reader, p->header.bytes, p->header.len, true, &used, &batch);
    const pgint_error *error = pgint_reader_error(reader);
    /* Without repairs, a fault in the row's end or bytes is met again with the rows. */
    const bool fails =
        error && (p->settings->repairs || error->fields || error->cause == PGINT_CAUSE_OPEN_QUOTE ||
                  error->cause == PGINT_CAUSE_BAD_ESCAPED_BYTES);
    if (fails) {
        finding why = finding_of(error);
        why.row.offset += p->header_offset;
        why.row.line += p->settings->repairs ? p->lines_above_table : 0;
        record_finding(findings, p, why, error);
    }
    pgint_reader_free(reader);
    free(types);
    return !fails;
}
