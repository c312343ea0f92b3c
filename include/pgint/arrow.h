/* The reader's batches through the Arrow C data interface, without a copy. */
#ifndef PGINT_ARROW_H
#define PGINT_ARROW_H

#include <pgint/reader.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Defined by the Arrow C data interface header of your choice. */
struct ArrowSchema;
struct ArrowArray;

/*
 * A struct type with a nullable child for each column that is not skipped: int16, int32, int64, and
 * for BYTES utf8 under PGINT_CHECK_UTF8, otherwise binary. The caller releases it.
 */
PGINT_API pgint_status pgint_reader_export_schema(const pgint_reader *reader,
                                                  struct ArrowSchema *out);

/*
 * Moves the columns of the batch just delivered into *out, to be released on any thread at any
 * time. The batch's `columns` must not be used afterwards; its `rows` and `rejects` may. The reader
 * allocates new buffers for the next batch.
 *
 * PGINT_ERR_USAGE: there is no such batch, or it holds a DEFAULT, which Arrow cannot express.
 * On any error nothing has moved, and *out is marked as released.
 */
PGINT_API pgint_status pgint_reader_export_batch(pgint_reader *reader, struct ArrowArray *out);

#ifdef __cplusplus
}
#endif

#endif
