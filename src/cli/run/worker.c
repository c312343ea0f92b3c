#include "worker.h"

#include <stdlib.h>

void worker_close(worker *w) {
    for (size_t i = 0; w->respelled && i < w->table->dialect.width; i++) {
        text_free(&w->respelled[i].bytes);
        text_free(&w->respelled[i].offsets);
        text_free(&w->respelled[i].valid);
    }
    free(w->respelled);
    free(w->columns);
    pgint_reader_free(w->text_reader);
    pgint_reader_free(w->typed_reader);
    text_free(&w->repaired);
    text_free(&w->shifts);
    text_free(&w->statuses);
    text_free(&w->is_bad);
    text_free(&w->scratch);
}

void worker_begin(worker *w, const piece *part, piece_result *result, uint64_t findings_wanted) {
    const size_t width = w->table->dialect.width;
    if (!w->columns) {
        w->columns = allocate(width, sizeof(void *));
        w->respelled = allocate(width, sizeof *w->respelled);
    }
    result_clear(result, width);
    w->piece = part;
    w->result = result;
    w->tally = &result->tally;
    w->findings_wanted = findings_wanted;
    w->rows = (span){text_span(&part->bytes).bytes, part->len};
    w->counted_to = w->rejected_to = w->original_rejected_to = 0;
    w->lines_counted = 0;
    w->too_long.bytes = NULL;
    if (w->repairs_rows)
        repair_rows(w);
}

/* It may be a row of totals, or a note. */
static void keep_last_row(span rows, tally *t) {
    for (size_t end = rows.len, start; end && !t->last_row_len; end = start - (start > 0)) {
        for (start = end; start && !is_line_end(rows.bytes[start - 1]);)
            start--;
        if (!span_is((span){rows.bytes + start, end - start}, "\\."))
            t->last_row_len = min_size(end - start, sizeof t->last_row);
        memcpy(t->last_row, rows.bytes + start, t->last_row_len);
    }
}

void worker_finish(worker *w) {
    if (!w->repairs_rows && w->tally->end != DATA_GOES_ON)
        w->rows.len = (size_t)(w->tally->end_offset - w->piece->start.offset);
    keep_last_row(w->rows, w->tally);
    if (w->too_long.bytes && w->tally->end == DATA_GOES_ON) {
        w->tally->end = DATA_IS_UNREADABLE;
        w->tally->end_offset = w->too_long.offset;
        count_bad_row(w, bad_row(PGINT_CAUSE_ROW_TOO_LONG, &w->too_long), NULL);
    }
}

/* The row in the file's own encoding. Rows must be asked for in their order. */
static span unconverted(worker *w, const pgint_row *row) {
    const span bytes = {row->bytes, row->len};
    if (w->piece->original.len == 0)
        return bytes;
    const size_t at = (size_t)(row->offset - w->piece->start.offset);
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
    piece_result *r = w->result;
    const bool is_fatal = r->tally.end == DATA_IS_UNREADABLE;
    if (r->tally.bad_rows++ < w->findings_wanted || is_fatal)
        record_finding(&r->findings, w->table, f, error);
    if (w->keeps_marks)
        text_add(&r->marks, &(bad_row_mark){f.row.line, r->output.len}, sizeof(bad_row_mark));
    if (w->keeps_rejects && !is_fatal) {
        const span original = unconverted(w, &f.row);
        text_add(&r->rejects, original.bytes, original.len);
    }
}
