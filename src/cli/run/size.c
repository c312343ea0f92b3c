/* Works out the size that PostgreSQL gives a row in a table. */
#include "worker.h"

enum {
    ROW_HEADER = 23,
    ALIGNMENT = 8,
    POINTER_SIZE = 18, /* What stays of a value that is moved out. */
    LONGEST_INLINE = 23
};

static size_t aligned(size_t size, size_t alignment) {
    return alignment > 1 ? (size + alignment - 1) / alignment * alignment : size;
}

static size_t header_size(size_t width, bool has_null) {
    return aligned(ROW_HEADER + (has_null ? (width + 7) / 8 : 0), ALIGNMENT);
}

static size_t alignment_of(const column_type *t) {
    return t->sql.oid == PGINT_SQL_UUID ? 1 : t->size;
}

bool may_be_too_big(const table *t) {
    size_t size = header_size(t->dialect.width, true);
    for (size_t i = 0; i < t->dialect.width; i++) {
        const column_type *type = &t->columns[i].type;
        size += type->size ? type->size + alignment_of(type) - 1 : 1 + LONGEST_INLINE;
    }
    return size > MAX_STORED_SIZE;
}

/* Two bytes, and two more for each group of four digits. Groups count from the point, and those of
 * only zeros at either end are not stored. */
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

static size_t varying_size(const column_type *t, span value) {
    size_t len = t->sql.oid == PGINT_SQL_NUMERIC ? numeric_len(span_trim(value)) : value.len;
    if (t->sql.oid == PGINT_SQL_CHAR)
        len = max_size(len, (size_t)t->sql.precision);
    return len <= LONGEST_INLINE ? 1 + len : POINTER_SIZE;
}

size_t stored_size(const table *t, const pgint_vector *const *columns, size_t row) {
    size_t size = 0;
    bool has_null = false;
    for (size_t i = 0; i < t->dialect.width; i++) {
        const column_type *type = &t->columns[i].type;
        if (field_kind_at(columns[i], row) != PGINT_FIELD_VALUE)
            has_null = true;
        else if (type->size)
            size = aligned(size, alignment_of(type)) + type->size;
        else
            size += varying_size(type, value_at(columns[i], row));
    }
    return aligned(header_size(t->dialect.width, has_null) + size, ALIGNMENT);
}
