/* Heap tuples, byte for byte as the server forms them. */
#ifndef PGINT_POSTGRES_TUPLES_H
#define PGINT_POSTGRES_TUPLES_H

#include "postgres.h"

#include "access/htup.h"
#include "executor/tuptable.h"

#include "block.h"

/* The address and length of each row's tuple. */
typedef struct {
    char *start[BLOCK_ROWS];
    uint32 len[BLOCK_ROWS];
} block_tuples;

/* Forms the tuples of `rows` in the arena. All of their values must be stored in the block. */
void form_block(const row_block *block, row_set rows, byte_arena *arena, block_tuples *tuples);

/* Forms one tuple in the arena, and sets t_data and t_len. */
void form_values(const TupleTableSlot *values, byte_arena *arena, HeapTuple tuple);

#endif
