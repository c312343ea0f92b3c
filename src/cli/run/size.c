#include "size.h"

enum {
    ROW_HEADER = 23,
    ALIGNMENT = 8,
    POINTER_SIZE = 18, /* What stays of a value that is moved out. */
    LONGEST_INLINE = 23
};

static size_t aligned(size_t size, size_t alignment) {
    return alignment > 1 ? (size + alignment - 1) / alignment * alignment : size;
}

static size_t header_size(const plan *p, bool has_null) {
    return aligned(ROW_HEADER + (has_null ? (p->column_count + 7) / 8 : 0), ALIGNMENT);
}

bool may_be_too_big(const plan *p) {
    size_t size = header_size(p, true);
    for (size_t i = 0; i < p->column_count; i++) {
        const column_type t = p->columns[i].type;
        size += type_size(t) ? type_size(t) + type_alignment(t) - 1 : 1 + LONGEST_INLINE;
    }
    return size > MOST_STORED_SIZE;
}

/* Two bytes, and two for each group of four digits, counted from the point, that is needed. */
static size_t numeric_len(span value) {
    const char *point = memchr(value.bytes, '.', value.len), *first = NULL, *last = NULL;
    const char *end = value.bytes;
    for (; end < value.bytes + value.len && to_lower(*end) != 'e'; end++)
        if (is_digit(*end) && *end != '0') {
            first = first ? first : end;
            last = end;
        }
    if (!first)
        return 2;
    point = point ? point : end;
    const ptrdiff_t high = first < point ? (point - first - 1) / 4 : -((first - point + 3) / 4);
    const ptrdiff_t low = last < point ? (point - last - 1) / 4 : -((last - point + 3) / 4);
    return 2 + 2 * (size_t)(high - low + 1);
}

static size_t varying_size(column_type t, span value) {
    size_t len = t.sql.oid == PGINT_SQL_NUMERIC ? numeric_len(span_trim(value)) : value.len;
    if (t.sql.oid == PGINT_SQL_CHAR)
        len = max_size(len, (size_t)t.sql.precision);
    return len <= LONGEST_INLINE ? 1 + len : POINTER_SIZE;
}

/* The size of a row's values once one more follows them. */
static size_t with_value(size_t size, column_type t, span value) {
    return type_size(t) ? aligned(size, type_alignment(t)) + type_size(t)
                        : size + varying_size(t, value);
}

size_t stored_size(const plan *p, const pgint_batch *batch, size_t row) {
    size_t size = 0;
    bool has_null = false;
    for (size_t i = 0; i < p->column_count; i++) {
        const column_type t = p->columns[i].type;
        if (kind_at(batch->columns[i], row) != PGINT_FIELD_VALUE)
            has_null = true;
        else
            size = with_value(
                size, t, type_size(t) ? span_of("") : bytes_of(batch->columns[i], row, row + 1));
    }
    return aligned(header_size(p, has_null) + size, ALIGNMENT);
}

/* Each escape that clean writes is two bytes for one. */
static size_t unescaped_len(span field) {
    size_t len = 0;
    for (size_t at = 0; at < field.len; len++)
        at += field.bytes[at] == '\\' ? 2 : 1;
    return len;
}

static size_t written_size(const plan *p, span row) {
    size_t size = 0;
    bool has_null = false;
    for (size_t i = 0; i < p->column_count; i++) {
        const span field = take_until(&row, '\t');
        if (span_is(field, "\\N") || span_is(field, "\\D"))
            has_null = true;
        else
            size = with_value(size, p->columns[i].type, (span){field.bytes, unescaped_len(field)});
    }
    return aligned(header_size(p, has_null) + size, ALIGNMENT);
}

uint64_t count_big_rows(const plan *p, span rows) {
    uint64_t count = 0;
    while (rows.len)
        count += written_size(p, take_until(&rows, '\n')) > MOST_STORED_SIZE;
    return count;
}
