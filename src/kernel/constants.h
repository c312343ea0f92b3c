/*
 * Constants of the kernels. They live in a file of their own so that they are loaded: given
 * their values, gcc 12 rebuilds each from a general register on every call.
 */
#ifndef PGINT_KERNEL_CONSTANTS_H
#define PGINT_KERNEL_CONSTANTS_H

#include "../base/bits.h"

enum { SLIDE_ORIGIN = 32, KEEP_ORIGIN = 16 };

typedef struct {
    /* At SLIDE_ORIGIN + n: the shuffle that puts byte n - 1 last, and zero where there is none. */
    _Alignas(64) uint8_t slide[128];
    /* At KEEP_ORIGIN + n: the mask of the last n bytes of 16, for n from -16 to 32. */
    uint8_t keep[64];
    /* Row n: the shuffle that right-aligns n bytes fetched by load_exactly. */
    uint8_t unpick[17][16];
    uint8_t ones[32];
    uint8_t ascii_zero[16];
    uint8_t ten_to_top_bit[16];
    uint8_t by_10[16];
    int16_t by_100[8];
    int16_t by_10000[2][8]; /* The second applies a minus sign for free. */
} kernel_constants;

/* For each 8-bit mask. Apart, since only the reader needs them. */
typedef struct {
    uint16_t positions[2][256][4]; /* Where its first four set bits are, and the next four. */
    uint8_t count[256];
} mask_constants;

extern INTERNAL const kernel_constants pgint_constants;
extern INTERNAL const mask_constants pgint_masks;

/* For lookups by a variable: one register then addresses every table, where gcc would form an
 * address for each. */
ALWAYS_INLINE const kernel_constants *indexed_constants(void) {
    const kernel_constants *constants = &pgint_constants;
    HIDE(constants);
    return constants;
}

#endif
