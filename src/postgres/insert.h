/*
 * Gathers tuples, and writes them to the table and its indexes at the very rows at which COPY does.
 * So an index error comes when COPY's would, and a function that reads the table sees the same.
 */
#ifndef PGINT_POSTGRES_INSERT_H
#define PGINT_POSTGRES_INSERT_H

#include "postgres.h"

#include "nodes/execnodes.h"

#include "block.h"
#include "errors.h"

typedef struct inserter inserter;

/* Lives in the current memory context. */
inserter *inserter_new(EState *executor, ResultRelInfo *target, CommandId command,
                       error_location *at);

/*
 * Whether COPY would write each row at once, as it does with a volatile WHERE or a BEFORE trigger,
 * even a disabled one. Each insert_ call then writes its rows before it returns, and fails as if
 * one at a time.
 */
bool inserts_singly(const inserter *to);

/* How many rows, and bytes of input, would bring the next write. Add no rows beyond that. */
size_t rows_until_write(const inserter *to);
size_t bytes_until_write(const inserter *to);

void insert_block(inserter *to, const row_block *block, row_set rows);

/* Adds the row that `values` holds, which is the one that the load's place names. */
void insert_values(inserter *to, const TupleTableSlot *values);

/* Writes what is left, and returns the number of rows inserted. */
uint64 inserter_finish(inserter *to);

#endif
