/* Makes pgint-tiny of the command: $PGINT_PIECE_BYTES is the size of its pieces and its reads. */
#include <stdlib.h>

#include "cli/base/sizes.h"

__attribute__((constructor)) static void shrink(void) {
    const char *size = getenv("PGINT_PIECE_BYTES");
    most_piece_bytes = most_read_bytes = size ? strtoul(size, NULL, 10) : 1;
}
