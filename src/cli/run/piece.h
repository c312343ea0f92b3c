/* Cuts the input into pieces of whole rows, which can be read independently. */
#ifndef PGINT_CLI_PIECE_H
#define PGINT_CLI_PIECE_H

#include "../detect/plan.h"

typedef struct {
    text bytes;
    pgint_position start; /* Lines are counted from the piece's start. */
    char byte_before;
} piece;

typedef struct {
    const plan *plan;
    source *source;
    pgint_reader *reader; /* Only to split with. */
    text rest;            /* Read, but not yet given out. */
    pgint_position position;
    char last_byte;
    bool is_done;
} cutter;

/* Passes over the preamble, if the plan is one for repairs. */
cutter cutter_open(const plan *p, source *in);
void cutter_close(cutter *c);

/* Starts the next piece with what the last cut left over. */
void cutter_begin(cutter *c, piece *part);
/* Adds about `more` bytes to the piece, and cuts it. False if it holds no whole row yet. */
bool cutter_extend(cutter *c, piece *part, size_t more);

#endif
