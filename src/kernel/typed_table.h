/* The loops for columns of decimals, floats, dates, times, booleans and UUIDs. */
#ifndef PGINT_KERNEL_TYPED_TABLE_H
#define PGINT_KERNEL_TYPED_TABLE_H

#include "../general/target.h"
#include "row_table.h"

enum {
    MAX_TEXT_LEN = 40, /* A sign, 38 digits and a point. */
    TEXT_MARGIN = 48   /* This many bytes may be read on either side of a row. */
};

/* The most that list_commas takes at once. */
enum { MAX_COMMA_STRIPES = 64 };

/*
 * Row i is base[begin[i]..end[i]), of at most MAX_TEXT_LEN bytes. A row to be declined is empty,
 * and so are those from `count` to the end of the block. Every row has TEXT_MARGIN readable bytes
 * on either side, so that a loop can load before it checks the length.
 */
typedef struct {
    _Alignas(32) uint32_t length[BLOCK_ROWS];
    uint32_t own_begins[BLOCK_ROWS], own_ends[BLOCK_ROWS];
    const uint32_t *begin, *end; /* own_begins and own_ends, or the caller's offsets. */
    const char *base;            /* May lie outside any object: use address_from. */
    size_t count;
    uint64_t wanted; /* The rows that are not NULL. The others may be accepted too. */
    uint32_t longest;
    /* Rows that lack margins are copied here: views, and rows near either end of the data. */
    char copy[TEXT_MARGIN + BLOCK_ROWS * MAX_TEXT_LEN + TEXT_MARGIN];
} text_block;

/* The same rows, for the loops of column_table.h. */
ALWAYS_INLINE void describe_as_spans(const text_block *text, pgint_type type, span_block *spans) {
    const uint32_t limit = span_limit(type);
    for (size_t row = 0; row < BLOCK_ROWS; row++)
        spans->length[row] = text->length[row] <= limit ? text->length[row] : 0;
    spans->end = text->end;
    spans->base = text->base;
    spans->count = (text->count + GROUP_ROWS - 1) / GROUP_ROWS * GROUP_ROWS;
    spans->longest = text->longest < limit ? text->longest : limit;
    spans->upcoming = NULL;
}

/* The offsets of a column's fields in a window of the reader. */
typedef struct {
    _Alignas(32) uint32_t begin[BLOCK_ROWS];
    uint32_t end[BLOCK_ROWS];
} field_offsets;

/* For inference: the limits of the numbers that a column has had so far. */
typedef struct {
    uint64_t max_whole; /* Digits before the point. */
    /* The point's place from the end, counted from 1, or 0 for no point. */
    uint64_t min_point, max_point;
    uint64_t max_digits;
    bool are_integers;
} number_shapes;

/* Where a block's results go. There is room for the count, rounded up to GROUP_ROWS. */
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
    /*
     * Finds the fields' offsets, without their quotes, counting from `margin` bytes before the
     * window. Rows past the count are empty. Returns the rows whose length is `marker_len`, which
     * may be a marker such as NULL's.
     */
    uint64_t (*locate)(const field_run *run, uint32_t margin, size_t marker_len,
                       field_offsets *out);
    /* Lists the commas in text[0..64 * stripes), as a position_lister would. */
    size_t (*list_commas)(const char *text, size_t stripes, uint16_t *list);
    /* Takes spaces, and perhaps a "+", off the rows. Returns whether there were any. */
    bool (*trim)(text_block *text, bool with_plus);
    /* Rewrites dates from `order` to ISO. With an order of 0, a four-digit year must be first. */
    void (*respell)(const text_block *text, unsigned order, bool is_exact, text_block *iso);
    /*
     * The rows must be valid numbers. Returns those that are within `known` and have no exponent.
     */
    uint64_t (*find_known_shapes)(const text_block *text, const number_shapes *known);
    typed_loop *convert[KINDS_WITH_TYPED_LOOPS];
} typed_table;

DECLARE_TABLE(typed);

#endif
