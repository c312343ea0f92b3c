/*
 * When a faster path is worth taking. No result depends on these: the tests also run on a build
 * that sets them to their least, where even three rows reach the reader.
 */
#ifndef PGINT_POSTGRES_THRESHOLDS_H
#define PGINT_POSTGRES_THRESHOLDS_H

#include <stddef.h>

typedef struct {
    /* With less input at hand, starting the reader and a block costs more than it gains. */
    size_t min_bytes, min_rows;
    size_t min_profitable_rows; /* A reader that declines a row sooner has wasted its start. */
    size_t batch_bytes;         /* The reader's option of that name. */
    int declines_before_rest; /* A converter rests if it declines so many rows and accepts none. */
} size_thresholds;

extern size_thresholds thresholds; /* Only test/module/tiny.c changes it. */

#endif
