/* Compares what a reader delivers with the reference's records. */
#ifndef CHECK_BATCH_H
#define CHECK_BATCH_H

#include "check.h"
#include "reader/arrow_abi.h"

/* Checks a batch against the records from `record` on. Returns the first record after the batch. */
const copy_record *check_batch(const pgint_batch *batch, const pgint_options *options,
                               const copy_record *record);

/* The same for a batch that has gone through Arrow, and so has no rejects. */
const copy_record *check_exported(const struct ArrowArray *array, const pgint_options *options,
                                  const copy_record *record);

void check_error(const pgint_error *got, const copy_record *record);

#endif
