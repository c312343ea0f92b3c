/*
 * The sizes from which a faster path is worth taking. No result depends on them: the tests also run
 * on a build with minimal thresholds, where even three rows reach the reader.
 */
#ifndef PGINT_POSTGRES_THRESHOLDS_H
#define PGINT_POSTGRES_THRESHOLDS_H

#include <stddef.h>

typedef struct {
    /* With less input buffered, starting the reader and a block costs more than it saves. */
    size_t min_bytes, min_rows;
    size_t long_row_bytes; /* One row of this length is enough. */
    /* If the reader declines a row before reading this many, starting it was unprofitable. */
    size_t min_profitable_rows;
    size_t batch_bytes; /* The reader's option of that name. */
    /* A converter backs off if it accepts no row of a block, and declines at least this many. */
    int declines_before_backoff;
    /* The reader is not used if more fields than this, and over half of all, have no converter. */
    int max_unknown_fields;
} size_thresholds;

extern size_thresholds thresholds; /* Only test/module/tiny.c changes it. */

#endif
