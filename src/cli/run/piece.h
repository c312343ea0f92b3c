/* Cuts the input into pieces of whole rows, which can be read independently. */
#ifndef PGINT_CLI_PIECE_H
#define PGINT_CLI_PIECE_H

#include "../detect/plan.h"
#include "../detect/splitter.h"

typedef struct {
    text bytes;           /* The rows, and then what had to be seen to tell where they end. */
    size_t len;           /* Of the rows. */
    text original;        /* The rows before they were converted, if the source keeps that. */
    pgint_position start; /* Lines are counted from the piece's start. */
    bool is_wild;         /* COPY would not find the rows that are meant. */
} piece;

typedef struct {
    const plan *plan;
    source *source;
    bool seeks_signs;
    pgint_reader *reader; /* Only to split with. */
    splitter splitter;
    text rest; /* Read, but not yet given out. */
    pgint_position position;
    bool awaits_quote; /* No row of the piece can end before one comes. */
    bool is_done;
} cutter;

/* Passes over the preamble, if the plan is one for repairs. */
cutter cutter_open(const plan *p, source *in, bool seeks_signs);
void cutter_close(cutter *c);

/* Starts the next piece with what the last cut left over. */
void cutter_begin(cutter *c, piece *part);
/* Adds about `more` bytes to the piece, and cuts it. False if it holds no whole row yet. */
bool cutter_extend(cutter *c, piece *part, size_t more);
void piece_free(piece *part);

/* A row as repairs see it. */
typedef struct {
    line line;      /* Its lengths count the joint too, but its content does not. */
    size_t joint;   /* The bytes of BOMs and Ctrl-Zs before it. */
    bool is_broken; /* It has a line end of the wrong kind inside a value. */
} meant_row;

/* Returns its fields too, if it is plain. */
row_fields first_meant_row(const plan *p, splitter *s, span rest, meant_row *row);

/* Whether what looks like noise is dropped even where COPY would load it. */
static inline bool drops_noise(const plan *p) {
    return p->settings->repairs && (p->settings->is_loose || p->settings->column_count == 0);
}

#endif
