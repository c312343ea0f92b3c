/*
 * One thread's state, and the steps that the jobs are made of. A piece goes through these:
 *
 *     repair.c    rewrites its rows so that COPY reads them as they are meant (not in check's own
 * pass) typed.c     lets the library's typed reader sum it, if every row is good (not for clean)
 *     batches.c   otherwise reads it as columns of text, and judges those
 *     respell.c   rewrites values, and writer.c writes them (only for clean)
 */
#ifndef PGINT_CLI_WORKER_H
#define PGINT_CLI_WORKER_H

#include "piece.h"
#include "tally.h"

/* The memory of a column that respell.c has rewritten. */
typedef struct {
    pgint_vector vector;
    text bytes, offsets, valid;
} respelled_column;

typedef struct {
    const table *table;
    bool repairs_rows;
    bool keeps_marks, keeps_rejects; /* In the result, for each bad row. */
    pgint_reader *text_reader, *typed_reader;
    size_t pieces_to_skip; /* Before the typed reader is tried again. */

    /* The piece in hand. */
    const piece *piece;
    piece_result *result;
    tally *tally; /* The result's. */
    uint64_t findings_wanted;
    size_t data_len; /* After repair_rows: how much of the piece it took for rows. */
    span rows;       /* What the readers are given: the piece's rows, or `repaired`. */
    text repaired;
    text shifts;                                          /* Where rows in `repaired` came from. */
    size_t counted_to, rejected_to, original_rejected_to; /* So that nothing is searched twice. */
    uint64_t lines_counted;
    pgint_row too_long; /* Where repair.c stopped, if its `bytes` are not null. */

    /* The batch in hand. */
    const pgint_batch *batch;
    const pgint_vector **columns; /* The batch's, or their respelled copies. */
    respelled_column *respelled;
    text statuses; /* A pgint_status byte for each value, a column at a time. */
    text is_bad;   /* A byte for each row. */
    text scratch;
} worker;

/* ---- worker.c ---- */

void worker_begin(worker *w, const piece *part, piece_result *result, uint64_t findings_wanted);
void worker_finish(worker *w);
void worker_close(worker *w);
/* The finding's row must be as it stands in the piece: see original_row. */
void count_bad_row(worker *w, finding f, const pgint_error *error);

/* ---- repair.c ---- */

void repair_rows(worker *w);
/* Takes a row that a reader has delivered to what it was before any repair. */
pgint_row original_row(worker *w, const pgint_row *row);
/* Counts a line that is dropped, if it is noise. */
bool drop_noise(worker *w, span content);

/* ---- typed.c ---- */

/* Returns false, and counts nothing, unless every value is plainly good. */
bool sum_with_typed_reader(worker *w);
/* Adds the rows [from, to) of a batch in which a row of bare delimiters would load. */
void count_bare_rows(worker *w, const pgint_vector *const *columns, size_t from, size_t to);

/* ---- batches.c ---- */

/* A reader of w->rows. Without sql_types, it delivers text and goes on after a bad row. */
pgint_reader *open_piece_reader(const worker *w, const pgint_sql_type *sql_types);
/* Gives each batch of w->rows to `take`, until that returns false. Returns the reader's status. */
pgint_status feed_reader(worker *w, pgint_reader *reader, bool (*take)(worker *w));
void read_as_text(worker *w, bool (*take)(worker *w));

static inline uint8_t *statuses_of(const worker *w, size_t index) {
    return (uint8_t *)w->statuses.bytes + index * w->batch->row_count;
}

/* Sets the statuses of w->columns[index], and returns whether all are PGINT_OK. */
bool judge_column(worker *w, size_t index);
/* Adds the values in the rows [from, to) that only a server can judge to their summaries. */
void count_unchecked(worker *w, size_t from, size_t to);
/* Once every column is judged: counts the bad rows, and gives each run of good ones to `take`. */
void split_batch(worker *w, void (*take)(worker *w, size_t from, size_t to));

/* ---- size.c ---- */

/* False for all but tables of hundreds of columns. */
bool may_be_too_big(const table *t);
/* Of a row in a table, once its long values have been moved out. A DEFAULT counts as a NULL. */
size_t stored_size(const table *t, const pgint_vector *const *columns, size_t row);

/* ---- respell.c ---- */

/* Judges a column, and if it needs rewriting, replaces it in w->columns with a judged copy. */
void respell_column(worker *w, size_t index);

/* ---- writer.c ---- */

/* Appends the rows [from, to) of w->columns to the result's output, as plain COPY text. */
void write_rows(worker *w, size_t from, size_t to);

/* ---- pass.c: threads read pieces in any order, and hand them over in the order of the input ----
 */

typedef struct {
    const char *activity; /* For the progress line. */
    worker blank_worker;  /* Each thread starts with a copy. */
    size_t thread_count;  /* At most. */
    uint64_t findings_wanted;
    /* Called on any thread, between worker_begin and worker_finish. */
    void (*read)(worker *w, const void *context);
    /* Called for one piece at a time, with the tally of those before it. May be null. */
    void (*take)(void *context, const piece_result *piece, const tally *before);
    void *context;
} job;

/* The tally's columns are to be freed. */
tally run_pass(const job *j, source *in);

#endif
