/* The data of COPY FROM STDIN. A backend has one client, which sends to one COPY at a time. */
#ifndef PGINT_POSTGRES_CLIENT_H
#define PGINT_POSTGRES_CLIENT_H

#include "postgres.h"

#include "lib/stringinfo.h"

/* `buffer` is empty, and will hold the message that is being handed out. */
void client_begin(StringInfo buffer);

/*
 * A copy_data_source_cb. Waits for one message, as COPY does, and adds those that have arrived
 * behind it, so that a message for each row still makes a chunk of many. Returns 0 at the end.
 */
int client_read(void *to, int least, int most);

#endif
