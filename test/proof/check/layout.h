/* Turns lines of text into a pgint_strings, in any layout that callers use, valid or corrupt. */
#ifndef CHECK_LAYOUT_H
#define CHECK_LAYOUT_H

#include "check.h"
#include "reader/arrow_abi.h"

/* A column as the reference sees it. */
typedef struct {
    int64_t begin, end;
    bool is_null;
} cell;

typedef struct {
    cell *cells;
    size_t count;
    char *data;
    size_t data_len;
    bool adjacent;           /* As in Arrow: each string starts where the one before ends. */
    struct ArrowArray views; /* The array behind `in`, if its `release` is set. */
    pgint_strings in;
} column;

/* The first line seeds `random`, which chooses the layout. Each further line is a string. */
column column_from(arena *memory, span input, uint64_t *random);
void column_free(column *c);

/*
 * Makes c->in a string_view array of the cells, with the same validity bitmap. If `spoils` is set,
 * some views are corrupt.
 */
void lay_out_views(uint64_t *random, column *c, bool spoils);

static inline bool is_in_bounds(const column *c, cell row) {
    return row.begin >= 0 && row.end >= row.begin && row.end <= (int64_t)c->data_len;
}

static inline span text_of(const column *c, cell row) {
    return (span){c->data + row.begin, (size_t)(row.end - row.begin)};
}

#endif
