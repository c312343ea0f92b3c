/* One pass over the input. Threads read pieces in any order, and hand them over in the input's. */
#ifndef PGINT_CLI_PASS_H
#define PGINT_CLI_PASS_H

#include "worker.h"

typedef struct {
    const char *activity; /* For the progress line. */
    row_use use;
    bool seeks_signs;
    uint64_t findings_wanted;
    /* Called for one piece at a time, with the tally of those before it. May be null. */
    void (*take)(void *context, const harvest *piece, const tally *before);
    void *context;
} pass_goal;

tally run_pass(const plan *p, source *in, pass_goal goal);

#endif
