/* The loops for columns of integers, which take a block of rows at a time. */
#ifndef PGINT_KERNEL_COLUMN_TABLE_H
#define PGINT_KERNEL_COLUMN_TABLE_H

#include <pgint/column.h>

#include "../base/integer.h"
#include "kernels.h"

enum {
    BLOCK_ROWS = 64, /* So that a fact about each row fits one uint64_t. */
    GROUP_ROWS = 8,  /* The most that `convert` takes at once. */
    SPAN_REACH = 32  /* So many bytes before a span's end may be read. */
};

/* From so many declined rows in a block, a second try at it costs less than the general parser. */
enum { ROWS_WORTH_A_RETRY = 12 };

/* The longest span worth converting: a sign and all digits, rounded up to 4 bytes. */
ALWAYS_INLINE uint32_t span_limit(integer_type type) {
    return (uint32_t)(is_signed(type) + type_digits(type) + 3) / 4 * 4;
}

/*
 * Row i is the length[i] bytes before base + end[i]. A row to be declined has length 0, but every
 * row has SPAN_REACH readable bytes before its end, so that conversion needs no branch.
 */
typedef struct {
    _Alignas(32) uint32_t own_ends[BLOCK_ROWS];
    _Alignas(32) uint32_t length[BLOCK_ROWS];
    const uint32_t *end; /* own_ends, or the caller's offsets where those will do. */
    const char *base;
    size_t count;     /* Rounded up to GROUP_ROWS, with declined rows. */
    uint32_t longest; /* Of the lengths; at most span_limit. */
    /* Optional: the start of prefetch_len bytes that will be wanted soon. */
    const char *upcoming;
} span_block;

/* How far ahead of a column's strings to prefetch. */
enum { COLUMN_LOOKAHEAD = 2048 };

/* How much to prefetch while a block is converted. Only long values outrun the hardware's own. */
ALWAYS_INLINE size_t prefetch_len(size_t longest, size_t count) {
    return longest > 12 ? count * ((longest + 3) / 4 * 4) : 0;
}

typedef struct {
    /* Describes `count` strings from `first`; data_len must be at least SPAN_REACH. */
    void (*measure_strings)(const pgint_strings *in, size_t first, size_t count, uint64_t present,
                            uint32_t limit, span_block *spans);
    /* Stores spans->count values, 0 where declined, and returns a bit for each row accepted. */
    uint64_t (*convert[INTEGER_TYPES])(const span_block *spans, void *values);
    /*
     * Optional, and slower, but it also accepts spaces, "+" and hex. It converts `count` strings
     * from `first` into room for a whole block. At least one is `wanted`, and it may accept others.
     */
    uint64_t (*convert_general_forms)(const pgint_strings *in, size_t first, size_t count,
                                      uint64_t wanted, pgint_type type, void *values);

    /*
     * Optional, and tried first: both steps at once for up to so many whole blocks, NULLs and all.
     * It stops at one whose strings do not lie close together, and returns how many it has done.
     */
    size_t (*convert_neighbours[INTEGER_TYPES])(const pgint_strings *in, size_t first,
                                                size_t blocks, void *values, uint64_t *accepted);
} column_table;

DECLARE_TABLE(column);

#endif
