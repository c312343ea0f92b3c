/* Values to evidence of their columns' types. */
#ifndef PGINT_CLI_WEIGH_H
#define PGINT_CLI_WEIGH_H

#include "worker.h"

/* These sum the values too. */
void weigh_row(worker *w, const pgint_field *fields, uint64_t line_number);
/* The rows [from, to) of a batch from either of the worker's readers. */
void weigh_rows(worker *w, const pgint_batch *batch, size_t from, size_t to);

/* False only if no integer in the rows is written as 007, 0x7, 1_0 or +1, nor could hide that. */
bool may_hold_code(const plan *p, span rows);

#endif
