/* The bytes of a COPY, from the file or the client that BeginCopyFrom has opened. */
#ifndef PGINT_POSTGRES_INPUT_H
#define PGINT_POSTGRES_INPUT_H

#include "postgres.h"

#include "commands/copyfrom_internal.h"

typedef struct {
    FILE *file;         /* Null for a client. */
    char *buffer;       /* For a file. */
    StringInfo message; /* For a client: the latest. */
    bool ended;
    int64 bytes_read;
} input;

input input_open(CopyFromState copy);

/* Waits for some bytes, which last until the next call. Returns 0 only at the end. */
size_t input_read(input *in, const char **bytes);

/* A client may send more after an end marker, and may yet call the COPY off. */
void input_drain(input *in);

#endif
