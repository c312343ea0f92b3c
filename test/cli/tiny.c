/*
 * Makes pgint-tiny of the command. $PGINT_PIECE_BYTES is the size of its pieces and its reads, and
 * $PGINT_NO_SHORTCUTS sends every row and value the slow way.
 */
#include <stdlib.h>

#include "cli/base/tuning.h"

__attribute__((constructor)) static void shrink(void) {
    const char *size = getenv("PGINT_PIECE_BYTES");
    max_piece_bytes = max_read_bytes = size ? strtoul(size, NULL, 10) : 1;
    uses_shortcuts = !getenv("PGINT_NO_SHORTCUTS");
}
