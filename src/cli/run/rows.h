/* Reads a piece into a harvest. Good rows go a batch at a time; the others get a second look. */
#ifndef PGINT_CLI_ROWS_H
#define PGINT_CLI_ROWS_H

#include "worker.h"

void read_piece(worker *w, const piece *part, bool seeks_signs, uint64_t findings_wanted,
                harvest *h);

/* For --header-match. False if it records a finding. */
bool match_header(const plan *p, text *findings);

#endif
