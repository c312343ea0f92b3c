/* Who runs a COPY that has begun, judged by what the server has found. */
#ifndef PGINT_POSTGRES_ROUTE_H
#define PGINT_POSTGRES_ROUTE_H

#include "postgres.h"

#include "commands/copy.h"

typedef struct {
    enum { OWN_LOOP, SERVER_LOOP, LEFT_TO_SERVER } loop;
    const char *reason; /* Why it is not our own loop. */
    bool needs_18;      /* It is left only because this server's loop cannot take our rows. */
} load_route;

load_route choose_route(CopyFromState copy);

#endif
