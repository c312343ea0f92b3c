/* Stages a block's text columns, and checks its skipped columns. */
#include "decode.h"
#include "stage.h"

enum { COPY_STEP = 32 };

/*
 * If `has_steps`, the input may be read COPY_STEP bytes past the end, so copy in fixed-size steps.
 * `to` always has COPY_STEP bytes to spare.
 */
ALWAYS_INLINE void copy_bytes(char *to, const char *from, size_t len, bool has_steps) {
    if (!has_steps) {
        memcpy(to, from, len);
        return;
    }
    memcpy(to, from, COPY_STEP);
    for (size_t at = COPY_STEP; UNLIKELY(at < len); at += COPY_STEP)
        memcpy(to + at, from + at, COPY_STEP);
}

ALWAYS_INLINE size_t copy_run_by_index(const void *context, const char *raw, size_t len, char *to) {
    const window *w = context;
    const size_t begin = (size_t)(raw - w->text), run = distance_to_mark(w, (extent){begin, len});
    copy_bytes(to, raw, run, LIKELY(begin + run + COPY_STEP <= w->len));
    return run;
}

/* Decodes a field that has quotes or escapes, or may be a marker. Returns its decoded length. */
static NEVER_INLINE size_t stage_odd_field(const window *w, size_t column, size_t row, extent e,
                                           char *to, uint64_t *failed) {
    const format *f = &w->reader->format;
    const char *raw = w->text + e.begin;
    if (!is_marker(f->null_marker, raw, e.len) && !is_marker(f->default_marker, raw, e.len) &&
        !(f->types[column] & PGINT_FORCE_NULL)) {
        const decoding plain = f->dialect.csv
                                   ? decode_csv(f->dialect, raw, e.len, to, copy_run_by_index, w)
                                   : decode_text(raw, e.len, to, copy_run_by_index, w);
        if (!plain.needs_check ||
            (!f->dialect.csv && pgint_check_decoded(&f->dialect, to, plain.len, &(fault){0})))
            return plain.len;
    }
    pgint_field field;
    *failed |= (uint64_t)!decode_and_stage_kind(w, column, row, e, to, &field) << row;
    return field.len;
}

/* The special cases that copy_fields must test for. Each combination is compiled separately. */
enum { NULLS = 1, MARKS = 2, QUOTES = 4, DEFAULTS = 8 };

ALWAYS_INLINE uint64_t copy_fields(const window *shared, const field_run *shared_run, size_t column,
                                   unsigned hazards) {
    /* Local copies, so that the compiler knows that the byte stores below cannot alias them. */
    const window w = *shared;
    const field_run run = *shared_run;
    const format *f = &w.reader->format;
    const marker_filter nulls = filter_for(f->null_marker),
                        defaults = filter_for(f->default_marker);
    const bool nulls_are_plain =
        f->null_marker.len < 8 && !(f->types[column] & PGINT_FORCE_NOT_NULL);
    const char quote = (char)(f->types[column] & PGINT_FORCE_NULL ? '\0' : run.quote);
    column_store *c = &w.reader->batch.columns[column];
    int32_t *offsets = staged_offsets(&w.reader->batch, c);
    char *const bytes = c->values.data, *to = bytes + offsets[0];

    uint64_t failed = 0, null_rows = 0;
    for (size_t row = 0; row < run.count; row++) {
        const extent whole = field_at(&run, row);
        const char *raw = w.text + whole.begin;
        /*
         * Assume that a leading quote is closed by the field's last byte. That is true unless there
         * is another quote or escape between them, which is tested below.
         */
        const size_t quoted = hazards & QUOTES && *raw == quote;
        extent inner = {whole.begin + quoted, whole.len - 2 * quoted};
        bool is_odd = false;
        if (hazards & NULLS) { /* Branch-free, since NULLs are unpredictable. */
            const bool is_null = may_be_marker(nulls, raw, whole.len);
            inner.len &= opaque(is_null) - 1;
            null_rows |= (uint64_t)is_null << row;
            is_odd = hazards & DEFAULTS &&
                     ((is_null && !nulls_are_plain) || may_be_marker(defaults, raw, whole.len));
        }
        if (UNLIKELY(is_odd || (hazards & MARKS && distance_to_mark(&w, inner) < inner.len))) {
            null_rows &= ~(UINT64_C(1) << row);
            to += stage_odd_field(shared, column, row, whole, to, &failed);
        } else {
            copy_bytes(to, w.text + inner.begin, inner.len, true);
            to += inner.len;
        }
        offsets[row + 1] = (int32_t)(to - bytes);
    }
    c->staged_nulls |= null_rows;
    return failed;
}

/* Picks the specialisation of copy_fields that tests for the fewest cases. */
static uint64_t copy_column(const window *w, const field_run *run, size_t column) {
    const format *f = &w->reader->format;
    if (f->default_marker.text || f->null_marker.len >= 8 ||
        f->types[column] & PGINT_FORCE_NOT_NULL)
        return copy_fields(w, run, column, NULLS | MARKS | QUOTES | DEFAULTS);
    if (w->index.any_marks)
        return f->dialect.csv ? copy_fields(w, run, column, NULLS | MARKS | QUOTES)
                              : copy_fields(w, run, column, NULLS | MARKS);
    return may_hold_nulls(w) ? copy_fields(w, run, column, NULLS) : copy_fields(w, run, column, 0);
}

static bool reserve_bytes(const window *w, const field_run *run, column_store *c) {
    size_t size = (size_t)*staged_offsets(&w->reader->batch, c) + COPY_STEP;
    if (size + w->index.rows_len <= c->values.capacity)
        return true;
    for (size_t row = 0; row < run->count; row++)
        size += field_at(run, row).len;
    return buffer_reserve(&c->values, size);
}

/* Makes NULL of the staged texts that are null words, and moves the others up. */
static NEVER_INLINE void drop_null_words(const window *w, size_t count, column_store *c) {
    const char *const *words = w->reader->format.null_words;
    uint64_t lengths = 0; /* A bit for each word's length, modulo 64. It rules out most texts. */
    for (const char *const *word = words; *word; word++)
        lengths |= UINT64_C(1) << strlen(*word) % 64;
    char *bytes = c->values.data;
    int32_t *offsets = staged_offsets(&w->reader->batch, c), from = offsets[0];
    for (size_t row = 0; row < count; row++) {
        const size_t len = (size_t)(offsets[row + 1] - from);
        const bool is_null = lengths >> len % 64 & 1 && !(c->staged_nulls >> row & 1) &&
                             is_null_word(words, PGINT_NULL_WORDS, bytes + from, len);
        c->staged_nulls |= (uint64_t)is_null << row;
        if (from != offsets[row])
            memmove(bytes + offsets[row], bytes + from, len);
        from = offsets[row + 1];
        offsets[row + 1] = offsets[row] + (is_null ? 0 : (int32_t)len);
    }
}

bool pgint_stage_bytes(const window *w, const field_run *run, size_t column, uint64_t *failed) {
    column_store *c = &w->reader->batch.columns[column];
    if (!reserve_bytes(w, run, c))
        return false;

    /* Fields within COPY_STEP bytes of the input's end cannot be over-read, so copy them apart. */
    field_run roomy = *run;
    while (roomy.count &&
           (size_t)run->before[(roomy.count - 1) * run->stride + 1] + COPY_STEP > w->len)
        roomy.count--;
    *failed |= copy_column(w, &roomy, column);
    int32_t *offsets = staged_offsets(&w->reader->batch, c);
    for (size_t row = roomy.count; row < run->count; row++)
        offsets[row + 1] =
            offsets[row] + (int32_t)stage_odd_field(w, column, row, field_at(run, row),
                                                    (char *)c->values.data + offsets[row], failed);
    if (w->reader->format.types[column] & PGINT_NULL_WORDS)
        drop_null_words(w, run->count, c);
    return true;
}

/*
 * A skipped field can still fail: an escape may produce invalid bytes, or it may be the DEFAULT
 * marker in a column that has no default.
 */
uint64_t pgint_check_skipped(const window *w, const field_run *run, size_t column) {
    const format *f = &w->reader->format;
    const bool escapes = !f->dialect.csv && w->index.any_marks;
    const bool defaults = f->default_marker.text && f->types[column] & PGINT_NO_DEFAULT;
    uint64_t failed = 0;
    for (size_t row = 0; (escapes || defaults) && row < run->count; row++) {
        const extent e = field_at(run, row);
        pgint_field field;
        if (defaults || has_marks(w, e))
            failed |=
                (uint64_t)!decode_and_stage_kind(w, column, row, e, w->reader->decoded.data, &field)
                << row;
    }
    return failed;
}
