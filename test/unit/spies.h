/* Counts of calls that the linker diverts (--wrap), to see what the library did on the way. */
#ifndef TEST_SPIES_H
#define TEST_SPIES_H

#include <stddef.h>

typedef struct {
    size_t general_calls;    /* Values that the fast paths declined. */
    size_t weighed_values;   /* The same, in inference. */
    size_t single_fields;    /* Calls of from_chars for a list's types. */
    size_t plain_scans;      /* Calls of the reader's plain path. */
    size_t scanned_bytes;    /* How far they got, in all. */
    size_t fields_by_column; /* Integers that the fast path did not take in file order. */
    size_t allocations;      /* Including reallocations and failures. */
    size_t allocated_bytes;
    ptrdiff_t live_blocks;
    size_t failing_allocation; /* Set this: the allocation of that number, from 1, fails. */
} spy_counts;

extern volatile spy_counts spied;

void reset_spies(void);

#endif
