/* The input: a file or a pipe, as UTF-8, to be read once or more. */
#ifndef PGINT_CLI_SOURCE_H
#define PGINT_CLI_SOURCE_H

#include "encoding.h"

#include <sys/stat.h>

typedef struct {
    const char *name;
    int fd;
    struct stat status;
    off_t start; /* Of a regular file. Otherwise -1. */
    int spool;   /* Gets a copy of what is read from a pipe. Otherwise -1. */
    int spool_error;
    bool exhausted;
    bool is_begun;
    bool was_rewound;
    uint64_t first_len; /* What the first reading came to, or UINT64_MAX. */
    uint64_t raw_offset;
    text raw; /* Read ahead. */

    encoding encoding;
    iconv_t decoder;
    text decoded; /* Converted ahead. */
    size_t given; /* The bytes of `decoded`, or else of `raw`, that source_read has given. */
    bool keeps_original;
    text original; /* Then: the bytes that were converted, until they are taken. */

    /* Of what source_read has given. */
    uint64_t offset;
    uint64_t content_end; /* After the last byte that is not white space. */
    char last_byte;
} source;

/* A temporary file without a name, or -1. */
int open_scratch_file(void);

/* `path` may be "-". */
source source_open(const char *path);
void source_close(source *s);

/* Before the first read: the first `len` raw bytes or more, unless the input is exhausted. */
span source_head(source *s, size_t len);
void source_convert_from(source *s, encoding e);

/* Appends `len` bytes. False if the input ended before that. */
bool source_read(source *s, text *to, size_t len);
/* Moves the original of `converted`, the first lines not yet taken, to `to`, which may be null. */
void source_take_original(source *s, span converted, text *to);
/* Passes `len` bytes, or as many as there are. */
void source_skip(source *s, uint64_t len);
/* Before the first read: starts to copy a pipe to a file, so that it can be rewound. */
void source_start_spool(source *s);
/* Exits if the input could not be kept for reading again. */
void source_require_spool(const source *s);
/* Does nothing before the first read. */
void source_rewind(source *s);

#endif
