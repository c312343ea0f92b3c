/* One pass over the input. Threads read pieces in any order, and hand them over in the input's. */
#ifndef PGINT_CLI_PASS_H
#define PGINT_CLI_PASS_H

#include "harvest.h"
#include "layout.h"

typedef struct {
    const char *activity; /* For the progress line. */
    bool writes;
    uint64_t findings_wanted;
    /* Called for one piece at a time, with the tally of those before it. May be null. */
    void (*take)(void *context, const harvest *piece, const tally *before);
    void *context;
} pass_plan;

tally run_pass(const layout *l, source *in, pass_plan plan);

/* Warns of what a load would lose or may have lost without a word. */
void warn_of_ending(layout *l, source *in, const tally *total);

#endif
