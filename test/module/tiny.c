/* Makes the tiny build of the module: its reader takes any input, in batches of a few rows. */
#include <limits.h>

#include "postgres/thresholds.h"

__attribute__((constructor)) static void shrink(void) {
    thresholds = (size_thresholds){.min_bytes = 1,
                                   .long_row_bytes = 40,
                                   .batch_bytes = 1024,
                                   .declines_before_backoff = 1,
                                   .max_unknown_fields = INT_MAX};
}
