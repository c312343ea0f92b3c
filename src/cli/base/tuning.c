#include "tuning.h"

size_t max_piece_bytes = 256 << 10; /* So a piece is still in the L2 cache when it is parsed. */
size_t max_read_bytes = 1 << 30;
bool uses_shortcuts = true;
