/*
 * The batch under construction. Rows are added in two steps. Staging writes up to BLOCK_ROWS rows
 * after the batch's last row, a column at a time, without counting them. Committing then drops the
 * staged rows that failed, and adds the others to the batch.
 */
#ifndef PGINT_READER_BATCH_H
#define PGINT_READER_BATCH_H

#include "buffer.h"
#include "fault.h"
#include "format.h"

typedef struct {
    pgint_vector view;
    buffer values;
    buffer offsets;
    buffer valid;
    buffer is_default;
    buffer element_valid;
    size_t null_elements; /* Counted when the batch is finished. */
    size_t null_count;    /* Includes DEFAULTs. */
    bool has_default;
    uint64_t staged_nulls; /* A bit for each staged NULL or DEFAULT. */
    uint64_t staged_defaults;
    uint64_t staged_truths; /* The staged values of a BITMAP_TYPE. */
} column_store;

typedef struct {
    pgint_batch view;
    const format *format;
    column_store *columns;
    const pgint_vector **column_views;
    size_t capacity;       /* In rows. */
    size_t prepared;       /* Rows that the buffers have room for. 0 after an Arrow export. */
    size_t variable_bytes; /* Bytes used by columns with offsets, and by `raw`. */
    size_t max_variable_bytes;

    buffer rows; /* pgint_row, whose bytes lie end to end in `raw`. */
    buffer raw;
    size_t raw_len;

    /* Pointers into `records`, which must therefore not be reallocated while it holds any. */
    buffer rejects;
    buffer records;
    size_t records_len;
} batch_store;

/* Functions that return bool fail only for lack of memory. */
bool pgint_batch_init(batch_store *b, const format *f);
/* Call this after the format's types have changed. The batch must be empty. */
void pgint_batch_fit_types(batch_store *b);
void pgint_batch_free(batch_store *b);

void pgint_batch_clear(batch_store *b);
/* Allocates for only as many rows as `input_bytes` can hold, so that a small input is cheap. */
bool pgint_batch_prepare(batch_store *b, uint64_t input_bytes);
const pgint_batch *pgint_batch_finish(batch_store *b);

/* Of the first `count` staged rows, keeps those whose bit in `dropped` is clear. */
void pgint_batch_commit(batch_store *b, size_t count, uint64_t dropped);

/*
 * For PGINT_KEEP_ROWS. Before committing a row, describe it in staged_rows, reserve room for its
 * bytes here, and append them with batch_keep_bytes.
 */
bool pgint_batch_reserve_raw(batch_store *b, size_t len);

ALWAYS_INLINE void batch_keep_bytes(batch_store *b, const char *bytes, size_t len) {
    memcpy((char *)b->raw.data + b->raw_len, bytes, len);
    b->raw_len += len;
}

ALWAYS_INLINE pgint_row *staged_rows(const batch_store *b) {
    return (pgint_row *)b->rows.data + b->view.row_count;
}

typedef enum { REJECT_ADDED, REJECT_DOES_NOT_FIT, REJECT_NO_MEMORY } reject_result;

/* A reject always fits a batch that has none yet. */
reject_result pgint_batch_reject(batch_store *b, const fault *why, const pgint_row *row,
                                 size_t rows_before);

ALWAYS_INLINE bool batch_is_empty(const batch_store *b) {
    return b->view.row_count == 0 && b->view.reject_count == 0;
}

/* How many more rows fit in the batch. */
ALWAYS_INLINE size_t batch_room(const batch_store *b) {
    return b->variable_bytes >= b->format->batch_bytes ? 0 : b->capacity - b->view.row_count;
}

ALWAYS_INLINE char *staged_values(const batch_store *b, const column_store *c, pgint_type type) {
    return (char *)c->values.data + b->view.row_count * stored_size(type);
}

ALWAYS_INLINE int32_t *staged_offsets(const batch_store *b, const column_store *c) {
    return (int32_t *)c->offsets.data + b->view.row_count;
}

ALWAYS_INLINE void stage_kind(column_store *c, size_t row, pgint_field_kind kind) {
    c->staged_nulls |= (uint64_t)(kind != PGINT_FIELD_VALUE) << row;
    c->staged_defaults |= (uint64_t)(kind == PGINT_FIELD_DEFAULT) << row;
}

ALWAYS_INLINE void start_staging(column_store *c) {
    c->staged_nulls = c->staged_defaults = 0;
}

#endif
