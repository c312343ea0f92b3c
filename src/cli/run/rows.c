#include "rows.h"

#include "writer.h"

#include <stdlib.h>

enum { BATCH_BYTES = 128 << 10 };

/* ---- Readers ---- */

static pgint_reader *open_row_reader(const plan *p, bool integers_as_text) {
    const size_t width = p->column_count + p->padding;
    pgint_type *types = allocate(width, sizeof *types);
    for (size_t i = 0; i < width; i++) {
        const pgint_type type = i < p->column_count ? p->types[i] : PGINT_BYTES;
        if (integers_as_text)
            types[i] = is_integer_type(type) ? PGINT_BYTES : PGINT_SKIP;
        else
            types[i] =
                type | (type == PGINT_BYTES && p->null_spares_text ? PGINT_FORCE_NOT_NULL : 0);
    }
    pgint_options options = p->copy;
    options.column_count = width;
    options.types = types;
    options.names = p->padding ? NULL : p->names;
    options.max_row_bytes = p->settings->max_row_bytes;
    options.batch_bytes = BATCH_BYTES;
    pgint_reader *reader =
        open_reader(options, PGINT_REJECT_MALFORMED |
                                 (p->has_header && !p->settings->repairs ? PGINT_HEADER : 0) |
                                 (p->padding && !integers_as_text ? PGINT_KEEP_ROWS : 0));
    free(types);
    return reader;
}

row_reader row_reader_open(const plan *p, bool writes) {
    row_reader r = {.plan = p, .writes = writes, .reader = open_row_reader(p, false)};
    if (p->infers)
        r.text_reader = open_row_reader(p, true);
    pgint_options any_length = p->copy;
    any_length.max_row_bytes = 1 << 30;
    r.judge = open_reader(any_length, 0);
    r.splitter = (splitter){.options = &p->copy, .width = p->column_count};
    return r;
}

void row_reader_close(row_reader *r) {
    pgint_reader_free(r->reader);
    pgint_reader_free(r->text_reader);
    pgint_reader_free(r->judge);
    splitter_close(&r->splitter);
}

/* Returns how the data ended, and sets *at_marker if that was before the piece did. */
static pgint_status feed(row_reader *r, pgint_reader *reader,
                         void (*take)(row_reader *, const pgint_batch *), bool *at_marker) {
    span rest = text_span(&r->piece->bytes);
    pgint_reader_reset(reader, &r->piece->start);
    pgint_status status;
    bool last = false;
    do {
        const pgint_batch *batch;
        size_t used;
        status = pgint_reader_read(reader, rest.bytes, rest.len, last, &used, &batch);
        rest = span_after(rest, used);
        if (batch)
            take(r, batch);
        last |= status == PGINT_MORE;
    } while (status == PGINT_OK || status == PGINT_MORE);
    if (status == PGINT_ERR_MEMORY)
        out_of_memory();
    *at_marker = status == PGINT_END && !last;
    return status;
}

/* ---- Accepted rows ---- */

/* Only an empty NULL marker lets the reader accept a row of bare delimiters as NULLs. */
static bool may_have_bare_row(const plan *p, const pgint_batch *batch) {
    const char *null_marker = p->copy.null_marker;
    bool possible = p->column_count > 1 && (null_marker ? !null_marker[0] : is_csv(&p->copy));
    for (size_t i = 0; possible && i < p->column_count; i++)
        possible = batch->columns[i]->valid != NULL;
    return possible;
}

static bool is_bare_at(const plan *p, const pgint_batch *batch, size_t row) {
    for (size_t i = 0; i < p->column_count; i++)
        if (kind_at(batch->columns[i], row) != PGINT_FIELD_NULL)
            return false;
    return true;
}

static bool has_clean_padding(const plan *p, const pgint_batch *batch, size_t row) {
    const char *null_marker = p->copy.null_marker;
    const bool null_is_empty = null_marker ? !null_marker[0] : is_csv(&p->copy);
    for (size_t i = p->column_count; i < p->column_count + p->padding; i++)
        if (kind_at(batch->columns[i], row) !=
                (null_is_empty ? PGINT_FIELD_NULL : PGINT_FIELD_VALUE) ||
            bytes_of(batch->columns[i], row, row + 1).len)
            return false;
    return true;
}

static void write_run(row_reader *r, const pgint_batch *batch, size_t from, size_t to) {
    const plan *p = r->plan;
    harvest *h = r->harvest;
    if (from < to)
        write_rows(&h->rows, batch, p->types, p->column_count, from, to);
    h->tally.rows += to - from;
    h->tally.repairs[REPAIR_TRAILING_DELIMITER] += p->padding ? to - from : 0;
}

static void write_accepted(row_reader *r, const pgint_batch *batch, size_t from, size_t to) {
    const plan *p = r->plan;
    const bool may_be_bare = drops_bare_rows(p) && may_have_bare_row(p, batch);
    for (size_t row = from; (may_be_bare || p->padding) && row < to; row++) {
        const bool is_padded_well = has_clean_padding(p, batch, row);
        if (is_padded_well && !(may_be_bare && is_bare_at(p, batch, row)))
            continue;
        write_run(r, batch, from, row);
        from = row + 1;
        if (is_padded_well)
            r->harvest->tally.repairs[REPAIR_BARE_ROW]++;
        else
            take_line(r, &batch->rows[row]);
    }
    write_run(r, batch, from, to);
}

static void sum_accepted(row_reader *r, const pgint_batch *batch) {
    const plan *p = r->plan;
    tally *t = &r->harvest->tally;
    t->rows += batch->row_count;
    for (size_t i = 0; i < p->column_count; i++)
        summary_add_column(&t->summaries[i], batch->columns[i], p->types[i], batch->row_count);
    const bool may_be_bare = may_have_bare_row(p, batch);
    for (size_t row = 0; may_be_bare && row < batch->row_count; row++)
        t->bare_rows += is_bare_at(p, batch, row);
}

/* ---- Batches ---- */

static void take_reject(row_reader *r, const pgint_error *error) {
    const plan *p = r->plan;
    if (p->settings->repairs) {
        repair_row(r, error);
        return;
    }
    if (p->infers && error->fields_found == p->column_count && error->row.offset >= p->rows_offset)
        weigh_fields(r, error->fields);
    count_bad_row(r, finding_of(error), error);
}

static void take_batch(row_reader *r, const pgint_batch *batch) {
    const tally *t = &r->harvest->tally;
    if (!r->writes && t->end == DATA_GOES_ON)
        sum_accepted(r, batch);
    for (size_t i = 0, from = 0; i <= batch->reject_count && t->end == DATA_GOES_ON; i++) {
        const pgint_error *reject = i < batch->reject_count ? batch->rejects[i] : NULL;
        const size_t to = reject ? reject->rows_before : batch->row_count;
        if (r->writes && from < to)
            write_accepted(r, batch, from, to);
        from = to;
        if (reject)
            take_reject(r, reject);
    }
}

/* The reader has made 7 of 007. Its spelling shows that it is no number. */
static void look_for_codes(row_reader *r, const pgint_batch *batch) {
    const plan *p = r->plan;
    for (size_t i = 0; i < p->column_count; i++) {
        evidence *e = &r->harvest->tally.evidence[i];
        for (size_t row = 0; batch->columns[i] && !e->has_code && row < batch->row_count; row++) {
            const span value = bytes_of(batch->columns[i], row, row + 1);
            if (value.len > 1 && value.bytes[0] <= '0')
                e->has_code = read_number(value, p->marks).is_code;
        }
    }
}

void read_piece(row_reader *r, const piece *part, uint64_t findings_wanted, harvest *h) {
    tally *t = &h->tally;
    r->piece = part;
    r->harvest = h;
    r->findings_wanted = findings_wanted;

    bool at_marker;
    const pgint_status status = feed(r, r->reader, take_batch, &at_marker);
    const pgint_position end = pgint_reader_position(r->reader);
    t->lines = end.lines;
    t->copy_lines = end.copy_lines;
    if (t->end == DATA_GOES_ON && at_marker) {
        t->end = DATA_HAS_END_MARKER;
        t->end_offset = end.offset;
    } else if (t->end == DATA_GOES_ON && status != PGINT_END) {
        t->end = DATA_IS_UNREADABLE;
        const pgint_error *error = pgint_reader_error(r->reader);
        count_bad_row(r, finding_of(error), error);
    }
    if (r->text_reader && may_hold_code(text_span(&part->bytes)))
        feed(r, r->text_reader, look_for_codes, &at_marker);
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
        why.row.line += p->lines_above_header;
        record_finding(findings, p, why, error);
    }
    pgint_reader_free(reader);
    free(types);
    return !fails;
}
