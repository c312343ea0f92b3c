/* Gathers rows as heap tuples, and writes them to the table and its indexes many at a time. */
#ifndef PGINT_POSTGRES_INSERT_H
#define PGINT_POSTGRES_INSERT_H

#include "postgres.h"

#include "nodes/execnodes.h"

#include "fault.h"

typedef struct inserter inserter;

/* Lives in the current memory context. */
inserter *inserter_new(EState *executor, ResultRelInfo *target, place *at);

/* Adds the row that `values` holds. `row` may be null if inserting it cannot fail. */
void insert_values(inserter *to, const TupleTableSlot *values, const pgint_row *row);

/*
 * Adds the batch's rows [first, end), for a COPY whose fields are all integers, and whose other
 * columns are all NULL. None of these rows may hold a NULL or a DEFAULT.
 */
void insert_integers(inserter *to, const pgint_batch *batch, size_t first, size_t end);

/* Writes what is left, and returns the number of rows inserted. */
uint64 inserter_finish(inserter *to);

#endif
