/* The slow, obvious path of repairs: one row at a time, whatever the reader made of it. */
#ifndef PGINT_CLI_MEND_H
#define PGINT_CLI_MEND_H

#include "worker.h"

/*
 * Takes the row that starts at *at in the piece as it would stand in a clean file, or drops it, or
 * counts it as bad, and moves *at past it. Returns whether the reader could have done the same.
 */
bool mend_row(worker *w, size_t *at);

/* Brings the tally's count of lines up to this offset in the piece. */
void count_lines_to(worker *w, size_t at);

#endif
