/*
 * The input as converted blocks. The reader only accepts or declines: the header, the end, a faulty
 * row and a very long one are for the server's own parser, which has the same buffer.
 */
#ifndef PGINT_POSTGRES_FEED_H
#define PGINT_POSTGRES_FEED_H

#include "postgres.h"

#include "block.h"

typedef struct {
    CopyFromState copy;
    MemoryContext memory;
    bool keeps_rows; /* Without them a block has no `rows`, and so nothing may fail. */
    row_block block; /* Set up with the first reader, which a small load never needs. */

    pgint_reader *reader; /* Its memory is not the server's. */
    MemoryContextCallback cleanup;
    bool is_reading;
    int fed;                  /* How far in the buffer the reader has been given bytes. */
    const pgint_batch *batch; /* Null once all its rows have been in blocks. */
    size_t next_row;

    size_t rows_read; /* Since the reader last started. */
    size_t usual_len; /* Of a row, lately. */
    int backoff_rows; /* Rows for the server's parser before the reader tries again. */
    int last_backoff;
    uint64 rows_given; /* In all blocks. */
} row_feed;

/* Lives in the current memory context, and must not move. */
void feed_init(row_feed *feed, CopyFromState copy, bool keeps_rows);

/*
 * The next block, which ends at the latest with the row that brings it to `max_bytes`. Null if it
 * is the turn of the server's parser, after which feed_after_parser must be called.
 */
row_block *feed_next(row_feed *feed, size_t max_rows, size_t max_bytes);

/* If true, it stands for a call of feed_next that gave null, and costs much less. */
static inline bool feed_backs_off(row_feed *feed) {
    if (feed->backoff_rows == 0)
        return false;
    feed->backoff_rows--;
    return true;
}

void feed_after_parser(row_feed *feed, bool found_row);

void feed_finish(row_feed *feed);

#endif
