/* Cuts the input into pieces of whole rows, which threads can read independently. */
#ifndef PGINT_CLI_PIECE_H
#define PGINT_CLI_PIECE_H

#include "../io/source.h"
#include "../rows/line.h"

typedef struct {
    text bytes;           /* The rows, and then what had to be seen to tell where they end. */
    size_t len;           /* Of the rows. */
    text original;        /* The rows in the file's own encoding, if the source keeps that. */
    pgint_position start; /* Lines are counted from the piece's start. */
    bool rows_are_lines;  /* Known only where the rows are to be repaired: see shortcuts.h. */
} piece;

typedef struct {
    const dialect *dialect;
    source *source;
    bool for_repair; /* It finds rows as the tokeniser does. Otherwise as COPY does. */
    pgint_reader *reader;
    text left_over; /* Read, but not yet given out. */
    pgint_position position;
    bool is_done;
} cutter;

/* CR becomes CRLF. After a lone CR, COPY reads one byte ahead, and if that is bad it blames the row
 * that the CR ends. */
static inline const char *repaired_line_end(const dialect *d) {
    return ends_in_cr(d) ? "\r\n" : d->line_end;
}

/* For repair, it passes over all that stands above the rows. */
cutter cutter_open(const dialect *d, source *in, bool for_repair);
void cutter_close(cutter *c);

/* Starts the next piece with what the last cut left over. */
void cutter_begin(cutter *c, piece *part);
/* Adds about `more` bytes to the piece, and cuts it. False if it holds no whole row yet. */
bool cutter_extend(cutter *c, piece *part, size_t more);
void piece_free(piece *part);

#endif
