/* The loops for columns of integers, which take a block of rows at a time. */
#ifndef PGINT_KERNEL_COLUMN_TABLE_H
#define PGINT_KERNEL_COLUMN_TABLE_H

#include <pgint/column.h>

#include "../base/integer.h"
#include "kernels.h"

enum {
    BLOCK_ROWS = 64, /* So that one bit for each row fits a uint64_t. */
    GROUP_ROWS = 8,  /* The most rows that `convert` takes in one step. */
    SPAN_REACH = 32  /* This many bytes before a span's end may be read. */
};

/* If a block has this many declined rows, a second pass over it beats the general parser. */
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
    const uint32_t *end; /* own_ends, or the caller's offsets if they can be used as they are. */
    const char *base;
    size_t count;     /* Padded to a multiple of GROUP_ROWS with declined rows. */
    uint32_t longest; /* The max of `length`; at most span_limit. */
    /* Optional: the start of prefetch_len bytes that will be wanted soon. */
    const char *upcoming;
} span_block;

/* How far ahead of a column's strings to prefetch. */
enum { COLUMN_LOOKAHEAD = 2048 };

/* Bytes to prefetch while a block is converted. Only long values outrun the hardware prefetcher. */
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
     * Optional: slower than `convert`, but it also accepts spaces, "+" and hex. It converts `count`
     * strings from `first`, and `values` must have room for a whole block. `wanted` marks the rows
     * that the caller needs, and must not be 0. Other rows may be accepted too.
     */
    uint64_t (*convert_general_forms)(const pgint_strings *in, size_t first, size_t count,
                                      uint64_t wanted, pgint_type type, void *values);

    /*
     * Optional, and tried first: measures and converts up to `blocks` whole blocks in one step,
     * treating NULLs like other rows. It stops at a block whose strings do not lie close together,
     * and returns how many blocks it has converted.
     */
    size_t (*convert_neighbours[INTEGER_TYPES])(const pgint_strings *in, size_t first,
                                                size_t blocks, void *values, uint64_t *accepted);
} column_table;

DECLARE_TABLE(column);

#endif
