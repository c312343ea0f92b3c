/* A column's count, minimum, maximum and exact sum. */
#ifndef PGINT_CLI_SUMMARY_H
#define PGINT_CLI_SUMMARY_H

#include "../base/text.h"

#include <pgint/reader.h>

/* 128 bits in two's complement, on any compiler. */
typedef struct {
    uint64_t low;
    uint64_t high;
} wide_sum;

/* All zero is empty. */
typedef struct {
    uint64_t non_null;
    uint64_t unchecked; /* Values that only a server can judge. */
    bool has_defaults;
    int64_t min; /* These three are for integers only. */
    int64_t max;
    wide_sum sum;
} summary;

/* Of the rows [from, to). */
void summary_add_column(summary *s, const pgint_vector *column, pgint_type type, size_t from,
                        size_t to);
void summary_add_integer(summary *s, int64_t value);
/* The set bits among [from, to). */
size_t count_bits(const uint8_t *bitmap, size_t from, size_t to);
bool is_twice(wide_sum sum, int64_t value);
void summary_merge(summary *s, const summary *other);
void text_add_sum(text *t, wide_sum sum);

#endif
