/*
 * The bytes of a COPY. They lie in the server's own buffer, where its parser and our reader take
 * turns: either may take the next row, and either may refill the buffer.
 */
#ifndef PGINT_POSTGRES_SOURCE_H
#define PGINT_POSTGRES_SOURCE_H

#include "postgres.h"

#include "commands/copyfrom_internal.h"

void source_begin(CopyFromState copy);

/* The next row starts at input_buf_index, and the bytes at hand end here. */
static inline int source_end(CopyFromState copy) {
    return copy->need_transcoding ? copy->input_buf_len : copy->raw_buf_len;
}

/* Passes whole rows, whose encoding has been checked, up to that place in the buffer. */
void source_advance(CopyFromState copy, int to);

/* Waits for more bytes, so call it only when no whole row is at hand. False if it added none. */
bool source_refill(CopyFromState copy);

/* Follows each call of the server's parser, with its result. */
void source_after_parser(CopyFromState copy, bool found_row);

#endif
