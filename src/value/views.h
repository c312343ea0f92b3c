/* A block of string views, restated with offsets, which is the form that the kernels read. */
#ifndef PGINT_VALUE_VIEWS_H
#define PGINT_VALUE_VIEWS_H

#include "../base/strings.h"
#include "../kernel/column_table.h"

enum {
    VIEW_MARGIN = 64,  /* Readable before a block's first string and after its last, as a rule. */
    VIEW_COPY_MAX = 48 /* A longer string may be left out. */
};

typedef struct {
    pgint_strings strings; /* Its row 0 is the block's first. It has no NULLs of its own. */
    _Alignas(32) uint32_t begin[BLOCK_ROWS];
    _Alignas(32) uint32_t end[BLOCK_ROWS];
    char copies[BLOCK_ROWS * (sizeof(string_view) + VIEW_COPY_MAX) + 2 * VIEW_MARGIN];
} view_block;

/*
 * Restates rows [first, first + count) of a view array, up to BLOCK_ROWS of them. A row that it
 * leaves out gets a span that is reversed or out of bounds: a kernel declines it, and string_at
 * finds it in `in`. The result's data_len is at least SPAN_REACH.
 */
const pgint_strings *pgint_restate_views(const pgint_strings *in, size_t first, size_t count,
                                         view_block *block);

/*
 * For either form: the strings to give a kernel, with *first moved to where the block is in them.
 * A column of nothing but NULLs may have no `begin` at all.
 */
ALWAYS_INLINE const pgint_strings *with_offsets(const pgint_strings *in, size_t *first,
                                                size_t count, uint64_t present, view_block *block) {
    if (!has_views(in) || !present)
        return in;
    in = pgint_restate_views(in, *first, count, block);
    *first = 0;
    return in;
}

#endif
