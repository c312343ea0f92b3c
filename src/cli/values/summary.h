/* A column's counts and, for integers, its minimum, maximum and exact sum. */
#ifndef PGINT_CLI_SUMMARY_H
#define PGINT_CLI_SUMMARY_H

#include "../base/vector.h"

/* 128 bits in two's complement, on any compiler. */
typedef struct {
    uint64_t low, high;
} wide_sum;

/* All zero is empty. */
typedef struct {
    uint64_t non_null, nulls, defaults;
    uint64_t unchecked; /* Values that only a server can judge. */
    uint64_t unordered; /* Those of them that are dates like 01/02/2026. */
    uint64_t integers;  /* How many values the rest describes. */
    int64_t min, max;
    wide_sum sum;
} summary;

/* Adds the rows [from, to). `integer_size` is that of the values, or 0 if they are no integers. */
void summary_add_column(summary *s, const pgint_vector *column, size_t integer_size, size_t from,
                        size_t to);
void summary_add_integer(summary *s, int64_t value);
void summary_merge(summary *s, const summary *more);
/* The set bits among [from, to). */
size_t count_set_bits(const uint8_t *bitmap, size_t from, size_t to);
bool is_twice(wide_sum sum, int64_t value);
void text_add_sum(text *t, wide_sum sum);

#endif
