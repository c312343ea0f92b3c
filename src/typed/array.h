/* Converts a block of arrays or vectors, for the column calls and the reader alike. */
#ifndef PGINT_TYPED_ARRAY_H
#define PGINT_TYPED_ARRAY_H

#include "../general/array.h"
#include "block.h"

typedef struct {
    size_t count;
    lexer texts[BLOCK_ROWS]; /* {NULL, NULL} for a NULL. */
    uint8_t status[BLOCK_ROWS];
} array_block;

/* As pgint_array_capacity, for `rows` rows with `bytes` of text in all. */
ALWAYS_INLINE size_t most_elements(const target *to, size_t rows, size_t bytes) {
    return to->precision ? rows * (size_t)to->precision : bytes / 2;
}

/*
 * Appends the rows' elements to `out`, writes where each row ends to `ends`, and sets each row's
 * status. Returns the rows that failed.
 */
uint64_t pgint_convert_arrays(const all_loops *loops, const target *to, array_block *rows,
                              int32_t *ends, pgint_elements *out);

/* As pgint_column_array. To only check the rows, `offsets` and `elements` are null. */
size_t pgint_convert_array_column(const pgint_strings *in, const target *to, int32_t *offsets,
                                  pgint_elements *elements, uint8_t *valid, uint8_t *status);

#endif
