/* Counts the library's internal calls, intercepted with --wrap, to see which paths it took. */
#ifndef TEST_SPIES_H
#define TEST_SPIES_H

#include <stddef.h>

typedef struct {
    size_t general_calls;    /* Values that the fast paths declined. */
    size_t weighed_values;   /* Values that the fast paths of inference declined. */
    size_t single_fields;    /* List fields parsed one at a time. */
    size_t plain_scans;      /* Calls of the reader's plain path. */
    size_t scanned_bytes;    /* The total bytes that those calls scanned. */
    size_t fields_by_column; /* Integers converted by column rather than in file order. */
    size_t allocations;      /* Including reallocations and failures. */
    size_t allocated_bytes;
    ptrdiff_t live_blocks;
    size_t failing_allocation; /* Set this to n to make the nth allocation fail. */
} spy_counts;

extern volatile spy_counts spied;

void reset_spies(void);

#endif
