/* Stages a block's typed columns, converting each field in place in the window. */
#include "typed.h"

/* ---- Finding the values ---- */

/*
 * A column's fields. `text.wanted` excludes NULLs, and fields that must be decoded to tell whether
 * they are a marker.
 */
typedef struct {
    text_block text;
    field_offsets offsets;
    uint64_t nulls;
} field_block;

static uint64_t rows_like(const text_block *text, uint64_t rows, marker m) {
    const marker_filter like = filter_for(m);
    uint64_t found = 0;
    FOR_EACH_BIT (row, rows)
        found |= (uint64_t)may_be_marker(
                     like, address_from(text->base, (ptrdiff_t)text->begin[row]), text->length[row])
                 << row;
    return found;
}

static void find_values(const window *w, const field_run *run, size_t column, field_block *b) {
    const format *f = &w->reader->format;
    const typed_table *loops = &f->typed->loops.typed;
    const marker null = f->null_marker;
    const uint64_t all = low_bits(run->count);
    uint64_t suspects =
        loops->locate(run, w->margin, may_hold_nulls(w) ? null.len : SIZE_MAX, &b->offsets);
    const pgint_strings fields = {.count = BLOCK_ROWS,
                                  .data = w->text - w->margin,
                                  .data_len = w->margin + w->len,
                                  .begin = b->offsets.begin,
                                  .end = b->offsets.end};
    loops->measure(&fields, 0, BLOCK_ROWS, &b->text);
    b->text.count = run->count;

    if (suspects && null.len)
        suspects = rows_like(&b->text, suspects, null);
    b->nulls = null.len < 8 && !(f->types[column] & PGINT_FORCE_NOT_NULL) ? suspects : 0;
    FOR_EACH_BIT (row, run->quote ? b->nulls : 0) /* In quotes, the marker is a value. */
        b->nulls ^= (uint64_t)(field_at(run, (size_t)row).len != null.len) << row;
    if (f->default_marker.text)
        suspects |= rows_like(&b->text, all, f->default_marker);
    const bool seeks_words = f->has_typed_null_word && f->types[column] & PGINT_NULL_WORDS;
    for (const char *const *word = f->null_words; seeks_words && *word; word++)
        suspects |= rows_like(&b->text, all, (marker){*word, strlen(*word)});
    b->text.wanted = all & ~suspects;
    w->reader->batch.columns[column].staged_nulls |= b->nulls;
}

/* ---- Declared types ---- */

static uint64_t stage_declared(const window *w, const field_run *run, size_t column) {
    pgint_reader *r = w->reader;
    converter *c = &r->format.typed->columns[column].converter;
    unused_output unused;
    block_output out = pgint_staged_output(r, column, &unused);
    field_block b;
    find_values(w, run, column, &b);
    const uint64_t accepted = pgint_convert_block(&r->format.typed->loops.typed, c, &b.text, &out);
    clear_rows(&out, c->to.kind, accepted & b.nulls);

    uint64_t failed = 0;
    FOR_EACH_BIT (row, low_bits(run->count) & ~b.nulls &
                           ~(accepted & b.text.wanted & ~out.local_times)) {
        pgint_field field;
        const bool is_good =
            read_field(w, column, (size_t)row, field_at(run, (size_t)row), &field) &&
            pgint_stage_value(&c->to, &field, &out, (size_t)row) == PGINT_OK;
        failed |= (uint64_t)!is_good << row;
    }
    return failed;
}

static NEVER_INLINE uint64_t cut_texts(char *bytes, int32_t *offsets, size_t count,
                                       const target *to) {
    uint64_t failed = 0;
    const char *from = bytes + offsets[0];
    for (size_t row = 0; row < count; row++) {
        const size_t len = (size_t)(bytes + offsets[row + 1] - from);
        const size_t kept = pgint_characters_len(from, len, (size_t)to->precision);
        failed |= (uint64_t)(kept < len && pgint_general_varchar(to, from, len) != PGINT_OK) << row;
        if (from != bytes + offsets[row])
            memmove(bytes + offsets[row], from, kept);
        offsets[row + 1] = offsets[row] + (int32_t)kept;
        from += len;
    }
    return failed;
}

/* Enforces varchar(n) on staged text. A value of at most n bytes needs no character count. */
static uint64_t limit_texts(const window *w, size_t count, size_t column) {
    const column_store *c = &w->reader->batch.columns[column];
    const target *to = &w->reader->format.typed->columns[column].converter.to;
    int32_t *offsets = staged_offsets(&w->reader->batch, c), room = 0;
    for (size_t row = 0; row < count; row++)
        room |= to->precision - (offsets[row + 1] - offsets[row]);
    return LIKELY(room >= 0) ? 0 : cut_texts(c->values.data, offsets, count, to);
}

/* ---- Inferred types ---- */

/*
 * Stages the values that add nothing to the column's evidence. The others are left for
 * pgint_infer_from_block, because a value counts as evidence only if its whole row is accepted.
 */
static uint64_t sift_column(const window *w, const field_run *run, size_t column) {
    pgint_reader *r = w->reader;
    typed_column *c = &r->format.typed->columns[column];
    unused_output unused;
    block_output out = pgint_staged_output(r, column, &unused);
    field_block b;
    find_values(w, run, column, &b);
    const uint64_t covered = pgint_sift_block(&r->format.typed->loops, &c->sifter, &b.text, &out);
    if (r->format.null_marker.len && !r->format.null_has_escape)
        /* A NULL marker such as -1 may have been converted as a value. */
        clear_rows(&out, c->converter.to.kind, b.nulls);
    c->rows_to_infer = low_bits(run->count) & ~b.nulls & ~(covered & b.text.wanted);

    uint64_t failed = 0;
    FOR_EACH_BIT (row, c->rows_to_infer) {
        pgint_field field;
        failed |= (uint64_t)!read_field(w, column, (size_t)row, field_at(run, (size_t)row), &field)
                  << row;
    }
    return failed;
}

void pgint_infer_from_block(const window *w, const uint16_t *first, uint64_t good_rows) {
    const format *f = &w->reader->format;
    for (size_t column = 0; column < f->column_count; column++) {
        const field_run run = run_of_column(w, first, BLOCK_ROWS, column);
        FOR_EACH_BIT (row, f->typed->columns[column].rows_to_infer & good_rows) {
            pgint_field field;
            read_field(w, column, (size_t)row, field_at(&run, (size_t)row), &field);
            pgint_infer_from_value(w->reader, column, (size_t)row, &field);
        }
    }
}

/* ---- Declared or inferred ---- */

bool pgint_stage_typed(const window *w, const field_run *run, size_t column, uint64_t *failed) {
    const pgint_reader *r = w->reader;
    if (is_list(column_type(&r->format, column)))
        return pgint_stage_arrays(w, run, column, failed);
    typed_column *c = &r->format.typed->columns[column];
    const bool is_inferred = r->format.types[column] & IS_INFERRED;
    const bool stages_text =
        column_type(&r->format, column) == PGINT_BYTES && !(is_inferred && r->only_infers);
    if (stages_text && !pgint_stage_bytes(w, run, column, failed))
        return false;

    c->rows_to_infer = 0;
    if (!is_inferred)
        *failed |=
            stages_text ? limit_texts(w, run->count, column) : stage_declared(w, run, column);
    else if (!c->sifter.is_settled)
        *failed |= sift_column(w, run, column);
    else if (!stages_text)
        *failed |= pgint_check_skipped(w, run, column);
    return true;
}
