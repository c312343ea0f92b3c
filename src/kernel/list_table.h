/* The loops for lists of plain decimals. A kernel without vectors has none. */
#ifndef PGINT_KERNEL_LIST_TABLE_H
#define PGINT_KERNEL_LIST_TABLE_H

#include "field_list.h"

/* Laid out for a shuffle: byte b is bit b / 16 % 8 of halves[b / 128][b % 16]. */
typedef struct {
    uint8_t halves[2][16];
} byte_set;

/* X(name, C type, integer_type) */
#define EACH_LIST_TYPE(X)          \
    X(i32, int32_t, 4)             \
    X(i64, int64_t, 8)             \
    X(u32, uint32_t, 4 + UNSIGNED) \
    X(u64, uint64_t, 8 + UNSIGNED)

enum { LIST_TYPES = 4 };

ALWAYS_INLINE size_t list_type_index(integer_type type) {
    return type_size(type) / 8 + (is_signed(type) ? 0 : 2);
}

typedef struct {
    /* Writes a word for each stripe, with a bit for each byte in the set, which must be ASCII. */
    void (*find_members)(const byte_set *set, const char *text, size_t stripes, uint64_t *bits);
    position_lister *list_positions;
    /* Both convert one block. convert_neighbours is optional; if it gives up, use `convert`. */
    field_converter *convert_neighbours[LIST_TYPES];
    uint64_t (*convert[LIST_TYPES])(const field_list *fields, void *values);
} list_table;

DECLARE_TABLE(list);

#endif
