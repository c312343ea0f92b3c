/*
 * The fast path. The kernel lists a window's separators. In rows of the right shape, a column's
 * fields then lie at a fixed stride in that list, and go through the column kernel a block at a
 * time. A field that the kernel declines is settled on its own, and only a row that fails is read
 * again.
 */
#include "../value/general.h"
#include "field.h"
#include "state.h"

enum {
    WINDOW_USUAL = 16 << 10, /* With its separators, fits the L1 cache. */
    COPY_STEP = 32
};

typedef struct {
    pgint_reader *reader;
    const char *text;
    size_t len; /* Readable, which may be more than is indexed. */
    size_t history;
    window_index index;
    char row_end;
    uint32_t crlf; /* 1 if a CR stands before each row_end. */
} window;

typedef struct {
    size_t begin;
    size_t len;
} extent;

ALWAYS_INLINE size_t after(uint16_t separator) {
    return (uint16_t)(separator + 1);
}

ALWAYS_INLINE extent field_at(const field_run *run, size_t row) {
    const uint16_t *before = run->before + row * run->stride;
    return (extent){after(before[0]), before[1] - run->trim - after(before[0])};
}

/* Whether the extent holds a quote or an escape. */
ALWAYS_INLINE bool has_marks(const window *w, extent s) {
    enum { STEP = 56 }; /* The bits that an unaligned load is sure to hold. */
    const char *marks = (const char *)w->index.marks;
    if (!w->index.any_marks)
        return false;
    for (; UNLIKELY(s.len > STEP); s.begin += STEP, s.len -= STEP)
        if (load64(marks + s.begin / 8) >> s.begin % 8 & low_bits(STEP))
            return true;
    return load64(marks + s.begin / 8) >> s.begin % 8 & ((UINT64_C(1) << s.len) - 1);
}

ALWAYS_INLINE bool is_any_marker(const format *f, const char *text, size_t len) {
    return is_marker(f->null_marker, text, len) || is_marker(f->default_marker, text, len);
}

ALWAYS_INLINE bool needs_decoding(const window *w, extent s) {
    return has_marks(w, s) || is_any_marker(&w->reader->format, w->text + s.begin, s.len);
}

/* ---- Staging a block of one column. Each returns a bit for each row that fails. ---- */

/* Decodes one field and stages its kind. */
static bool settle(const window *w, size_t column, size_t row, extent s, char *to,
                   pgint_field *field) {
    pgint_reader *r = w->reader;
    fault why;
    const bool good = pgint_decode_raw(&r->format, r->format.types[column], w->text + s.begin,
                                       s.len, to, field, &why);
    stage_kind(&r->batch.columns[column], row, field->kind);
    return good;
}

static uint64_t stage_integers(const window *w, const field_run *run, size_t column,
                               pgint_type type) {
    pgint_reader *r = w->reader;
    const format *f = &r->format;
    column_store *c = &r->batch.columns[column];
    char *values = staged_integers(&r->batch, c, type);

    span_block spans;
    r->row_loops.measure_fields(run, span_limit(type), &spans);
    const size_t next = w->index.clean + r->prefetched,
                 share = prefetch_len(spans.longest, spans.count);
    if (next + share < w->len) {
        spans.upcoming = w->text + next;
        r->prefetched += share;
    }
    if (UNLIKELY(f->numeric_markers))
        for (size_t row = 0; row < run->count; row++)
            if (is_any_marker(f, spans.base + spans.end[row] - spans.length[row],
                              spans.length[row]))
                spans.length[row] = 0;
    const uint64_t declined =
        ~r->column_loops.convert[type_index(type)](&spans, values) & low_bits(run->count);

    const bool plain_nulls = !(f->types[column] & PGINT_FORCE_NOT_NULL);
    uint64_t failed = 0;
    FOR_EACH_BIT (row, declined) {
        const extent s = field_at(run, (size_t)row);
        pgint_field field = {w->text + s.begin, s.len, PGINT_FIELD_VALUE};
        if (plain_nulls && is_marker(f->null_marker, w->text + s.begin, s.len))
            stage_kind(c, (size_t)row, PGINT_FIELD_NULL);
        else if ((needs_decoding(w, s) &&
                  !settle(w, column, (size_t)row, s, r->decoded.data, &field)) ||
                 (field.kind == PGINT_FIELD_VALUE &&
                  pgint_general_parse(field.text, field.len, values + row * type, type) !=
                      PGINT_OK))
            failed |= UINT64_C(1) << row;
    }
    return failed;
}

/* Copies in whole steps where the input has them; `to` always has a step to spare. */
ALWAYS_INLINE void copy_extent(const window *w, extent s, char *to) {
    const char *from = w->text + s.begin;
    if (UNLIKELY(s.begin + s.len + COPY_STEP > w->len)) {
        memcpy(to, from, s.len);
        return;
    }
    size_t at = 0;
    do
        memcpy(to + at, from + at, COPY_STEP);
    while ((at += COPY_STEP) < s.len);
}

static bool reserve_bytes(const window *w, const field_run *run, column_store *c) {
    size_t size = (size_t)*staged_offsets(&w->reader->batch, c) + COPY_STEP;
    if (size + w->index.rows_len <= c->values.capacity)
        return true;
    for (size_t row = 0; row < run->count; row++)
        size += field_at(run, row).len;
    return buffer_reserve(&c->values, size);
}

/* A marker's length and first byte, to rule most fields out with one predictable test. */
typedef struct {
    size_t key, mask;
} marker_sieve;

ALWAYS_INLINE marker_sieve sieve_for(marker m) {
    return m.text && m.len ? (marker_sieve){m.len << 8 | (uint8_t)m.text[0], SIZE_MAX}
                           : (marker_sieve){m.len << 8, ~(size_t)0xFF};
}

ALWAYS_INLINE bool passes(marker_sieve sieve, const char *raw, size_t len) {
    return ((len << 8 | (uint8_t)*raw) & sieve.mask) == sieve.key;
}

ALWAYS_INLINE uint64_t copy_fields(const window *shared, const field_run *shared_run, size_t column,
                                   bool any_marks) {
    /* Local copies, which the stores of bytes below cannot be suspected of changing. */
    const window w = *shared;
    const field_run run = *shared_run;
    const format *f = &w.reader->format;
    const marker_sieve nulls = sieve_for(f->null_marker), defaults = sieve_for(f->default_marker);
    const char quote = (char)(f->types[column] & PGINT_FORCE_NULL ? '\0' : run.quote);
    column_store *c = &w.reader->batch.columns[column];
    int32_t *offsets = staged_offsets(&w.reader->batch, c);
    char *const bytes = c->values.data, *to = bytes + offsets[0];

    uint64_t failed = 0;
    for (size_t row = 0; row < run.count; row++) {
        const extent whole = field_at(&run, row);
        const char *raw = w.text + whole.begin;
        /* As in the kernel: if no other mark is found, the last byte is the closing quote. */
        const size_t quoted = any_marks && quote && *raw == quote;
        const extent inner = {whole.begin + quoted, whole.len - 2 * quoted};
        if (LIKELY(!(any_marks && has_marks(&w, inner))) &&
            LIKELY(!passes(nulls, raw, whole.len)) && LIKELY(!passes(defaults, raw, whole.len))) {
            copy_extent(&w, inner, to);
            to += inner.len;
        } else {
            pgint_field field;
            failed |= (uint64_t)!settle(shared, column, row, whole, to, &field) << row;
            to += field.len;
        }
        offsets[row + 1] = (int32_t)(to - bytes);
    }
    return failed;
}

static uint64_t stage_bytes(const window *w, const field_run *run, size_t column) {
    return w->index.any_marks ? copy_fields(w, run, column, true)
                              : copy_fields(w, run, column, false);
}

/* A skipped field can still fail: by an escape that spells bad bytes, or by a DEFAULT. */
static uint64_t check_skipped(const window *w, const field_run *run, size_t column) {
    const format *f = &w->reader->format;
    const bool escapes = !f->dialect.csv && w->index.any_marks;
    const bool defaults = f->default_marker.text && f->types[column] & PGINT_NO_DEFAULT;
    uint64_t failed = 0;
    for (size_t row = 0; (escapes || defaults) && row < run->count; row++) {
        const extent s = field_at(run, row);
        pgint_field field;
        if (defaults || has_marks(w, s))
            failed |= (uint64_t)!settle(w, column, row, s, w->reader->decoded.data, &field) << row;
    }
    return failed;
}

/* ---- Blocks of rows ---- */

/* The row between two separators, `ahead` rows after the one at `position`, which starts at
 * `start`. */
ALWAYS_INLINE pgint_row row_between(const window *w, size_t start, size_t ahead, uint16_t before,
                                    uint16_t last) {
    const pgint_position *pos = &w->reader->position;
    const size_t begin = after(before), len = after(last) - begin;
    return (pgint_row){w->text + begin,        len,
                       len - 1 - w->crlf,      pos->offset + (begin - start),
                       pos->lines + ahead + 1, pos->copy_lines + ahead + 1};
}

ALWAYS_INLINE pgint_row row_of_block(const window *w, const uint16_t *first, size_t row) {
    const size_t stride = w->reader->format.column_count;
    return row_between(w, after(*first), row, first[row * stride], first[(row + 1) * stride]);
}

static bool stage_block(const window *w, const uint16_t *first, size_t count, uint64_t *failed) {
    pgint_reader *r = w->reader;
    const format *f = &r->format;
    field_run run = {.text = w->text,
                     .history = w->history,
                     .stride = f->column_count,
                     .count = count,
                     .quote = (char)(w->index.any_marks ? f->dialect.quote : '\0')};
    for (size_t i = 0; i < f->column_count; i++) {
        const pgint_type type = column_type(f, i);
        run.before = first + i;
        run.trim = i + 1 == f->column_count ? w->crlf : 0;
        start_staging(&r->batch.columns[i]);
        if (type == PGINT_SKIP)
            *failed |= check_skipped(w, &run, i);
        else if (type != PGINT_BYTES)
            *failed |= stage_integers(w, &run, i, type);
        else if (reserve_bytes(w, &run, &r->batch.columns[i]))
            *failed |= stage_bytes(w, &run, i);
        else
            return false;
    }
    return !(f->flags & PGINT_KEEP_ROWS) ||
           pgint_batch_reserve_raw(&r->batch,
                                   after(first[count * f->column_count]) - after(*first));
}

/* Copies the bytes a run of rows at a time. */
static void keep_rows(const window *w, const uint16_t *first, size_t count, uint64_t dropped) {
    batch_store *b = &w->reader->batch;
    const size_t stride = w->reader->format.column_count;
    pgint_row *restrict kept = staged_rows(b);
    for (size_t row = 0; row < count; row++, dropped &= dropped - 1) {
        const size_t stop = dropped ? lowest_bit(dropped) : count,
                     begin = after(first[row * stride]);
        batch_keep_bytes(b, w->text + begin, after(first[stop * stride]) - begin);
        for (; row < stop; row++)
            *kept++ = row_of_block(w, first, row);
    }
}

/* Takes `count` rows of the right shape, which follow the separator `first`. */
static progress take_block(const window *w, const uint16_t *first, size_t count) {
    pgint_reader *r = w->reader;
    batch_store *b = &r->batch;
    uint64_t failed = 0, dropped = 0;
    if (!stage_block(w, first, count, &failed))
        return fail_for_memory(r);

    progress next = PROCEED;
    size_t dropped_count = 0;
    FOR_EACH_BIT (i, failed) {
        const pgint_row row = row_of_block(w, first, (size_t)i);
        next = pgint_refuse_row(r, &row, b->view.row_count + (size_t)i - dropped_count++);
        if (next == HALT) {
            count = (size_t)i;
            break;
        }
        dropped |= UINT64_C(1) << i;
    }

    if (r->format.flags & PGINT_KEEP_ROWS)
        keep_rows(w, first, count, dropped);
    pgint_batch_commit(b, count, dropped);
    pass_simple_rows(&r->position, count,
                     after(first[count * r->format.column_count]) - after(*first));
    if (r->outcome == PGINT_ERR_MEMORY)
        return fail_for_memory(r); /* Again, now that `position` is the row's. */
    return next;
}

/* ---- The shape of rows ---- */

/* The separators of the row after `first`. */
static size_t count_fields(const window *w, const uint16_t *first) {
    size_t count = 1;
    while (w->text[first[count]] != w->row_end)
        count++;
    return count;
}

/* If a row ends at every stride, that accounts for all the row ends that were counted. */
static bool all_rows_have_shape(const window *w, size_t stride) {
    const uint16_t *separator = w->index.separators;
    const char *text = w->text, row_end = w->row_end;
    if (w->index.separator_count / stride < w->index.rows)
        return false;
    unsigned difference = 0;
    UNROLLED
    for (size_t left = w->index.rows; left; left--)
        difference |= (uint8_t)(text[*(separator += stride)] ^ row_end);
    return difference == 0;
}

static size_t count_rows_with_shape(const window *w, const uint16_t *first, size_t stride,
                                    size_t most) {
    size_t rows = 0;
    while (rows < most && count_fields(w, first + rows * stride) == stride)
        rows++;
    return rows;
}

static progress take_misshapen_row(const window *w, const uint16_t *first, size_t fields) {
    pgint_reader *r = w->reader;
    const pgint_row row = row_between(w, after(*first), 0, *first, first[fields]);
    if (pgint_refuse_row(r, &row, r->batch.view.row_count) == HALT)
        return HALT;
    pass_simple_rows(&r->position, 1, row.len);
    return PROCEED;
}

static progress take_rows(const window *w) {
    const batch_store *b = &w->reader->batch;
    const size_t stride = w->reader->format.column_count;
    const bool all_have_shape = all_rows_have_shape(w, stride);
    const uint16_t *first = w->index.separators;
    for (size_t left = w->index.rows; left;) {
        const size_t most = min_size(min_size(left, BLOCK_ROWS), batch_room(b));
        if (most == 0)
            return HALT;
        const size_t rows = all_have_shape ? most : count_rows_with_shape(w, first, stride, most);
        const size_t fields = rows ? rows * stride : count_fields(w, first);
        if ((rows ? take_block(w, first, rows) : take_misshapen_row(w, first, fields)) == HALT)
            return HALT;
        first += fields;
        left -= max_size(rows, 1);
    }
    return PROCEED;
}

/* ---- Windows ---- */

void pgint_index_window(const pgint_reader *r, line_end_style style, const char *text, size_t len,
                        window_index *index) {
    r->row_loops.index(&r->format.dialect, style, text, len, index);
    if (style == LINE_END_CR && index->rows && index->rows_len == index->clean)
        r->row_loops.index(&r->format.dialect, style, text, index->rows_len - 1, index);
}

/* Enough for a block of long rows, but not much more than a small batch can take. */
static size_t window_len(const format *f) {
    const size_t wanted = max_size(WINDOW_USUAL, f->column_count * BLOCK_ROWS * 8);
    return min_size(min_size(wanted, max_size(f->batch_bytes, 256)),
                    min_size(WINDOW_MAX, f->max_row_bytes));
}

progress pgint_take_window(pgint_reader *r, const char *text, size_t len, size_t history,
                           bool *needs_plain) {
    const line_end_style style = style_at(&r->position);
    *needs_plain = true;
    if (!r->format.indexable || style == LINE_END_UNKNOWN || r->expects_header ||
        history + len < SPAN_REACH)
        return PROCEED;

    /* Buffers go by the input so far: small for a small one, and settled early for any other. */
    const size_t usual = window_len(&r->format), indexed = min_size(len, usual);
    const size_t most =
        bytes_passed(r) < usual ? min_size((size_t)bytes_passed(r) + indexed, usual) : usual;
    const size_t words = most / 64 + 2;
    if (!buffer_reserve(&r->separators, (most + 72) * sizeof(uint16_t)) ||
        !buffer_reserve(&r->bitmaps, 2 * words * sizeof(uint64_t)) ||
        !buffer_reserve(&r->decoded, most))
        return fail_for_memory(r);
    window w = {
        .reader = r,
        .text = text,
        .len = len,
        .history = min_size(history, SPAN_REACH),
        .index = {.separators = r->separators.data,
                  .next = text + indexed,
                  .next_len = r->prefetched > indexed / 2 ? 0 : len - indexed,
                  .separator_bits = r->bitmaps.data,
                  .marks = (uint64_t *)r->bitmaps.data + words},
        .row_end = style == LINE_END_CR ? '\r' : '\n',
        .crlf = style == LINE_END_CRLF,
    };
    r->prefetched = 0;
    pgint_index_window(r, style, text, indexed, &w.index);
    *needs_plain = w.index.rows == 0 || w.index.clean < indexed || indexed == len;
    return take_rows(&w);
}
