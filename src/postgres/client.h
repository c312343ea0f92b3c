/*
 * Receives the data of COPY FROM STDIN. The state is static, since a backend has one client, which
 * sends to one COPY at a time.
 */
#ifndef PGINT_POSTGRES_CLIENT_H
#define PGINT_POSTGRES_CLIENT_H

#include "postgres.h"

#include "lib/stringinfo.h"

/* `buffer` must be empty. It will hold the message that client_read is returning data from. */
void client_begin(StringInfo buffer);

/*
 * A copy_data_source_cb. Waits for one message, as COPY does, and appends any further ones that
 * have already arrived. So a client that sends a message for each row still yields chunks of many
 * rows. Returns 0 at the end of the data.
 */
int client_read(void *to, int least, int most);

#endif
