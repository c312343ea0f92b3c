/* Fields as the positions of their separators, which the reader and the lists both convert. */
#ifndef PGINT_KERNEL_FIELD_LIST_H
#define PGINT_KERNEL_FIELD_LIST_H

#include "column_table.h"

/* So that positions fit 16 bits, with one value left for "before the first byte". */
enum { WINDOW_MAX = 65536 - 64, BEFORE_WINDOW = 0xFFFF };

/* So many more positions than there are may be written to their list. */
enum { LIST_SLACK = 72 };

/* Lists and counts the set bits of a little-endian bitmap, and prefetches next[0..next_len). */
typedef size_t position_lister(const uint64_t *bits, size_t stripes, uint16_t *list,
                               const char *next, size_t next_len);

/* Fields in the order of the file. Field i lies between text[before[i]] and text[end[i]]. */
typedef struct {
    const char *text;
    /* Readable bytes before text: at most SPAN_REACH, and with `len` at least that. */
    size_t history;
    size_t len; /* Readable bytes from text on. */
    const uint16_t *before;
    const uint16_t *end;
    size_t blocks;  /* Of BLOCK_ROWS fields each. */
    uint32_t limit; /* A longer field is declined, or is cause to give up. */
    size_t ahead;   /* How far on the next window is, for long fields to prefetch. */
} field_list;

/* Stores a value for each field, 0 if declined, and a word of `accepted` for each block; or gives
 * up and returns false. */
typedef bool field_converter(const field_list *fields, void *values, uint64_t *accepted);

#endif
