/* From a COPY FROM statement to the server's state for it. */
#ifndef PGINT_POSTGRES_STATEMENT_H
#define PGINT_POSTGRES_STATEMENT_H

#include "postgres.h"

#include "commands/copy.h"

typedef struct {
    const CopyStmt *statement;
    const char *text;
    QueryEnvironment *environment;
    Relation table; /* Open and locked, if reason_to_leave got that far. */
} copy_request;

/*
 * Null if begin_copy will do just what COPY does. What COPY refuses in words of its own is left for
 * it to refuse. This analyses and runs nothing, so that nothing happens twice.
 */
const char *reason_to_leave(copy_request *request);

/* Analyses WHERE, checks rights and opens the source, with COPY's errors in COPY's order. */
CopyFromState begin_copy(const copy_request *request);

#endif
