/* What becomes of the rows that a reader has delivered. */
#ifndef PGINT_CLI_BATCH_H
#define PGINT_CLI_BATCH_H

#include "worker.h"

void take_batch(worker *w, const pgint_batch *batch);

#endif
