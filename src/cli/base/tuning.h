/* These change the speed and never a result. The tests prove that by running with other values. */
#ifndef PGINT_CLI_TUNING_H
#define PGINT_CLI_TUNING_H

#include <stdbool.h>
#include <stddef.h>

extern size_t max_piece_bytes;
extern size_t max_read_bytes;
extern bool uses_shortcuts;

#endif
