/* Chooses which loop runs a COPY, from the state that BeginCopyFrom has built. */
#ifndef PGINT_POSTGRES_ROUTE_H
#define PGINT_POSTGRES_ROUTE_H

#include "postgres.h"

#include "commands/copy.h"

typedef struct {
    enum { OWN_LOOP, SERVER_LOOP, LEFT_TO_SERVER } loop;
    const char *reason; /* Why it is not our own loop. */
    /* Left to the server only because its parser is not replaceable before 18. */
    bool needs_18;
} load_route;

load_route choose_route(CopyFromState copy);

#endif
