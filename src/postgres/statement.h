/* Checks a COPY FROM statement, and builds the server's CopyFromState for it. */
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
 * Returns why the whole statement must be left to the server, or null if begin_copy will behave
 * exactly as COPY does. Statements that COPY refuses with errors of its own are left to it. This
 * analyses and runs nothing, so that no side effect happens twice if the server takes over.
 */
const char *reason_to_leave(copy_request *request);

/* Analyses WHERE, checks rights and opens the source, with COPY's errors in COPY's order. */
CopyFromState begin_copy(const copy_request *request);

#endif
