/*
 * Turns the input into converted blocks. The reader only accepts or declines rows. The header, the
 * end of the data, faulty rows and very long rows go to the server's own parser, which reads from
 * the same buffer.
 */
#ifndef PGINT_POSTGRES_FEED_H
#define PGINT_POSTGRES_FEED_H

#include "postgres.h"

#include "block.h"

typedef struct {
    CopyFromState copy;
    MemoryContext memory;
    /* Use PGINT_KEEP_ROWS. Required if any row can fail, since the error must name the row. */
    bool keeps_rows;
    row_block block; /* Set up with the first reader, which a small load never needs. */

    pgint_reader *reader; /* Uses malloc, so `cleanup` frees it after an error. */
    MemoryContextCallback cleanup;
    bool is_reading;
    int buffer_capacity;
    int fed;                  /* The buffer offset up to which the reader has been fed. */
    const pgint_batch *batch; /* Null once all its rows have been returned in blocks. */
    size_t next_row;

    size_t rows_read;  /* Since the reader last started. */
    size_t usual_len;  /* The typical length of recent rows. */
    int backoff_rows;  /* Rows left to the server's parser before the reader tries again. */
    int last_backoff;  /* The length of the last back-off, in rows. */
    uint64 rows_given; /* The total over all blocks. */
} row_feed;

/* Allocates in the current memory context. *feed must not move afterwards. */
void feed_init(row_feed *feed, CopyFromState copy, bool keeps_rows);

/*
 * Returns the next block, of at most `max_rows` rows. If rows are kept, it ends no later than the
 * row that brings its input to `max_bytes`. Returns null if the server's parser must read the next
 * row; call feed_after_parser once it has.
 */
row_block *feed_next(row_feed *feed, size_t max_rows, size_t max_bytes);

/*
 * A cheap test to make before feed_next. If true, the reader is backing off: one row of the
 * back-off is used up, and the caller must proceed as if feed_next had returned null.
 */
static inline bool feed_backs_off(row_feed *feed) {
    if (feed->backoff_rows == 0)
        return false;
    feed->backoff_rows--;
    return true;
}

void feed_after_parser(row_feed *feed, bool found_row);

void feed_finish(row_feed *feed);

#endif
