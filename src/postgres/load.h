/* Runs a statement that pgint has taken. */
#ifndef PGINT_POSTGRES_LOAD_H
#define PGINT_POSTGRES_LOAD_H

#include "decide.h"

/* Returns the number of rows inserted. */
uint64 load_table(const copy_request *request);

#endif
