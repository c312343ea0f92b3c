/*
 * Fields, given by the positions of their separators. The reader and pgint_list_* both use these.
 */
#ifndef PGINT_KERNEL_FIELD_LIST_H
#define PGINT_KERNEL_FIELD_LIST_H

#include "column_table.h"

/* A window's positions must fit 16 bits, with one value left for "before the first byte". */
enum { WINDOW_MAX = 65536 - 64, BEFORE_WINDOW = 0xFFFF };

/* A position_lister may write this many entries past the last position. */
enum { LIST_SLACK = 72 };

/*
 * Writes the positions of the set bits in `stripes` words of a little-endian bitmap to `list`, and
 * returns their count. Meanwhile it prefetches next[0..next_len).
 */
typedef size_t position_lister(const uint64_t *bits, size_t stripes, uint16_t *list,
                               const char *next, size_t next_len);

/* Fields in the order of the file. Field i lies between text[before[i]] and text[end[i]]. */
typedef struct {
    const char *text;
    /* Readable bytes before text. history <= SPAN_REACH <= history + len. */
    size_t history;
    size_t len; /* Readable bytes from text on. */
    const uint16_t *before;
    const uint16_t *end;
    size_t blocks;  /* Of BLOCK_ROWS fields each. */
    uint32_t limit; /* A longer field is declined, or makes the converter give up. */
    size_t ahead;   /* The distance to the next window, prefetched if fields are long. */
} field_list;

/*
 * Stores a value for each field, 0 if declined, and a mask in `accepted` for each block. Returns
 * false if it gives up, and the caller must then convert them another way.
 */
typedef bool field_converter(const field_list *fields, void *values, uint64_t *accepted);

#endif
