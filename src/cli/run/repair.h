/* The second look at a row that the reader has refused. */
#ifndef PGINT_CLI_REPAIR_H
#define PGINT_CLI_REPAIR_H

#include "finding.h"
#include "harvest.h"
#include "piece.h"

/* One thread's. */
typedef struct {
    const plan *plan;
    bool writes; /* Otherwise it sums. */
    pgint_reader *reader;
    pgint_reader *text_reader; /* While inferring: gives the integer columns as they are spelled. */
    pgint_reader *judge;       /* Says what is wrong with a line that has no fields. */
    splitter splitter;

    /* While a piece is read. */
    const piece *piece;
    harvest *harvest;
    uint64_t findings_wanted;
} row_reader;

/* Takes the row as it would stand in a clean file, or else counts it as bad. */
void repair_row(row_reader *r, const pgint_error *error);
/* The same for one line, or a row with something in its padding. Returns whether it was taken. */
bool take_line(row_reader *r, const pgint_row *row);

void count_bad_row(row_reader *r, finding f, const pgint_error *error);
/* Adds a refused row's values to the evidence of their columns. */
void weigh_fields(row_reader *r, const pgint_field *fields);
/* Whether a row of only delimiters is a spreadsheet's blank row, rather than COPY's row of NULLs.
 */
bool drops_bare_rows(const plan *p);

#endif
