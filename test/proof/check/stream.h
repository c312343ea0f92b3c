#ifndef CHECK_STREAM_H
#define CHECK_STREAM_H

#include "check.h"

/* Reads the data through an ArrowArrayStream, with a reader that is at its start. */
void check_stream(pgint_reader *reader, const pgint_options *options, const copy_result *expected,
                  span data);

#endif
