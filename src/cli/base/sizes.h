/* How much is handled at a time. No result depends on these: the tests link in tiny ones. */
#ifndef PGINT_CLI_SIZES_H
#define PGINT_CLI_SIZES_H

#include <stddef.h>

extern size_t most_piece_bytes;
extern size_t most_read_bytes;

#endif
