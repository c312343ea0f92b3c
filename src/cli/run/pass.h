/* One pass over the input. Threads read pieces in any order, and hand them over in the input's. */
#ifndef PGINT_CLI_PASS_H
#define PGINT_CLI_PASS_H

#include "worker.h"

typedef struct {
    const char *activity; /* For the progress line. */
    worker
        blank_worker; /* Each thread starts with a copy. It has the table, and the first flags. */
    size_t thread_count; /* At most. */
    uint64_t findings_wanted;
    /* Called on any thread, between worker_begin and worker_finish. */
    void (*read)(worker *w, const void *context);
    /* Called for one piece at a time, with the tally of those before it. May be null. */
    void (*take)(void *context, const piece_result *piece, const tally *before);
    void *context;
} job;

/* The tally's columns are to be freed. */
tally run_pass(const job *j, source *in);

#endif
