/* Two replacements for the server's CopyFrom. Each returns the number of rows inserted. */
#ifndef PGINT_POSTGRES_LOOP_H
#define PGINT_POSTGRES_LOOP_H

#include "postgres.h"

#include "commands/copy.h"

/* For a heap table without insert triggers: forms tuples straight from blocks of rows. */
uint64 run_own_loop(CopyFromState copy);

/* For any target: runs CopyFrom, with pgint supplying one parsed row at a time. */
uint64 run_server_loop(CopyFromState copy);

#endif
