/*
 * Stages a block's integers, usually a column at a time. If the table has only integers, all fields
 * are converted in file order, where they are adjacent, and the values are then transposed.
 */
#include "../general/integer.h"
#include "stage.h"

/* Handles a field that the kernel has declined, and so staged as 0. False if it is invalid. */
ALWAYS_INLINE bool parse_declined_integer(const window *w, size_t column, size_t row, extent e) {
    pgint_reader *r = w->reader;
    const format *f = &r->format;
    column_store *c = &r->batch.columns[column];
    if (is_marker(f->null_marker, w->text + e.begin, e.len) &&
        !(f->types[column] & PGINT_FORCE_NOT_NULL)) {
        stage_kind(c, row, PGINT_FIELD_NULL);
        return true;
    }
    pgint_field field;
    if (!read_field(w, column, row, e, &field))
        return false;
    const pgint_type type = column_type(f, column);
    return field.kind != PGINT_FIELD_VALUE ||
           pgint_general_parse(field.text, field.len,
                               staged_values(&r->batch, c, type) + row * type, type) == PGINT_OK;
}

/* ---- A column at a time ---- */

uint64_t pgint_stage_integers(const window *w, const field_run *run, size_t column) {
    pgint_reader *r = w->reader;
    const format *f = &r->format;
    const pgint_type type = column_type(f, column);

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
            if (is_any_marker(f, column, spans.base + spans.end[row] - spans.length[row],
                              spans.length[row]))
                spans.length[row] = 0;
    const uint64_t accepted = r->column_loops.convert[type_index(type)](
        &spans, staged_values(&r->batch, &r->batch.columns[column], type));

    uint64_t failed = 0;
    FOR_EACH_BIT (row, ~accepted & low_bits(run->count))
        failed |=
            (uint64_t)!parse_declined_integer(w, column, (size_t)row, field_at(run, (size_t)row))
            << row;
    return failed;
}

/* ---- In file order ---- */

/* The parts of the reader's `file_order` buffer. */
typedef struct {
    void *values;
    uint64_t *accepted;
    uint16_t *before, *end;
} file_order_memory;

static bool reserve_file_order(pgint_reader *r, size_t rows, file_order_memory *memory) {
    const size_t whole_tiles = (rows + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
    const size_t blocks = whole_tiles * r->format.column_count / BLOCK_ROWS + 2;
    const size_t fields = blocks * BLOCK_ROWS;
    if (!buffer_reserve(&r->file_order, 64 + fields * (sizeof(int64_t) + 2 * sizeof(uint16_t)) +
                                            blocks * sizeof(uint64_t)))
        return false;
    char *const start = r->file_order.data;
    memory->values = start + (-(uintptr_t)start & 63); /* No vector then straddles a cache line. */
    memory->before = (uint16_t *)((int64_t *)memory->values + fields);
    memory->end = memory->before + fields;
    memory->accepted = (uint64_t *)(memory->end + fields);
    return true;
}

/*
 * r = ceil(2^32 / columns), to divide by multiplying. For n < 65536, n * r >> 32 is n / columns,
 * and the low 32 bits of n * r are below r exactly when columns divides n, as at the end of a row.
 */
ALWAYS_INLINE uint64_t columns_reciprocal(const format *f) {
    return (uint64_t)(UINT32_MAX / (uint32_t)f->column_count) + 1;
}

/*
 * Finds the bounds of `count` fields. The list of separators is used as it is, unless CRs or quotes
 * must be excluded, or the last block must be padded with empty fields. As in measure_run, only a
 * field's last byte is tested for a quote.
 */
static field_list list_fields(const window *w, const uint16_t *first, size_t count,
                              const file_order_memory *memory) {
    const format *f = &w->reader->format;
    const char *text = w->text, quote = (char)(w->index.any_marks ? f->dialect.quote : '\0');
    field_list fields = {.text = text,
                         .history = w->history,
                         .len = w->len,
                         .before = first,
                         .end = first + 1,
                         .blocks = (count + BLOCK_ROWS - 1) / BLOCK_ROWS,
                         .ahead = w->index.clean};
    const bool can_reuse_starts = !quote && count % BLOCK_ROWS == 0;
    if (can_reuse_starts && !w->crlf)
        return fields;

    uint16_t *restrict end = memory->end;
    fields.end = end;
    if (w->crlf) {
        const uint32_t step = (uint32_t)columns_reciprocal(f);
        uint32_t fraction = 0;
        for (size_t i = 0; i < count; i++)
            end[i] = (uint16_t)(first[i + 1] - ((fraction += step) <= step - 1));
    } else {
        memcpy(end, first + 1, count * sizeof *end);
    }
    if (can_reuse_starts)
        return fields;

    uint16_t *restrict before = memcpy(memory->before, first, count * sizeof *before);
    fields.before = before;
    if (quote) {
        uint16_t *restrict closed = memory->values; /* Borrowed: no values are there yet. */
        closed[0] = end[0] && text[end[0] - 1] == quote;
        PARTLY_UNROLLED
        for (size_t i = 1; i < count; i++)
            closed[i] = text[end[i] - (size_t)1] == quote;
        for (size_t i = 0; i < count; i++) {
            before[i] = (uint16_t)(before[i] + closed[i]);
            end[i] = (uint16_t)(end[i] - closed[i]);
        }
    }
    for (size_t i = count; i < fields.blocks * BLOCK_ROWS; i++) {
        before[i] = (uint16_t)(first[count] - 1);
        end[i] = first[count];
    }
    return fields;
}

/* Copies integers to another type. Returns false unless they all fit. */
ALWAYS_INLINE bool copy_as(const void *restrict from, pgint_type from_type, size_t count,
                           void *restrict to, pgint_type to_type) {
    uint64_t beyond = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t value =
            from_type == PGINT_I32 ? ((const int32_t *)from)[i] : ((const int64_t *)from)[i];
        store_integer(to, i, (uint64_t)value, to_type);
        beyond |= (uint64_t)value + type_max(to_type) + 1;
    }
    return to_type >= from_type || beyond / 2 <= type_max(to_type);
}

ALWAYS_INLINE char *staged_column(const pgint_reader *r, size_t column, pgint_type type) {
    return staged_values(&r->batch, &r->batch.columns[column], type);
}

static NEVER_INLINE bool copy_to_column(const pgint_reader *r, size_t column, const void *from,
                                        pgint_type from_type, size_t count) {
    const pgint_type type = column_type(&r->format, column);
    void *to = staged_column(r, column, type);
    if (from_type == PGINT_I32)
        return type == PGINT_I16 ? copy_as(from, PGINT_I32, count, to, PGINT_I16)
                                 : copy_as(from, PGINT_I32, count, to, PGINT_I64);
    return type == PGINT_I16 ? copy_as(from, PGINT_I64, count, to, PGINT_I16)
                             : copy_as(from, PGINT_I64, count, to, PGINT_I32);
}

/* Copies values from file order to their columns. False if one overflows its column's type. */
ALWAYS_INLINE bool transpose_to_columns(const pgint_reader *r, const char *values, size_t rows,
                                        pgint_type type) {
    const format *f = &r->format;
    const size_t stride = f->column_count, at_once = 16 / type;
    /* Receives columns that must be converted to another width, and any past the last column. */
    union {
        int32_t i32[BLOCK_ROWS];
        int64_t i64[BLOCK_ROWS];
    } spare[4];
    for (size_t first = 0; first < stride; first += at_once) {
        char *to[4];
        UNROLLED
        for (size_t i = 0; i < at_once; i++)
            to[i] = first + i < stride && column_type(f, first + i) == type
                        ? staged_column(r, first + i, type)
                        : (char *)&spare[i];
        r->row_loops.transpose[type_index(type)](values + first * type, stride, rows, to);
        for (size_t i = 0; f->integer_widths != type && i < at_once && first + i < stride; i++)
            if (to[i] == (char *)&spare[i] && !copy_to_column(r, first + i, to[i], type, rows))
                return false;
    }
    return true;
}

/*
 * Tries 32-bit conversion first, which is twice as fast. Once a field is too long for it, the rest
 * of the window uses 64 bits.
 */
static bool convert_fields(window *w, field_list *fields, const file_order_memory *memory) {
    pgint_reader *r = w->reader;
    const bool has_bigint = r->format.integer_widths & PGINT_I64;
    if (w->file_order_type == PGINT_I32) {
        fields->limit = has_bigint ? (uint32_t)type_digits(PGINT_I32) - 1 : span_limit(PGINT_I32);
        if (r->row_loops.convert_in_file_order[type_index(PGINT_I32)](fields, memory->values,
                                                                      memory->accepted))
            return true;
        w->file_order_type = PGINT_I64;
    }
    fields->limit = span_limit(PGINT_I64);
    if (has_bigint && r->row_loops.convert_in_file_order[type_index(PGINT_I64)] &&
        r->row_loops.convert_in_file_order[type_index(PGINT_I64)](fields, memory->values,
                                                                  memory->accepted)) {
        r->prefetched +=
            after(fields->end[fields->blocks * BLOCK_ROWS - 1]) - after(*fields->before);
        return true;
    }
    return false;
}

/*
 * Handles the fields that the kernel has declined, and returns a bit for each row that fails. Most
 * are NULLs, at unpredictable places, so a first pass finds those without branching.
 */
static NEVER_INLINE uint64_t parse_declined_fields(const window *w, const uint16_t *first,
                                                   const field_list *fields, uint64_t *accepted) {
    const format *f = &w->reader->format;
    column_store *columns = w->reader->batch.columns;
    const size_t stride = f->column_count;
    const uint64_t step = columns_reciprocal(f);
    const marker_filter nulls = filter_for(f->null_marker);
    const bool can_filter = f->null_marker.len < 8 &&
                            fields->end[fields->blocks * BLOCK_ROWS - 1] + (size_t)8 <= w->len;
    for (size_t block = 0; can_filter && block < fields->blocks; block++) {
        uint64_t found = 0;
        FOR_EACH_BIT (bit, ~accepted[block]) {
            const size_t field = block * BLOCK_ROWS + (size_t)bit, begin = after(first[field]);
            const size_t row = (size_t)(field * step >> 32), column = field - row * stride;
            const uint64_t is_null =
                opaque(may_be_marker(nulls, w->text + begin, fields->end[field] - begin) &
                       !(f->types[column] & PGINT_FORCE_NOT_NULL));
            columns[column].staged_nulls |= is_null << row;
            found |= is_null << bit;
        }
        accepted[block] |= found;
    }

    uint64_t failed = 0;
    for (size_t block = 0; block < fields->blocks; block++)
        FOR_EACH_BIT (bit, ~accepted[block]) {
            const size_t field = block * BLOCK_ROWS + (size_t)bit;
            const size_t row = (size_t)(field * step >> 32), column = field - row * stride;
            const field_run run = run_of_column(w, first, row + 1, column);
            failed |= (uint64_t)!parse_declined_integer(w, column, row, field_at(&run, row)) << row;
        }
    return failed;
}

bool pgint_stage_in_file_order(window *w, const uint16_t *first, size_t count, uint64_t *failed) {
    pgint_reader *r = w->reader;
    const size_t field_count = count * r->format.column_count;
    file_order_memory memory;
    if (!reserve_file_order(r, count, &memory))
        return false;
    field_list fields = list_fields(w, first, field_count, &memory);
    if (!convert_fields(w, &fields, &memory)) {
        w->file_order_type = 0;
        return false;
    }
    if (!(w->file_order_type == PGINT_I32
              ? transpose_to_columns(r, memory.values, count, PGINT_I32)
              : transpose_to_columns(r, memory.values, count, PGINT_I64)))
        return false;

    memory.accepted[fields.blocks - 1] |= ~low_bits((field_count - 1) % BLOCK_ROWS + 1);
    uint64_t all = UINT64_MAX;
    for (size_t block = 0; block < fields.blocks; block++)
        all &= memory.accepted[block];
    if (~all)
        *failed |= parse_declined_fields(w, first, &fields, memory.accepted);
    return true;
}
