/*
 * The input of a COPY. It stays in the server's own buffer, which the server's parser and our
 * reader share: either may take the next row, and either may refill the buffer.
 */
#ifndef PGINT_POSTGRES_SOURCE_H
#define PGINT_POSTGRES_SOURCE_H

#include "postgres.h"

#include "commands/copyfrom_internal.h"

void source_begin(CopyFromState copy);

/* The end of the buffered input. The next row starts at input_buf_index. */
static inline int source_end(CopyFromState copy) {
    return copy->need_transcoding ? copy->input_buf_len : copy->raw_buf_len;
}

/* Consumes the buffer up to offset `to`. Those must be whole rows, with a verified encoding. */
void source_advance(CopyFromState copy, int to);

/*
 * May block, so call it only when no whole row is buffered. False if it added no bytes. *capacity
 * is the buffer's size, which starts as RAW_BUF_SIZE. The buffer may grow, and move.
 */
bool source_refill(CopyFromState copy, int *capacity);

/* Call this after each call of the server's parser, with that call's result. */
void source_after_parser(CopyFromState copy, bool found_row);

#endif
