/* Which statements pgint takes. */
#ifndef PGINT_POSTGRES_DECIDE_H
#define PGINT_POSTGRES_DECIDE_H

#include "postgres.h"

#include "parser/parse_node.h"
#include "utils/relcache.h"

typedef struct {
    const CopyStmt *statement;
    ParseState *parse_state; /* Gains the table, and the privileges that the statement needs. */
    Relation table;          /* Open and locked, if the decision got that far. */
    Node *where;             /* Analysed but not simplified, or null. */
} copy_request;

/*
 * Null if the outcome is sure to be COPY's. What COPY would refuse is left for it to refuse: the
 * only errors raised here, in finding the table and analysing WHERE, are the first that COPY
 * raises.
 */
const char *reason_to_leave(copy_request *request);

#endif
