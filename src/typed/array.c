/*
 * Arrays and vectors. A kernel wants 64 elements at once, and a row may have three or three
 * thousand. So the rows are copied end to end into a buffer, without their brackets, and the buffer
 * is converted as one list:
 *
 *     rows      {1,22}  {333}  {4,NULL}
 *     buffer    1,22,333,4,NULL,
 *     parts     ----|---|------|
 *
 * Each row then takes the elements of its part. A long row has a part in each of several buffers.
 * If a row has anything but numbers and NULLs between its commas, or has the wrong dimensions, what
 * it took is dropped, and the general parser reads it afresh.
 */
#include "array.h"

#include "../base/strings.h"
#include "types.h"

/* The buffer starts and ends with a stripe of zeros, as margins for the kernels. */
enum { MARGIN = 64, BUFFER_END = 64 * MAX_COMMA_STRIPES };

typedef struct {
    /* The block of elements that has been converted last. */
    _Alignas(64) char values[BLOCK_ROWS * sizeof(int64_t)];
    char text[BUFFER_END + MARGIN];
    size_t len;
    bool has_spaces;
    uint16_t commas[1 + BUFFER_END + LIST_SLACK]; /* Element i ends at commas[i + 1]. */
    size_t count, taken;                          /* Of elements. */
    uint64_t nulls, declined;                     /* A bit for each of `values`. */

    const all_loops *loops;
    const target *to;
} element_buffer;

/* ---- From the buffer to elements ---- */

static uint64_t run_element_kernel(element_buffer *b, const field_offsets *at, size_t count) {
    const target_kind kind = b->to->element;
    const pgint_strings elements = {.count = BLOCK_ROWS,
                                    .data = b->text,
                                    .data_len = b->len + MARGIN,
                                    .begin = at->begin,
                                    .end = at->end};
    if (!is_integer_kind(kind))
        return convert_plain_floats(&b->loops->typed, &elements, count, kind, b->values);
    const pgint_type type = (pgint_type)value_size(kind);
    span_block spans;
    b->loops->integers.measure_strings(&elements, 0, BLOCK_ROWS, UINT64_MAX, span_limit(type),
                                       &spans);
    return b->loops->integers.convert[type_index(type)](&spans, b->values);
}

static void convert_next_elements(element_buffer *b) {
    const size_t count = min_size(b->count - b->taken, BLOCK_ROWS),
                 size = value_size(b->to->element);
    const uint16_t *before = b->commas + b->taken;
    field_offsets at;
    for (size_t i = 0; i < count; i++) {
        at.begin[i] = before[i] + 1U;
        at.end[i] = before[i + 1];
    }
    for (size_t i = count; i < BLOCK_ROWS; i++) /* A whole block is measured faster than a part. */
        at.begin[i] = at.end[i] = MARGIN;
    /* Python and JSON write a space after each comma. */
    for (size_t i = 0; b->has_spaces && i < count; i++)
        at.begin[i] += b->text[at.begin[i]] == ' ';

    b->nulls = b->declined = 0;
    FOR_EACH_BIT (i, low_bits(count) & ~run_element_kernel(b, &at, count)) {
        any_value value = {.word64 = 0};
        const element_kind kind =
            pgint_general_element(b->to, b->text + at.begin[i], at.end[i] - at.begin[i], &value);
        copy_value(b->values + i * size, &value, size);
        b->nulls |= (uint64_t)(kind == ELEMENT_NULL) << i;
        b->declined |= (uint64_t)(kind == ELEMENT_OTHER) << i;
    }
}

/* Appends the elements that end before text[end]. False if any is declined or finds no room. */
static bool take_elements(element_buffer *b, size_t end, pgint_elements *out) {
    const size_t size = value_size(b->to->element);
    size_t stop = end == b->len ? b->count : b->taken;
    while (stop < b->count && b->commas[stop + 1] < end)
        stop++;

    bool are_good = true;
    while (b->taken < stop) {
        const size_t first = b->taken % BLOCK_ROWS;
        const size_t count = min_size(stop - b->taken, BLOCK_ROWS - first);
        if (first == 0)
            convert_next_elements(b);
        are_good = are_good && !(b->declined >> first & low_bits(count)) &&
                   append_elements(out, size, b->values + first * size, count,
                                   b->nulls >> first & low_bits(count));
        b->taken += count;
    }
    return are_good;
}

/* ---- From rows to the buffer ---- */

typedef struct {
    uint16_t end;    /* In the buffer. */
    bool ends_row;   /* The row has no further part. */
    bool is_unusual; /* The row is left to the general parser. */
} part;

/* The text that has yet to be copied. */
typedef struct {
    size_t row;
    const char *at; /* Null at the start of the row. */
} array_cursor;

/* Whether the row has the right brackets, and something between them. */
static bool is_usual_row(const target *to, lexer text) {
    if (!text.at || bytes_left(&text) <= 2)
        return false;
    const char *brackets = brackets_for(to, text);
    return text.at[0] == brackets[0] && text.end[-1] == brackets[1];
}

/* Copies as much of the cursor's row as fits. False if that is not even one element. */
static bool add_part(element_buffer *b, lexer row, array_cursor *cursor, part *added) {
    const char *from = cursor->at ? cursor->at : row.at + 1;
    const size_t left = (size_t)(row.end - from); /* With the bracket, which becomes a comma. */
    size_t len = min_size(left, BUFFER_END - b->len);
    while (len < left && len > 0 && from[len - 1] != ',')
        len--;
    if (len == 0)
        return false;
    memcpy(b->text + b->len, from, len);
    b->len += len;
    b->text[b->len - 1] = ',';
    *added = (part){.end = (uint16_t)b->len, .ends_row = len == left};
    *cursor = len == left ? (array_cursor){cursor->row + 1, NULL}
                          : (array_cursor){cursor->row, from + len};
    return true;
}

/* Returns the number of parts, which is at least one. */
static size_t fill_buffer(element_buffer *b, const array_block *rows, array_cursor *cursor,
                          part *parts) {
    size_t count = 0;
    b->len = MARGIN;
    do {
        const lexer row = rows->texts[cursor->row];
        const bool is_usual = is_usual_row(b->to, row);
        if (!is_usual || !add_part(b, row, cursor, &parts[count])) {
            if (is_usual && b->len > MARGIN)
                break;
            parts[count] = (part){(uint16_t)b->len, .ends_row = true, .is_unusual = true};
            *cursor = (array_cursor){cursor->row + 1, NULL};
        }
    } while (parts[count++].ends_row && cursor->row < rows->count);

    memset(b->text + b->len, 0, MARGIN);
    b->has_spaces = memchr(b->text, ' ', b->len);
    b->count = b->loops->typed.list_commas(b->text, (b->len + 63) / 64, b->commas + 1);
    b->taken = 0;
    return count;
}

/* ---- Rows ---- */

static bool has_right_dimensions(const target *to, size_t count) {
    return to->precision ? count == (size_t)to->precision
                         : to->kind == TO_ARRAY || count <= MAX_DIMENSIONS;
}

/* Replaces the elements from `start` on with those that the general parser finds. */
static pgint_status parse_unusual_row(const target *to, lexer text, size_t start,
                                      pgint_elements *out) {
    out->count = start;
    const verdict v =
        text.at ? pgint_general_array(to, text.at, bytes_left(&text), out, &(array_fault){0})
                : PGINT_OK;
    if (text.at && v == PGINT_OK)
        return PGINT_OK;
    out->count = start;
    return append_elements(out, value_size(to->element), NULL, (size_t)to->precision, 0)
               ? status_of(v, to)
               : PGINT_ERR_USAGE;
}

uint64_t pgint_convert_arrays(const all_loops *loops, const target *to, array_block *rows,
                              int32_t *ends, pgint_elements *out) {
    element_buffer b;
    b.loops = loops;
    b.to = to;
    b.commas[0] = MARGIN - 1;
    memset(b.text, 0, MARGIN);

    uint64_t failed = 0;
    size_t row = 0, start = out->count;
    bool is_usual = true;
    for (array_cursor cursor = {0}; cursor.row < rows->count;) {
        part parts[BLOCK_ROWS];
        const size_t count = fill_buffer(&b, rows, &cursor, parts);
        for (const part *p = parts; p < parts + count; p++) {
            is_usual = take_elements(&b, p->end, out) && is_usual && !p->is_unusual;
            if (!p->ends_row)
                continue;
            rows->status[row] = is_usual && has_right_dimensions(to, out->count - start)
                                    ? PGINT_OK
                                    : (uint8_t)parse_unusual_row(to, rows->texts[row], start, out);
            failed |= (uint64_t)(rows->status[row] != PGINT_OK) << row;
            ends[row++] = (int32_t)(start = out->count);
            is_usual = true;
        }
    }
    return failed;
}

/* ---- The calls ---- */

size_t pgint_array_capacity(const pgint_strings *in, const pgint_sql_type *type) {
    const target to = pgint_target_to_convert(type, NULL);
    size_t capacity = 0;
    for (size_t row = 0; is_array_kind(to.kind) && row < in->count; row++) {
        const char *s;
        size_t len;
        const bool has_text = present_rows(in, row, 1) && string_at(in, row, &s, &len);
        capacity += min_size(most_elements(&to, 1, has_text ? len : 0), SIZE_MAX - capacity);
    }
    return capacity;
}

/* Returns the rows that are present but have a bad span. They are converted as NULLs. */
static uint64_t find_texts(const pgint_strings *in, size_t first, uint64_t present,
                           array_block *rows) {
    uint64_t bad = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const char *s;
        size_t len;
        const bool has_text = present >> i & 1 && string_at(in, first + i, &s, &len);
        rows->texts[i] = has_text ? (lexer){s, s + len} : (lexer){NULL, NULL};
        bad |= (uint64_t)!has_text << i;
    }
    return bad & present;
}

size_t pgint_convert_array_column(const pgint_strings *in, const target *to, int32_t *offsets,
                                  pgint_elements *elements, uint8_t *valid, uint8_t *status) {
    const all_loops loops = {pgint_typed_table(), pgint_column_table()};
    size_t failures = 0;
    for (size_t first = 0; first < in->count; first += BLOCK_ROWS) {
        array_block rows;
        rows.count = min_size(in->count - first, BLOCK_ROWS);
        const uint64_t present = present_rows(in, first, rows.count);
        const uint64_t misused = find_texts(in, first, present, &rows);
        int32_t unused[BLOCK_ROWS];
        pgint_elements nowhere = {.capacity = INT32_MAX};
        const uint64_t failed =
            misused |
            pgint_convert_arrays(&loops, to, &rows, offsets ? offsets + first + 1 : unused,
                                 elements ? elements : &nowhere);
        FOR_EACH_BIT (i, misused)
            rows.status[i] = PGINT_ERR_USAGE;
        if (status)
            memcpy(status + first, rows.status, rows.count);
        if (valid)
            write_bits(valid + first / 8, present & ~failed, rows.count);
        failures += count_bits(failed);
    }
    return failures;
}

size_t pgint_column_array(const pgint_strings *in, const pgint_sql_type *type, int32_t *offsets,
                          pgint_elements *elements, uint8_t *valid, uint8_t *status) {
    const target to = pgint_target_to_convert(type, NULL);
    offsets[0] = (int32_t)elements->count;
    if (is_array_kind(to.kind))
        return pgint_convert_array_column(in, &to, offsets, elements, valid, status);
    for (size_t row = 0; row < in->count; row++)
        offsets[row + 1] = offsets[0];
    /* With no type at all, this makes every row that is not NULL a PGINT_ERR_USAGE. */
    return pgint_column_convert(in, &(pgint_sql_type){0}, NULL, NULL, valid, status);
}
