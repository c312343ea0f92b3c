/* Tables that turn a bitmap into a list of positions, a byte at a time. */
#ifndef PGINT_KERNEL_MASKS_H
#define PGINT_KERNEL_MASKS_H

#include "../base/bits.h"

/* For each 8-bit mask. */
typedef struct {
    uint16_t positions[2][256][4]; /* Where its first four set bits are, and the next four. */
    uint8_t count[256];
} mask_constants;

extern INTERNAL const mask_constants pgint_masks;

#endif
