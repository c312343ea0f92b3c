/* The Arrow C data interface, without a copy: arrays of strings in, the reader's batches out. */
#ifndef PGINT_ARROW_H
#define PGINT_ARROW_H

#include <pgint/column.h>
#include <pgint/reader.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Defined by the Arrow C data interface header of your choice. */
struct ArrowSchema;
struct ArrowArray;
struct ArrowArrayStream;

/* ---- Strings in ---- */

/*
 * Describes an array for any column call, integer or typed. Its type is string, large_string or
 * string_view, or the same of binary. Nothing is copied or released: *out is valid for as long as
 * the array is, and does not refer to the schema.
 *
 * For a view array, only *out's count, valid and valid_offset mean what pgint_strings says; leave
 * the rest alone. To convert a slice, change `offset` and `length` in a copy of *array. A view with
 * a negative length, or that points outside the array's buffers, is PGINT_ERR_USAGE for its row.
 *
 * PGINT_ERR_UNSUPPORTED  The array has any other type, such as a dictionary.
 * PGINT_ERR_USAGE        A struct has been released, or a buffer is missing or misaligned.
 *
 * After an error *out has no rows.
 */
PGINT_API pgint_status pgint_strings_from_arrow(const struct ArrowSchema *schema,
                                                const struct ArrowArray *array, pgint_strings *out);

/* ---- Batches out ---- */

/*
 * Exports the batches' schema: a struct type with a nullable child for each column that is not
 * skipped. A child is int16, int32 or int64; a BYTES column is utf8 under PGINT_CHECK_UTF8, and
 * otherwise binary. With sql_types, each child has the format that pgint_describe_type gives for
 * its entry in pgint_reader_types. The caller releases the schema.
 *
 * PGINT_ERR_ENCODING     An exported column's name is not UTF-8.
 * PGINT_ERR_USAGE        A type is still to be inferred: export the schema after the first read.
 * PGINT_ERR_UNSUPPORTED  A numeric's scale is below 0 or above 38, which consumers misread.
 *
 * On any error *out is marked as released.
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

/* Memory of the caller's own, such as an engine's pool. Never grows. */
typedef struct pgint_allocator {
    void *(*allocate)(void *context, size_t size); /* Null for lack of memory. size is never 0. */
    void (*release)(void *context, void *memory);  /* Called on whichever thread releases. */
    void *context;                                 /* Only passed on. */
} pgint_allocator;

/*
 * Like pgint_reader_export_batch, but it copies each buffer to memory of just its size from
 * `allocator`. The batch stays as it is, and the reader keeps its buffers, warm in the cache.
 */
PGINT_API pgint_status pgint_reader_copy_batch(const pgint_reader *reader,
                                               const pgint_allocator *allocator,
                                               struct ArrowArray *out);

/*
 * A stream that feeds buf[0..len) to the reader as its last chunk, as batches are asked for.
 *
 * A schema cannot change in mid-stream, so if any type is to be inferred, this call first reads all
 * of buf to do that. Such a reader must be new or just reset. Otherwise, and under
 * PGINT_INFER_ONLY, the call gives PGINT_ERR_USAGE.
 *
 * The stream borrows the reader and buf until it is released, which a consumer may do late and on
 * any thread. Releasing it ends by calling released(context), unless that is null: free the reader
 * and buf there. Schemas and batches do not depend on the stream, the reader or buf, and may be
 * released in any order.
 *
 * On a fatal error, get_next first delivers the rows before it; on a DEFAULT, the batches before
 * it. From then on it fails with EINVAL or ENOMEM. get_last_error is UTF-8, and gives the line, the
 * column and PostgreSQL's message. Rejected rows are left out: pgint_reader_rejected counts them.
 *
 * This call fails as pgint_reader_export_schema does. *out is then marked as released, and
 * released(context) is not called.
 */
PGINT_API pgint_status pgint_reader_export_stream(pgint_reader *reader, const char *buf, size_t len,
                                                  void (*released)(void *context), void *context,
                                                  struct ArrowArrayStream *out);

/* How many rows the reader has rejected since it was made or reset. */
PGINT_API uint64_t pgint_reader_rejected(const pgint_reader *reader);

#ifdef __cplusplus
}
#endif

#endif
