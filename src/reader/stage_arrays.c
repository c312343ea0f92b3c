/* Stages arrays and vectors, for both the fast path and the plain path. */
#include "../typed/array.h"
#include "typed.h"

static const target *target_of_column(const pgint_reader *r, size_t column) {
    return &r->format.typed->columns[column].converter.to;
}

/* Returns false for lack of memory. */
static bool stage_array_block(pgint_reader *r, size_t column, array_block *rows, uint64_t *failed) {
    const target *to = target_of_column(r, column);
    column_store *c = &r->batch.columns[column];
    int32_t *offsets = staged_offsets(&r->batch, c);
    size_t bytes = 0;
    for (size_t row = 0; row < rows->count; row++)
        bytes += rows->texts[row].at ? bytes_left(&rows->texts[row]) : 0;

    const size_t size = value_size(to->element);
    const size_t capacity = (size_t)offsets[0] + most_elements(to, rows->count, bytes);
    if (capacity > SIZE_MAX / size || !buffer_reserve(&c->values, capacity * size) ||
        !buffer_reserve(&c->element_valid, capacity / 8 + 1))
        return false;
    pgint_elements out = {c->values.data, c->element_valid.data, capacity, (size_t)offsets[0]};
    *failed |= pgint_convert_arrays(&r->format.typed->loops, to, rows, offsets + 1, &out);
    return true;
}

static lexer text_of_field(const pgint_field *field) {
    return field->kind == PGINT_FIELD_VALUE ? (lexer){field->text, field->text + field->len}
                                            : (lexer){NULL, NULL};
}

/* ---- The fast path ---- */

/* In CSV an array is in quotes, for its commas. If it has no others, it needs no decoding. */
static extent without_quotes(const window *w, const field_run *run, extent e) {
    const bool is_quoted = run->quote && e.len >= 2 && w->text[e.begin] == run->quote &&
                           w->text[e.begin + e.len - 1] == run->quote;
    return is_quoted ? (extent){e.begin + 1, e.len - 2} : e;
}

bool pgint_stage_arrays(const window *w, const field_run *run, size_t column, uint64_t *failed) {
    const format *f = &w->reader->format;
    array_block rows;
    rows.count = run->count;
    for (size_t row = 0; row < run->count; row++) {
        const extent whole = field_at(run, row), inner = without_quotes(w, run, whole);
        pgint_field field = {w->text + inner.begin, inner.len, PGINT_FIELD_VALUE};
        if (has_marks(w, inner) || is_any_marker(f, column, field.text, field.len)) {
            /* Each field is decoded to its own place, since all are converted together. */
            char *to = (char *)w->reader->decoded.data + whole.begin;
            *failed |= (uint64_t)!decode_and_stage_kind(w, column, row, whole, to, &field) << row;
        }
        rows.texts[row] = *failed >> row & 1 ? (lexer){NULL, NULL} : text_of_field(&field);
    }
    return stage_array_block(w->reader, column, &rows, failed);
}

/* ---- The plain path ---- */

bool pgint_judge_array(pgint_reader *r, size_t column, bool staging, fault *why) {
    const target *to = target_of_column(r, column);
    array_block one;
    one.count = 1;
    one.texts[0] = text_of_field(&r->fields[column]);
    uint64_t unused = 0;
    if (!staging)
        pgint_convert_arrays(&r->format.typed->loops, to, &one, &(int32_t){0},
                             &(pgint_elements){.capacity = INT32_MAX});
    else if (!stage_array_block(r, column, &one, &unused))
        one.status[0] = PGINT_ERR_MEMORY;
    why->status = (pgint_status)one.status[0];
    return why->status == PGINT_OK;
}
