#include "sizes.h"

size_t most_piece_bytes = 256 << 10; /* Is still in the L2 cache when it is parsed. */
size_t most_read_bytes = 1 << 30;
