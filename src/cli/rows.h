/* Reads a piece into a harvest. Good rows go a batch at a time; the others get a second look. */
#ifndef PGINT_CLI_ROWS_H
#define PGINT_CLI_ROWS_H

#include "finding.h"
#include "harvest.h"
#include "piece.h"

/* One thread's. */
typedef struct {
    const layout *layout;
    bool writes; /* Otherwise it sums. */
    pgint_reader *reader;
    pgint_reader *text_reader; /* While inferring: gives the integer columns as they are spelled. */
    splitter splitter;

    /* While a piece is read. */
    const piece *piece;
    harvest *harvest;
    uint64_t findings_wanted;
} row_reader;

row_reader row_reader_open(const layout *l, bool writes);
void row_reader_close(row_reader *r);
void read_piece(row_reader *r, const piece *p, uint64_t findings_wanted, harvest *h);

/* For --header-match. False if it records a finding. */
bool match_header(const layout *l, text *findings);

#endif
