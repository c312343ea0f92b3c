/*
 * Buffers tuples, and flushes them to the table and its indexes after the same rows as COPY. So an
 * index error is raised when COPY's would be, and a function that reads the table sees the same
 * rows. (If no row can fail, blocks have no `rows`, and only the limit on tuples applies.)
 */
#ifndef PGINT_POSTGRES_INSERT_H
#define PGINT_POSTGRES_INSERT_H

#include "postgres.h"

#include "nodes/execnodes.h"

#include "block.h"
#include "errors.h"

typedef struct inserter inserter;

/* Allocates in the current memory context. */
inserter *inserter_new(EState *executor, ResultRelInfo *target, CommandId command,
                       error_location *at);

/*
 * Whether COPY would write each row immediately, as it does with a volatile WHERE or a BEFORE
 * trigger, even a disabled one. insert_block and insert_values then write their rows before they
 * return, and report errors as if the rows had been inserted one at a time.
 */
bool inserts_singly(const inserter *to);

/* How many more rows, or bytes of input, trigger the next flush. Add no rows beyond that. */
size_t rows_until_write(const inserter *to);
size_t bytes_until_write(const inserter *to);

void insert_block(inserter *to, const row_block *block, row_set rows);

/* Adds the row in `values`. The error_location must be at that row. */
void insert_values(inserter *to, const TupleTableSlot *values);

/* Writes what is left, and returns the number of rows inserted. */
uint64 inserter_finish(inserter *to);

#endif
