/*
 * Constants of the kernels. They live in a file of their own so that they are loaded from memory:
 * if it can see their values, gcc 12 rebuilds each from a general register on every call.
 */
#ifndef PGINT_KERNEL_CONSTANTS_H
#define PGINT_KERNEL_CONSTANTS_H

#include "../base/bits.h"

enum { KEEP_ORIGIN = 16 };

typedef struct __attribute__((aligned(64))) {
    uint8_t ascii_zero[16];
    uint8_t ten_to_top_bit[16];
    uint8_t by_10[16];
    int16_t by_100[8];
    int16_t by_10000[2][8]; /* The second applies a minus sign for free. */
    int64_t by_100000000[2];
    int64_t by_1[2];
    uint8_t point[16]; /* What "." becomes when "0" is subtracted. */
    uint64_t colon_to_top_bit, top_bits;
    /* At n: the shuffle that right-aligns the first n bytes, with zeros before them. */
    uint8_t slide[32];
    /* At KEEP_ORIGIN + n: the mask of the last n bytes of 16, for n from -16 to 32. */
    uint8_t keep[64];
    uint8_t ones[32];
    /* Row n: the shuffle that right-aligns n bytes as generic/exact_load.h has fetched them. */
    uint8_t join_ends[17][16];
    /* Row n: the shuffle that drops byte n, and moves those before it up. Row 16 drops none. */
    uint8_t drop_byte[17][16];
    uint64_t powers_of_ten[20];
    /* At n: how many of 16 bytes follow byte n, and 0 at 16. */
    uint8_t places_after[17];
    /* At n: a bit for each of the last n bytes of 16. */
    uint16_t last_bytes[17];
} kernel_constants;

extern INTERNAL const kernel_constants pgint_constants;

/*
 * Use this for lookups with a variable index. One base register then addresses every table, where
 * gcc would otherwise compute an address for each.
 */
#define INDEXED_CONSTANTS ((const kernel_constants *)opaque_address(&pgint_constants))

/* table[row]. x86 can scale an index by 8 but not by 16, and doubling is cheaper than a shift. */
ALWAYS_INLINE const uint8_t *row_of(const uint8_t table[][16], size_t row) {
    return (const uint8_t *)table + 8 * opaque(2 * row);
}

#endif
