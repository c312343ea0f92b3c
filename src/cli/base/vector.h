/* Looking into the reader's columns. */
#ifndef PGINT_CLI_VECTOR_H
#define PGINT_CLI_VECTOR_H

#include "text.h"

#include <pgint/column.h>
#include <pgint/reader.h>

static inline span field_span(const pgint_field *field) {
    return (span){field->text, field->len};
}

static inline bool bit_at(const uint8_t *bitmap, size_t row) {
    return bitmap[row / 8] >> row % 8 & 1;
}

static inline pgint_field_kind kind_at(const pgint_vector *column, size_t row) {
    return !column->valid || bit_at(column->valid, row)            ? PGINT_FIELD_VALUE
           : column->is_default && bit_at(column->is_default, row) ? PGINT_FIELD_DEFAULT
                                                                   : PGINT_FIELD_NULL;
}

static inline int64_t integer_at(const pgint_vector *column, pgint_type type, size_t row) {
    return type == PGINT_I32   ? ((const int32_t *)column->values)[row]
           : type == PGINT_I64 ? ((const int64_t *)column->values)[row]
                               : ((const int16_t *)column->values)[row];
}

/* Of the rows [from, to) of a BYTES column. */
static inline span bytes_of(const pgint_vector *column, size_t from, size_t to) {
    return (span){(const char *)column->values + column->offsets[from],
                  (size_t)(column->offsets[to] - column->offsets[from])};
}

#endif
