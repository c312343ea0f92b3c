#include "batch.h"

#include "../base/strings.h"
#include "error.h"

/* ---- Memory ---- */

bool pgint_batch_init(batch_store *b, const format *f) {
    *b = (batch_store){
        .format = f,
        .columns = calloc(f->column_count, sizeof(column_store)),
        .column_views = calloc(f->column_count, sizeof(const pgint_vector *)),
    };
    if (!b->columns || !b->column_views)
        return false;
    b->view.columns = b->column_views;
    pgint_batch_fit_types(b);
    return true;
}

void pgint_batch_fit_types(batch_store *b) {
    const format *f = b->format;
    size_t row_bytes = f->flags & PGINT_KEEP_ROWS ? sizeof(pgint_row) : 0;
    for (size_t i = 0; i < f->column_count; i++) {
        const pgint_type type = column_type(f, i);
        row_bytes +=
            has_offsets(type) ? sizeof(int32_t) : stored_size(type) + (type == BITMAP_TYPE);
        row_bytes += fixed_list_len(f, i) * stored_size(type);
        b->column_views[i] = type == PGINT_SKIP ? NULL : &b->columns[i].view;
        if (!has_offsets(type))
            buffer_free(&b->columns[i].offsets);
    }
    b->capacity = max_size(f->batch_bytes / max_size(row_bytes, 1), 1);
    b->prepared = 0;
}

void pgint_batch_free(batch_store *b) {
    for (size_t i = 0; b->columns && i < b->format->column_count; i++) {
        buffer_free(&b->columns[i].values);
        buffer_free(&b->columns[i].offsets);
        buffer_free(&b->columns[i].valid);
        buffer_free(&b->columns[i].is_default);
        buffer_free(&b->columns[i].element_valid);
    }
    free(b->columns);
    free((void *)b->column_views);
    buffer_free(&b->rows);
    buffer_free(&b->raw);
    buffer_free(&b->rejects);
    buffer_free(&b->records);
}

static bool prepare_column(const batch_store *b, column_store *c, pgint_type type, size_t rows) {
    const size_t bitmap_len = (rows / 64 + 2) * sizeof(uint64_t);
    if (!buffer_reserve(&c->valid, bitmap_len) ||
        (b->format->default_marker.text && !buffer_reserve(&c->is_default, bitmap_len)))
        return false;
    if (type == BITMAP_TYPE)
        return buffer_reserve(&c->values, bitmap_len);
    if (!has_offsets(type)) /* Kernels store whole tiles. */
        return buffer_reserve(&c->values, (rows + TILE_ROWS) * stored_size(type));
    if (!buffer_reserve(&c->values, 1) ||
        !buffer_reserve(&c->offsets, (rows + 1) * sizeof(int32_t)))
        return false;
    *(int32_t *)c->offsets.data = 0;
    return true;
}

bool pgint_batch_prepare(batch_store *b, uint64_t input_bytes) {
    const format *f = b->format;
    if (b->prepared == b->capacity)
        return true;
    /*
     * Every row but the last has at least one byte for each column: a delimiter or the line end.
     * Allow for the last row, and for one more that is staged and then fails.
     */
    const uint64_t possible = input_bytes / f->column_count + 2;
    if (possible <= b->prepared)
        return true;
    const size_t rows = possible < b->capacity
                            ? min_size(max_size((size_t)possible, 4 * b->prepared), b->capacity)
                            : b->capacity;

    for (size_t i = 0; i < f->column_count; i++)
        if (column_type(f, i) != PGINT_SKIP &&
            !prepare_column(b, &b->columns[i], column_type(f, i), rows))
            return false;
    if (f->flags & PGINT_KEEP_ROWS && !buffer_reserve(&b->rows, rows * sizeof(pgint_row)))
        return false;
    b->prepared = rows;
    return true;
}

/*
 * Frees the buffers of texts and lists if together they are far larger than any batch has needed.
 * Otherwise a long value in each column in turn would leave every column's buffer that large.
 */
static void release_excess(batch_store *b) {
    const format *f = b->format;
    size_t held = 0;
    for (size_t i = 0; i < f->column_count; i++)
        held += has_offsets(column_type(f, i)) ? b->columns[i].values.capacity : 0;
    b->max_variable_bytes = max_size(b->max_variable_bytes, b->variable_bytes);
    if (held / 8 <= max_size(b->max_variable_bytes, WINDOW_MAX) + 64 * f->column_count)
        return;
    for (size_t i = 0; i < f->column_count; i++)
        if (has_offsets(column_type(f, i))) {
            buffer_free(&b->columns[i].values);
            buffer_free(&b->columns[i].element_valid);
        }
    b->prepared = 0;
}

void pgint_batch_clear(batch_store *b) {
    release_excess(b);
    for (size_t i = 0; i < b->format->column_count; i++) {
        b->columns[i].null_count = 0;
        b->columns[i].has_default = false;
    }
    b->view.row_count = b->view.reject_count = 0;
    b->variable_bytes = b->raw_len = b->records_len = 0;
}

bool pgint_batch_reserve_raw(batch_store *b, size_t len) {
    return buffer_reserve(&b->raw, b->raw_len + len + 1);
}

/* ---- Committing ---- */

/* Writes `count` bits at bit `at`, and clears the rest of their last word. */
static void append_bits(const buffer *bitmap, size_t at, uint64_t bits, size_t count) {
    uint64_t *word = (uint64_t *)bitmap->data + at / 64;
    const size_t shift = at % 64;
    bits &= low_bits(count);
    store64(word, (shift ? load64(word) : 0) | bits << shift);
    store64(word + 1, bits >> 1 >> (63 - shift));
}

/*
 * Bitmaps are written lazily, from the first NULL or DEFAULT on. This fills in the `count` bits
 * before that with `usual`.
 */
static void catch_up(const buffer *bitmap, size_t count, bool usual) {
    memset(bitmap->data, usual ? 0xFF : 0, count / 64 * sizeof(uint64_t));
    store64((uint64_t *)bitmap->data + count / 64, usual ? low_bits(count % 64) : 0);
}

static NEVER_INLINE void commit_kinds(column_store *c, size_t first, size_t count) {
    const uint64_t nulls = c->staged_nulls & low_bits(count);
    const uint64_t defaults = c->staged_defaults & low_bits(count);
    if (nulls && !c->null_count)
        catch_up(&c->valid, first, true);
    if (nulls)
        c->null_count += count_bits(nulls);
    if (c->null_count)
        append_bits(&c->valid, first, ~nulls, count);

    if (defaults && !c->has_default)
        catch_up(&c->is_default, first, false);
    c->has_default |= defaults != 0;
    if (c->has_default)
        append_bits(&c->is_default, first, defaults, count);
}

static uint64_t without_bits(uint64_t bits, uint64_t dropped) {
    while (bits && dropped) {
        const uint64_t below = low_bits(highest_bit(dropped));
        bits = (bits & below) | (bits >> 1 & ~below);
        dropped &= below;
    }
    return bits;
}

static void move_bits_down(uint8_t *bitmap, size_t to, size_t from, size_t count) {
    for (; count--; to++, from++) {
        const unsigned bit = bitmap[from / 8] >> from % 8 & 1;
        bitmap[to / 8] = (uint8_t)((bitmap[to / 8] & ~(1U << to % 8)) | bit << to % 8);
    }
}

/* Moves staged rows [from, from + count) down to `to`. */
static void move_rows(const batch_store *b, const column_store *c, pgint_type type, size_t to,
                      size_t from, size_t count) {
    const size_t size = stored_size(type);
    if (!has_offsets(type)) {
        char *values = staged_values(b, c, type);
        memmove(values + to * size, values + from * size, count * size);
        return;
    }
    char *elements = c->values.data;
    int32_t *offsets = staged_offsets(b, c);
    const int32_t gap = offsets[from] - offsets[to];
    const size_t old_start = (size_t)offsets[from], new_start = (size_t)offsets[to];
    const size_t moved = (size_t)offsets[from + count] - old_start;
    memmove(elements + new_start * size, elements + old_start * size, moved * size);
    if (is_list(type))
        move_bits_down(c->element_valid.data, new_start, old_start, moved);
    for (size_t i = 1; i <= count; i++)
        offsets[to + i] = offsets[from + i] - gap;
}

static NEVER_INLINE void close_gaps(const batch_store *b, column_store *c, pgint_type type,
                                    size_t count, uint64_t dropped) {
    c->staged_nulls = without_bits(c->staged_nulls, dropped);
    c->staged_defaults = without_bits(c->staged_defaults, dropped);
    c->staged_truths = without_bits(c->staged_truths, dropped);
    for (size_t to = lowest_bit(dropped); dropped;) {
        const size_t from = lowest_bit(dropped) + 1;
        dropped &= dropped - 1;
        const size_t run = (dropped ? lowest_bit(dropped) : count) - from;
        move_rows(b, c, type, to, from, run);
        to += run;
    }
}

void pgint_batch_commit(batch_store *b, size_t count, uint64_t dropped) {
    const format *f = b->format;
    const size_t first = b->view.row_count, kept = count - (dropped ? count_bits(dropped) : 0);
    b->variable_bytes = b->raw_len;
    for (size_t i = 0; i < f->column_count; i++) {
        const pgint_type type = column_type(f, i);
        column_store *c = &b->columns[i];
        if (type == PGINT_SKIP)
            continue;
        if (dropped)
            close_gaps(b, c, type, count, dropped);
        if (has_offsets(type))
            b->variable_bytes += (size_t)staged_offsets(b, c)[kept] * stored_size(type);
        else if (type == BITMAP_TYPE)
            append_bits(&c->values, first, c->staged_truths, kept);
        if (c->staged_nulls | c->null_count)
            commit_kinds(c, first, kept);
    }
    b->view.row_count += kept;
}

reject_result pgint_batch_reject(batch_store *b, const fault *why, const pgint_row *row,
                                 size_t rows_before) {
    const size_t size = pgint_error_size(b->format, why, row);
    if (b->view.reject_count == 0) {
        if (!buffer_reserve(&b->records, max_size(size, b->format->batch_bytes)) ||
            !buffer_reserve(&b->rejects, (b->format->batch_bytes / sizeof(error_record) + 1) *
                                             sizeof(pgint_error *)))
            return REJECT_NO_MEMORY;
    } else if (b->records_len + size > b->format->batch_bytes) {
        return REJECT_DOES_NOT_FIT;
    }
    pgint_error *error =
        pgint_error_write((char *)b->records.data + b->records_len, b->format, why, row);
    error->rows_before = rows_before;
    ((const pgint_error **)b->rejects.data)[b->view.reject_count++] = error;
    b->records_len += size;
    return REJECT_ADDED;
}

static size_t count_clear_bits(const uint8_t *bitmap, size_t count) {
    size_t set = 0;
    for (size_t at = 0; at < count; at += 64)
        set += count_bits(read_bits(bitmap, at, min_size(count - at, 64)));
    return count - set;
}

const pgint_batch *pgint_batch_finish(batch_store *b) {
    for (size_t i = 0; i < b->format->column_count; i++) {
        column_store *c = &b->columns[i];
        c->null_elements =
            is_list(column_type(b->format, i))
                ? count_clear_bits(c->element_valid.data, (size_t)*staged_offsets(b, c))
                : 0;
        c->view = (pgint_vector){
            .values = c->values.data,
            .offsets = c->offsets.data,
            .valid = c->null_count ? c->valid.data : NULL,
            .is_default = c->has_default ? c->is_default.data : NULL,
            .element_valid = c->null_elements ? c->element_valid.data : NULL,
        };
    }
    pgint_row *rows = b->rows.data;
    const char *raw = b->raw.data;
    for (size_t i = 0; rows && i < b->view.row_count; raw += rows[i++].len)
        rows[i].bytes = raw;
    b->view.rows = rows;
    b->view.rejects = b->rejects.data;
    return &b->view;
}

pgint_strings pgint_strings_from_rows(const pgint_vector *vector, size_t first, size_t count) {
    if (count == 0)
        return (pgint_strings){0};
    return (pgint_strings){.count = count,
                           .data = vector->values,
                           .data_len = (size_t)vector->offsets[first + count],
                           .begin = vector->offsets + first,
                           .end = vector->offsets + first + 1,
                           .valid = vector->valid,
                           .valid_offset = first};
}

pgint_strings pgint_strings_from_vector(const pgint_vector *vector, size_t rows) {
    return pgint_strings_from_rows(vector, 0, rows);
}
