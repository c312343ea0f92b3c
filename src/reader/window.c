/*
 * The fast path. The kernel lists the positions of a window's separators (delimiters and row ends).
 * If rows have the expected number of fields (the right "shape"), a column's fields lie at a fixed
 * stride in that list, and are staged a block of rows at a time. Only a row that fails is read
 * again, by the plain path.
 */
#include "typed.h"

/* A window of this size and its separators fit the L1 cache. 8 to 32 KiB all measured alike. */
enum { WINDOW_USUAL = 16 << 10 };

/* A row that the window's end cuts is indexed twice, so longer rows get the largest window. */
enum { LONG_ROW = WINDOW_USUAL / 8 };

typedef struct {
    uint16_t *before_first; /* BEFORE_WINDOW, then the position of each separator. */
    size_t count;
    const char *next; /* Input to prefetch while the list is built. */
    size_t next_len;
} separator_list;

/* ---- Counting rows and lines ---- */

/* The start of a row of the window. */
typedef struct {
    pgint_position position;
    size_t at;
    const uint16_t *inner_end; /* The first CR or LF from `at` on that is data, not a row end. */
} row_cursor;

/* Passes `rows` rows, which end at `end`. */
ALWAYS_INLINE void pass_rows(row_cursor *cursor, const dialect *d, const char *text, size_t rows,
                             size_t end) {
    pgint_position *pos = &cursor->position;
    pos->offset += end - cursor->at;
    pos->lines += rows;
    pos->copy_lines += rows;
    for (cursor->at = end; *cursor->inner_end < end; cursor->inner_end++) {
        pos->lines += starts_new_line(text, *cursor->inner_end, style_at(pos));
        pos->copy_lines += d->csv && text[*cursor->inner_end] == counted_in_quotes(style_at(pos));
    }
}

/* Passes the row that the separator `last` ends, and describes it. */
ALWAYS_INLINE pgint_row next_row(const window *w, row_cursor *cursor, uint16_t last) {
    const size_t len = after(last) - cursor->at;
    pgint_row row = {.bytes = w->text + cursor->at,
                     .len = len,
                     .content_len = len - 1 - w->crlf,
                     .offset = cursor->position.offset,
                     .line = cursor->position.lines + 1};
    pass_rows(cursor, &w->reader->format.dialect, w->text, 1, after(last));
    row.copy_line = cursor->position.copy_lines;
    return row;
}

/* ---- Blocks of rows ---- */

/* Returns false for lack of memory. */
static bool stage_block(window *w, const uint16_t *first, size_t count, uint64_t *failed) {
    pgint_reader *r = w->reader;
    const format *f = &r->format;
    for (size_t i = 0; i < f->column_count; i++)
        start_staging(&r->batch.columns[i]);
    if (w->file_order_type && pgint_stage_in_file_order(w, first, count, failed))
        return true;
    for (size_t i = 0; i < f->column_count; i++) {
        const field_run run = run_of_column(w, first, count, i);
        bool has_memory = true;
        if (f->types[i] & NEEDS_TYPED_STEPS)
            has_memory = f->typed_steps->stage_column(w, &run, i, failed);
        else if (column_type(f, i) == PGINT_SKIP)
            *failed |= pgint_check_skipped(w, &run, i);
        else if (column_type(f, i) != PGINT_BYTES)
            *failed |= pgint_stage_integers(w, &run, i);
        else
            has_memory = pgint_stage_bytes(w, &run, i, failed);
        if (!has_memory)
            return false;
    }
    return true;
}

/* For PGINT_KEEP_ROWS: records the rows not dropped, copying each run of adjacent rows at once. */
static void keep_rows(const window *w, row_cursor cursor, const uint16_t *first, size_t count,
                      uint64_t dropped) {
    batch_store *b = &w->reader->batch;
    const size_t stride = w->reader->format.column_count;
    pgint_row *restrict kept = staged_rows(b);
    for (size_t row = 0; row < count; dropped &= dropped - 1) {
        const size_t stop = dropped ? lowest_bit(dropped) : count;
        batch_keep_bytes(b, w->text + cursor.at, after(first[stop * stride]) - cursor.at);
        while (row < stop)
            *kept++ = next_row(w, &cursor, first[++row * stride]);
        if (row < count)
            next_row(w, &cursor, first[++row * stride]);
    }
}

/* Takes `count` rows of the right shape, which follow the separator `first`. */
static progress take_block(window *w, row_cursor *cursor, const uint16_t *first, size_t count) {
    pgint_reader *r = w->reader;
    const format *f = &r->format;
    const size_t stride = f->column_count;
    batch_store *b = &r->batch;
    uint64_t failed = 0, dropped = 0;
    if (!stage_block(w, first, count, &failed) ||
        (f->flags & PGINT_KEEP_ROWS &&
         !pgint_batch_reserve_raw(b, after(first[count * stride]) - cursor->at)))
        return fail_for_memory(r);

    progress next = PROCEED;
    row_cursor ahead = *cursor;
    size_t passed = 0, dropped_count = 0;
    FOR_EACH_BIT (bit, failed) {
        const size_t i = (size_t)bit;
        pass_rows(&ahead, &f->dialect, w->text, i - passed, after(first[i * stride]));
        passed = i + 1;
        const pgint_row row = next_row(w, &ahead, first[passed * stride]);
        next = pgint_refuse_row(r, &row, b->view.row_count + i - dropped_count++);
        if (next == HALT) {
            count = i;
            break;
        }
        dropped |= UINT64_C(1) << i;
    }

    if (f->infers)
        f->typed_steps->infer_from_block(w, first, low_bits(count) & ~dropped);
    if (!r->only_infers) {
        if (f->flags & PGINT_KEEP_ROWS)
            keep_rows(w, *cursor, first, count, dropped);
        pgint_batch_commit(b, count, dropped);
    }
    pass_rows(cursor, &f->dialect, w->text, count, after(first[count * stride]));
    r->position = cursor->position;
    if (r->outcome == PGINT_ERR_MEMORY)
        /* Rebuild the error, now that `position` is at the row that failed. */
        return fail_for_memory(r);
    return next;
}

/* ---- The shape of rows ---- */

/* The number of fields in the row that follows the separator `first`. */
static size_t count_fields(const window *w, const uint16_t *first) {
    size_t count = 1;
    while (w->text[first[count]] != w->row_end)
        count++;
    return count;
}

/*
 * Checking every stride-th separator is enough. If they are all row ends, they account for every
 * row end that the index counted, so there is none in between.
 */
static bool all_rows_have_shape(const window *w, const separator_list *list, size_t stride) {
    const uint16_t *separator = list->before_first;
    const char *text = w->text, row_end = w->row_end;
    if (list->count / stride < w->index.rows)
        return false;
    PARTLY_UNROLLED
    for (size_t left = w->index.rows; left; left--)
        if (UNLIKELY(text[*(separator += stride)] != row_end))
            return false;
    return true;
}

static size_t count_rows_with_shape(const window *w, const uint16_t *first, size_t stride,
                                    size_t most) {
    size_t rows = 0;
    while (rows < most && count_fields(w, first + rows * stride) == stride)
        rows++;
    return rows;
}

static progress take_misshapen_row(const window *w, row_cursor *cursor, uint16_t last) {
    pgint_reader *r = w->reader;
    const pgint_row row = next_row(w, cursor, last);
    if (pgint_refuse_row(r, &row, r->batch.view.row_count) == HALT)
        return HALT;
    r->position = cursor->position;
    return PROCEED;
}

static progress take_rows(window *w, const separator_list *list) {
    const batch_store *b = &w->reader->batch;
    const size_t stride = w->reader->format.column_count;
    const bool all_have_shape = all_rows_have_shape(w, list, stride);
    const uint16_t *first = list->before_first;
    row_cursor cursor = {w->reader->position, 0, w->index.inner_ends};
    for (size_t left = w->index.rows; left;) {
        const size_t most = min_size(min_size(left, BLOCK_ROWS), batch_room(b));
        if (most == 0)
            return HALT;
        const size_t rows = all_have_shape ? most : count_rows_with_shape(w, first, stride, most);
        const size_t fields = rows ? rows * stride : count_fields(w, first);
        if ((rows ? take_block(w, &cursor, first, rows)
                  : take_misshapen_row(w, &cursor, first[fields])) == HALT)
            return HALT;
        first += fields;
        left -= max_size(rows, 1);
    }
    return PROCEED;
}

/* ---- Windows ---- */

/* Searching back through the list is quicker than tracking the last row end while indexing. */
static void list_separators(const pgint_reader *r, const char *text, char row_end,
                            window_index *index, separator_list *list) {
    list->before_first[0] = BEFORE_WINDOW;
    list->count = r->row_loops.list_positions(index->separator_bits, index->clean / 64 + 1,
                                              list->before_first + 1, list->next, list->next_len);
    const uint16_t *last = list->before_first + list->count;
    while (index->rows && text[*last] != row_end)
        last--;
    index->rows_len = index->rows ? after(*last) : 0;
}

/*
 * Indexes a window. PostgreSQL looks one character past a CR, and blames a bad one on the row that
 * the CR ends. So in a CR file, if that character is not known to be valid, index again without the
 * last row.
 */
static void index_window(const pgint_reader *r, line_end_style style, const char *text, size_t len,
                         window_index *index, separator_list *list) {
    enum { LONGEST_CHARACTER = 4 };
    len = pgint_len_before_marker(&r->format, text, len);
    for (bool is_retry = false;; is_retry = true, len = index->rows_len - 1) {
        r->row_loops.index(&r->format.dialect, style, text, len, index);
        if (list)
            list_separators(r, text, style == LINE_END_CR ? '\r' : '\n', index, list);
        if (is_retry || style != LINE_END_CR || index->rows == 0 ||
            index->clean - index->rows_len >= LONGEST_CHARACTER)
            return;
    }
}

size_t pgint_pass_window(const pgint_reader *r, const char *text, size_t len, pgint_position *pos) {
    const format *f = &r->format;
    if (!f->indexable || style_at(pos) == LINE_END_UNKNOWN)
        return 0;
    uint16_t inner_ends[INNER_ENDS_MAX];
    window_index index = {.inner_ends = inner_ends};
    index_window(r, style_at(pos), text, min_size(min_size(len, WINDOW_MAX), f->max_row_bytes),
                 &index, NULL);
    row_cursor cursor = {*pos, 0, inner_ends};
    pass_rows(&cursor, &f->dialect, text, index.rows, index.rows_len);
    *pos = cursor.position;
    return index.rows_len;
}

/* A window should hold a whole block of wide rows, but not much more than fits in the batch. */
static size_t window_len(const pgint_reader *r) {
    const format *f = &r->format;
    /* For typed columns, a window's partly filled last block costs more than cache misses do. */
    const size_t usual =
        r->has_long_rows || (f->sql_types && !f->has_only_integers) ? WINDOW_MAX : WINDOW_USUAL;
    const size_t wanted = max_size(usual, f->column_count * BLOCK_ROWS * 8);
    return min_size(min_size(wanted, max_size(f->batch_bytes, 256)),
                    min_size(WINDOW_MAX, f->max_row_bytes));
}

static bool suits_file_order(const pgint_reader *r) {
    const format *f = &r->format;
    return r->row_loops.transpose[type_index(PGINT_I32)] && f->has_only_integers &&
           !f->numeric_markers;
}

progress pgint_take_window(pgint_reader *r, const char *text, size_t len, size_t history,
                           bool *needs_plain) {
    const line_end_style style = style_at(&r->position);
    *needs_plain = true;
    if (!r->format.indexable || style == LINE_END_UNKNOWN || r->expects_header ||
        history + len < SPAN_REACH)
        return PROCEED;

    /*
     * Size the buffers by the input seen so far. They stay small for a small input, and otherwise
     * reach their final size early.
     */
    const size_t usual = window_len(r), indexed = min_size(len, usual);
    const size_t most =
        bytes_passed(r) < usual ? min_size((size_t)bytes_passed(r) + indexed, usual) : usual;
    const size_t words = most / 64 + 2;
    if (!buffer_reserve(&r->separators, (most + LIST_SLACK) * sizeof(uint16_t)) ||
        !buffer_reserve(&r->bitmaps, 2 * words * sizeof(uint64_t)) ||
        !buffer_reserve(&r->decoded, most))
        return fail_for_memory(r);
    uint16_t inner_ends[INNER_ENDS_MAX];
    window w = {
        .reader = r,
        .text = text,
        .len = len,
        .history = min_size(history, SPAN_REACH),
        .margin = (uint32_t)min_size(history, TEXT_MARGIN),
        .index = {.separator_bits = r->bitmaps.data,
                  .marks = (uint64_t *)r->bitmaps.data + words,
                  .inner_ends = inner_ends},
        .row_end = style == LINE_END_CR ? '\r' : '\n',
        .crlf = style == LINE_END_CRLF,
        .file_order_type = suits_file_order(r) ? PGINT_I32 : 0,
    };
    separator_list list = {.before_first = r->separators.data,
                           .next = text + indexed,
                           .next_len = r->prefetched > indexed / 2 ? 0 : len - indexed};
    r->prefetched = 0;
    index_window(r, style, text, indexed, &w.index, &list);
    *needs_plain = w.index.rows == 0 || w.index.clean < indexed || indexed == len;
    if (w.index.clean == usual)
        r->has_long_rows = w.index.rows * LONG_ROW < usual;
    return take_rows(&w, &list);
}
