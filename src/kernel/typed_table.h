/* The loops for columns of decimals, floats, dates, times, booleans and UUIDs. */
#ifndef PGINT_KERNEL_TYPED_TABLE_H
#define PGINT_KERNEL_TYPED_TABLE_H

#include "../general/target.h"
#include "column_table.h"

enum {
    LONGEST_TEXT = 40, /* A sign, 38 digits and a point. */
    TEXT_MARGIN = 48   /* So many bytes may be read on either side of a row. */
};

/*
 * Row i is base[begin[i]..end[i]), of at most LONGEST_TEXT bytes. A row to be declined is empty,
 * and so are those from `count` to the end of the block. All have their margins, so that a loop
 * loads first and looks at the length later.
 */
typedef struct {
    _Alignas(32) uint32_t length[BLOCK_ROWS];
    uint32_t own_begins[BLOCK_ROWS], own_ends[BLOCK_ROWS];
    const uint32_t *begin, *end; /* Its own, or the caller's offsets where those will do. */
    const char *base;            /* May lie outside any object: use address_from. */
    size_t count;
    uint64_t wanted; /* The rows that are not NULL. The others may be accepted too. */
    uint32_t longest;
    /* Views have no margins, and nor has either end of the data, so such rows are copied. */
    char copy[TEXT_MARGIN + BLOCK_ROWS * LONGEST_TEXT + TEXT_MARGIN];
} text_block;

/* Where a block's results go. There is room for BLOCK_ROWS of each. */
typedef struct {
    void *values;         /* Zero where declined. For booleans, one uint64_t. */
    uint16_t *scales;     /* Only for TO_DECIMAL_AS_WRITTEN. */
    uint64_t local_times; /* Only for TO_TIMESTAMPTZ: the rows that have no offset. */
} block_output;

/* Returns a bit for each row that it accepts. */
typedef uint64_t typed_loop(const text_block *text, const target *to, block_output *out);

typedef struct {
    /* Describes `count` strings from `first`, NULL or not. */
    void (*measure)(const pgint_strings *in, size_t first, size_t count, text_block *text);
    /* Takes spaces, and perhaps a "+", off the rows. Returns whether there were any. */
    bool (*trim)(text_block *text, bool with_plus);
    typed_loop *convert[KINDS_WITH_VALUES];
} typed_table;

DECLARE_TABLE(typed);

#endif
