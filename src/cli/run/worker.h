/* What one thread has, to read pieces with. */
#ifndef PGINT_CLI_WORKER_H
#define PGINT_CLI_WORKER_H

#include "../detect/splitter.h"
#include "finding.h"
#include "harvest.h"
#include "piece.h"

/* What becomes of good rows. While the plan infers, to sum them is also to weigh them. */
typedef enum { ROWS_ARE_PASSED, ROWS_ARE_SUMMED, ROWS_ARE_WRITTEN } row_use;

typedef struct {
    const plan *plan;
    row_use use;
    pgint_type *stored;           /* For each column, with the reader's flags. */
    pgint_type *delivered;        /* The same without them. */
    pgint_reader *reader;         /* Under repairs it stops at a bad row; otherwise it goes on. */
    pgint_reader *integer_reader; /* While inferring, for pieces of plain integers. May be null. */
    pgint_reader *judge;          /* Says what is wrong with a row that has no fields. */
    splitter splitter;
    bool checks_size;
    text statuses; /* Of a batch: a byte for each value, a column at a time. */
    text declined; /* And one for each row. */
    text numbers;

    /* While a piece is read. These offsets count from its start. */
    const piece *piece;
    harvest *harvest;
    uint64_t findings_wanted;
    bool is_all_integers;    /* The integer reader took the whole piece. */
    size_t lines_counted_to; /* The tally has the lines before this. */
    size_t valid_to;         /* From the row in hand to here, it is all UTF-8. */
    size_t rejected_to, original_rejected_to;
} worker;

worker worker_open(const plan *p, row_use use);
void worker_close(worker *w);

void count_bad_row(worker *w, finding f, const pgint_error *error);

static inline size_t offset_in_piece(const worker *w, uint64_t offset) {
    return (size_t)(offset - w->piece->start.offset);
}

/* Whether a row of only delimiters is a spreadsheet's blank row, rather than a row of NULLs. */
static inline bool drops_bare_rows(const plan *p) {
    return reads_loosely(p) && p->column_count > 1;
}

/* Whether the reader's NULLs are repairs, as it was not told their spelling by the user. */
static inline bool counts_nulls(const plan *p) {
    return p->detected_null && p->detected_null == p->copy.null_marker;
}

/* Whether its values need more than the reader's look. */
static inline bool is_checked_apart(const plan *p, size_t index) {
    const column_type t = p->columns[index].type;
    return !p->infers && t.sql.oid != PGINT_SQL_TEXT && stored_as(t) == PGINT_BYTES;
}

#endif
