/*
 * A second process that outlives this one, and spoils its output unless it is told that all went
 * well. So it does not matter how a run ends: by an error, a crash, or SIGKILL.
 */
#ifndef PGINT_CLI_GUARD_H
#define PGINT_CLI_GUARD_H

#include "../base/text.h"

#include <sys/types.h>

/* What a failure leaves to be done. */
typedef struct {
    const char *temporaries[2]; /* To remove. Either may be null. */
    int stream;                 /* To end in a line that COPY refuses, or -1. */
    off_t stream_start;         /* If it is a regular file: where the rows begin. Otherwise -1. */
} guard_cleanup;

/* Before there are threads. False with errno set. */
bool guard_start(guard_cleanup cleanup);
/* Waits for it to end. False if the run has failed and the stream did not take the whole line. */
bool guard_stop(bool has_succeeded);

#endif
