/* The two ways to run a COPY between its beginning and its end. Each returns the rows inserted. */
#ifndef PGINT_POSTGRES_LOOP_H
#define PGINT_POSTGRES_LOOP_H

#include "postgres.h"

#include "commands/copy.h"

/* For a heap table on which nothing fires: blocks of rows go straight into tuples. */
uint64 run_own_loop(CopyFromState copy);

/* For any target: the server's loop asks for one row at a time. */
uint64 run_server_loop(CopyFromState copy);

#endif
