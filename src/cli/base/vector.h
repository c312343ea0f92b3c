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

static inline pgint_field_kind field_kind_at(const pgint_vector *column, size_t row) {
    return !column->valid || bit_at(column->valid, row)            ? PGINT_FIELD_VALUE
           : column->is_default && bit_at(column->is_default, row) ? PGINT_FIELD_DEFAULT
                                                                   : PGINT_FIELD_NULL;
}

/* The bytes of the rows [from, to) of a text column, end to end. */
static inline span bytes_of(const pgint_vector *column, size_t from, size_t to) {
    return (span){(const char *)column->values + column->offsets[from],
                  (size_t)(column->offsets[to] - column->offsets[from])};
}

static inline span value_at(const pgint_vector *column, size_t row) {
    return bytes_of(column, row, row + 1);
}

/* One value, as the library's column calls take it. */
typedef struct {
    int64_t bounds[2];
    pgint_strings strings;
} one_string;

static inline const pgint_strings *as_column(one_string *room, span value) {
    *room = (one_string){{0, (int64_t)value.len},
                         {1, value.bytes, value.len, room->bounds, room->bounds + 1, 1, NULL, 0}};
    return &room->strings;
}

#endif
