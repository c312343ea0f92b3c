/* Converts a block of Arrow string views to offsets, which is the form that the kernels read. */
#ifndef PGINT_VALUE_VIEWS_H
#define PGINT_VALUE_VIEWS_H

#include "../base/strings.h"
#include "../kernel/column_table.h"

enum {
    VIEW_MARGIN = 64, /* Bytes usually readable before a block's first string and after its last. */
    VIEW_COPY_MAX = 48 /* A longer string may be left out. */
};

typedef struct {
    pgint_strings strings; /* Its row 0 is the block's first. It has no NULLs of its own. */
    _Alignas(32) uint32_t begin[BLOCK_ROWS];
    _Alignas(32) uint32_t end[BLOCK_ROWS];
    char copies[BLOCK_ROWS * (sizeof(string_view) + VIEW_COPY_MAX) + 2 * VIEW_MARGIN];
} view_block;

/*
 * Describes up to BLOCK_ROWS rows of a view array, [first, first + count), by offsets. A row that
 * it leaves out gets a reversed or out-of-bounds span, so that the kernel declines it and the
 * caller reads it from `in` with string_at. The result's data_len is at least SPAN_REACH.
 */
const pgint_strings *pgint_views_to_offsets(const pgint_strings *in, size_t first, size_t count,
                                            view_block *block);

/*
 * Returns strings with offsets for a kernel: `in` itself, or its views converted into `block`.
 * *first becomes the block's first row in the result. A column of nothing but NULLs may have no
 * `begin` at all.
 */
ALWAYS_INLINE const pgint_strings *with_offsets(const pgint_strings *in, size_t *first,
                                                size_t count, uint64_t present, view_block *block) {
    if (!has_views(in) || !present)
        return in;
    in = pgint_views_to_offsets(in, *first, count, block);
    *first = 0;
    return in;
}

#endif
