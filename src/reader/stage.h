/*
 * Stages a block of a window's rows in the batch (see batch.h). A field that the kernel declines is
 * decoded and parsed on its own. The functions report a bit for each row that fails, and the plain
 * path then works out that row's error.
 */
#ifndef PGINT_READER_STAGE_H
#define PGINT_READER_STAGE_H

#include "field.h"
#include "state.h"

typedef struct {
    pgint_reader *reader;
    const char *text;
    size_t len;      /* Readable bytes. The index may cover fewer. */
    size_t history;  /* Readable bytes before `text`, up to SPAN_REACH. */
    uint32_t margin; /* Readable bytes before `text`, up to TEXT_MARGIN. */
    window_index index;
    char row_end;
    uint32_t crlf; /* 1 if a CR stands before each row_end. */
    /*
     * For a table of only integers, the type that its fields are converted to in file order (see
     * stage_integers.c). 0 if file order does not apply, or has failed in this window.
     */
    pgint_type file_order_type;
} window;

/* A range of a window's bytes. */
typedef struct {
    size_t begin;
    size_t len;
} extent;

/* The position after a separator. BEFORE_WINDOW wraps to 0. */
ALWAYS_INLINE size_t after(uint16_t separator) {
    return (uint16_t)(separator + 1);
}

/* One column of the `count` rows that follow the separator `first`. */
ALWAYS_INLINE field_run run_of_column(const window *w, const uint16_t *first, size_t count,
                                      size_t column) {
    const format *f = &w->reader->format;
    return (field_run){.text = w->text,
                       .history = w->history,
                       .before = first + column,
                       .stride = f->column_count,
                       .count = count,
                       .trim = w->crlf & (column + 1 == f->column_count),
                       .quote = (char)(w->index.any_marks ? f->dialect.quote : '\0')};
}

ALWAYS_INLINE extent field_at(const field_run *run, size_t row) {
    const uint16_t *before = run->before + row * run->stride;
    return (extent){after(before[0]), before[1] - run->trim - after(before[0])};
}

/*
 * A mark is a quote or an escape. A 64-bit load from their bitmap, shifted to start at any bit,
 * holds at least this many valid bits.
 */
enum { MARKS_AT_ONCE = 56 };

/* The bitmap of marks from byte `at` on. Only the first MARKS_AT_ONCE bits are valid. */
ALWAYS_INLINE uint64_t marks_from(const window *w, size_t at) {
    return load64((const char *)w->index.marks + at / 8) >> at % 8;
}

/* How far it is to the extent's first quote or escape, or its length if it has none. */
ALWAYS_INLINE size_t distance_to_mark(const window *w, extent e) {
    size_t passed = 0;
    for (; UNLIKELY(e.len - passed > MARKS_AT_ONCE); passed += MARKS_AT_ONCE) {
        const uint64_t marks = marks_from(w, e.begin + passed) & low_bits(MARKS_AT_ONCE);
        if (marks)
            return passed + lowest_bit(marks);
    }
    return passed + lowest_bit(marks_from(w, e.begin + passed) | UINT64_C(1) << (e.len - passed));
}

ALWAYS_INLINE bool has_marks(const window *w, extent e) {
    return w->index.any_marks && distance_to_mark(w, e) < e.len;
}

/*
 * Tests a field for a NULL or DEFAULT marker in one comparison, of a key that packs the length with
 * the first seven bytes. The test is exact for a marker of up to seven bytes.
 */
typedef struct {
    uint64_t key, mask;
} marker_filter;

ALWAYS_INLINE uint64_t key_of(const char *text, size_t len, uint64_t mask) {
    return (load64(text) & mask) << 8 | (len < 8 ? len : 8);
}

/* A marker longer than that matches any field of 8 bytes or more that shares its first 7. */
static inline marker_filter filter_for(marker m) {
    char start[8] = {0};
    if (!m.text)
        return (marker_filter){UINT64_MAX, 0};
    memcpy(start, m.text, min_size(m.len, 7));
    const uint64_t mask = low_bits(8 * min_size(m.len, 7));
    return (marker_filter){key_of(start, m.len, mask), mask};
}

ALWAYS_INLINE bool may_be_marker(marker_filter filter, const char *raw, size_t len) {
    return key_of(raw, len, filter.mask) == filter.key;
}

/* Decodes one field into `to`, and stages its NULL and DEFAULT bits. False on a fault. */
static inline bool decode_and_stage_kind(const window *w, size_t column, size_t row, extent e,
                                         char *to, pgint_field *field) {
    pgint_reader *r = w->reader;
    fault why;
    const bool good = pgint_decode_raw(&r->format, r->format.types[column], w->text + e.begin,
                                       e.len, to, field, &why);
    stage_kind(&r->batch.columns[column], row, field->kind);
    return good;
}

ALWAYS_INLINE bool is_any_marker(const format *f, size_t column, const char *text, size_t len) {
    return is_marker(f->null_marker, text, len) || is_marker(f->default_marker, text, len) ||
           is_null_word(f->null_words, f->types[column], text, len);
}

/* Like decode_and_stage_kind, but points into the window if there is nothing to decode. */
ALWAYS_INLINE bool read_field(const window *w, size_t column, size_t row, extent e,
                              pgint_field *field) {
    *field = (pgint_field){w->text + e.begin, e.len, PGINT_FIELD_VALUE};
    return !(has_marks(w, e) || is_any_marker(&w->reader->format, column, field->text, e.len)) ||
           decode_and_stage_kind(w, column, row, e, w->reader->decoded.data, field);
}

/* A marker like \N cannot be in a window that has no escape. */
ALWAYS_INLINE bool may_hold_nulls(const window *w) {
    return w->index.any_marks || !w->reader->format.null_has_escape;
}

/* ---- stage_integers.c ---- */

uint64_t pgint_stage_integers(const window *w, const field_run *run, size_t column);

/* Stages all columns at once. Returns false if the caller must stage them one by one instead. */
bool pgint_stage_in_file_order(window *w, const uint16_t *first, size_t count, uint64_t *failed);

/* ---- stage_bytes.c ---- */

/* Returns false for lack of memory. */
bool pgint_stage_bytes(const window *w, const field_run *run, size_t column, uint64_t *failed);

uint64_t pgint_check_skipped(const window *w, const field_run *run, size_t column);

#endif
