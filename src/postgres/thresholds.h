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
    size_t rows_that_pay; /* A reader that declines a row sooner has wasted its start. */
    size_t batch_bytes;
    int telling_rows; /* A converter that declines so many rows, and accepts none, is paused. */
} size_thresholds;

extern size_thresholds thresholds;

#endif
