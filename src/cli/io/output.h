/*
 * The files that `clean` writes. However the run fails, a file is left as it was, and a stream of
 * rows holds a line that COPY refuses.
 */
#ifndef PGINT_CLI_OUTPUT_H
#define PGINT_CLI_OUTPUT_H

#include "../base/text.h"

typedef enum { OUTPUT_ROWS, OUTPUT_REJECTS, OUTPUT_COUNT } output_id;

/* `rows` may be null or "-" for standard output, and `rejects` null. Neither may be the input. */
void outputs_open(const char *input, const char *rows, const char *rejects);
void output_write(output_id id, span bytes);
/* Marks the run as a success, and puts the files in place. */
void outputs_finish(void);

#endif
