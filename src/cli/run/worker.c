#include "worker.h"

#include "size.h"

#include <stdlib.h>

enum { BATCH_BYTES = 128 << 10 };

static pgint_reader *open_row_reader(const plan *p, const pgint_type *types, bool keeps_rows) {
    pgint_options options = p->copy;
    options.column_count = p->column_count + p->padding;
    options.types = types;
    options.names = p->padding ? NULL : p->names;
    options.max_row_bytes = p->settings->max_row_bytes;
    options.batch_bytes = BATCH_BYTES;
    const uint64_t as_copy = PGINT_REJECT_MALFORMED | (p->has_header ? PGINT_HEADER : 0);
    return open_reader(options,
                       (p->settings->repairs ? 0 : as_copy) | (keeps_rows ? PGINT_KEEP_ROWS : 0));
}

/* Whether a row that the reader accepts may yet be declined. */
static bool needs_rows(const worker *w) {
    const plan *p = w->plan;
    bool needs = p->infers || p->padding || w->checks_size;
    for (size_t i = 0; i < p->column_count; i++)
        needs |= is_checked_apart(p, i) || (p->settings->repairs && w->delivered[i] == PGINT_BYTES);
    return needs;
}

static pgint_reader *open_integer_reader(const plan *p) {
    bool are_integers =
        p->infers && !p->padding && strchr(USUAL_DELIMITERS, delimiter_of(&p->copy));
    for (size_t i = 0; i < p->column_count; i++)
        are_integers &= p->columns[i].usual == INTEGER_SHAPES && p->columns[i].is_plain;
    if (!are_integers)
        return NULL;
    pgint_type *types = allocate(p->column_count, sizeof *types);
    for (size_t i = 0; i < p->column_count; i++)
        types[i] = PGINT_I64;
    pgint_reader *reader = open_row_reader(p, types, false);
    free(types);
    return reader;
}

worker worker_open(const plan *p, row_use use) {
    worker w = {.plan = p,
                .use = use,
                .stored = reader_types(p),
                .delivered = reader_types(p),
                .checks_size = !p->settings->cleans && !p->infers && may_be_too_big(p)};
    for (size_t i = 0; i < p->column_count; i++)
        w.delivered[i] &= ~(pgint_type)PGINT_FORCE_NOT_NULL;
    w.reader = open_row_reader(p, w.stored, needs_rows(&w));
    w.integer_reader = open_integer_reader(p);
    pgint_options any_length = p->copy;
    any_length.max_row_bytes = 1 << 30;
    w.judge = open_reader(any_length, 0);
    w.splitter = splitter_open(&p->copy, reads_loosely(p), p->column_count, w.stored);
    return w;
}

void worker_close(worker *w) {
    free(w->stored);
    free(w->delivered);
    pgint_reader_free(w->reader);
    pgint_reader_free(w->integer_reader);
    pgint_reader_free(w->judge);
    splitter_close(&w->splitter);
    text_free(&w->statuses);
    text_free(&w->declined);
    text_free(&w->numbers);
    *w = (worker){0};
}

/* Rows must be asked for in their order. */
static span original_of(worker *w, const pgint_row *row) {
    const span bytes = {row->bytes, row->len};
    if (w->piece->original.len == 0)
        return bytes;
    const size_t at = offset_in_piece(w, row->offset);
    const span passed = {w->piece->bytes.bytes + w->rejected_to, at - w->rejected_to};
    span original = span_after(text_span(&w->piece->original), w->original_rejected_to);
    w->rejected_to = at;
    w->original_rejected_to += original_len(original, passed);
    original = span_after(text_span(&w->piece->original), w->original_rejected_to);
    if (at + row->len < w->piece->len)
        original.len = original_len(original, bytes);
    return original;
}

void count_bad_row(worker *w, finding f, const pgint_error *error) {
    harvest *h = w->harvest;
    const bool is_fatal = h->tally.end == DATA_IS_UNREADABLE;
    if (h->tally.bad_rows++ < w->findings_wanted || is_fatal)
        record_finding(&h->findings, w->plan, f, error);
    if (w->use != ROWS_ARE_WRITTEN)
        return;
    text_add(&h->marks, &(bad_row_mark){h->rows.len, f.row.line}, sizeof(bad_row_mark));
    if (w->plan->settings->rejects && !is_fatal) {
        const span original = original_of(w, &f.row);
        text_add(&h->rejects, original.bytes, original.len);
    }
}
