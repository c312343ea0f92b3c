/* Whether a row fits in a page of a table, as it must even once its long values are moved out. */
#ifndef PGINT_CLI_SIZE_H
#define PGINT_CLI_SIZE_H

#include "../detect/plan.h"

enum { MOST_STORED_SIZE = 8160 };

/* False for all but tables of hundreds of columns. */
bool may_be_too_big(const plan *p);
/* A DEFAULT counts as a NULL. */
size_t stored_size(const plan *p, const pgint_batch *batch, size_t row);
/* Of rows as clean writes them. */
uint64_t count_big_rows(const plan *p, span rows);

#endif
