#include "thresholds.h"

size_thresholds thresholds = {
    .min_bytes = 512,
    .min_rows = 4,
    .long_row_bytes = 4096,
    .min_profitable_rows = 32,
    .batch_bytes = 192 << 10, /* For most inputs, one batch then holds a whole input buffer. */
    .declines_before_backoff = 8,
    .max_unknown_fields = 32,
};
