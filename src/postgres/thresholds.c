#include "thresholds.h"

size_thresholds thresholds = {
    .min_bytes = 512,
    .min_rows = 4,
    .min_profitable_rows = 32,
    .batch_bytes = 192 << 10, /* Takes a whole buffer of most inputs. */
    .declines_before_rest = 8,
};
