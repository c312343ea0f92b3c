/* Reads a piece into a harvest. Good rows go a batch at a time; the others get a second look. */
#ifndef PGINT_CLI_ROWS_H
#define PGINT_CLI_ROWS_H

#include "repair.h"

row_reader row_reader_open(const plan *p, bool writes);
void row_reader_close(row_reader *r);
void read_piece(row_reader *r, const piece *part, uint64_t findings_wanted, harvest *h);

/* For --header-match. False if it records a finding. */
bool match_header(const plan *p, text *findings);

#endif
