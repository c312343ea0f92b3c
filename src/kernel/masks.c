#include "masks.h"

/*
 * Expands to `entry(count, positions)` for every 8-bit mask, in order. `count` is the number of set
 * bits, and `positions` has their indexes, one hex digit each, with the lowest bit's rightmost.
 */
#define MASKS_1(entry, n, at) entry(n, at), entry((n) + 1, (at) << 4)
#define MASKS_2(entry, n, at) MASKS_1(entry, n, at), MASKS_1(entry, (n) + 1, (at) << 4 | 1)
#define MASKS_3(entry, n, at) MASKS_2(entry, n, at), MASKS_2(entry, (n) + 1, (at) << 4 | 2)
#define MASKS_4(entry, n, at) MASKS_3(entry, n, at), MASKS_3(entry, (n) + 1, (at) << 4 | 3)
#define MASKS_5(entry, n, at) MASKS_4(entry, n, at), MASKS_4(entry, (n) + 1, (at) << 4 | 4)
#define MASKS_6(entry, n, at) MASKS_5(entry, n, at), MASKS_5(entry, (n) + 1, (at) << 4 | 5)
#define MASKS_7(entry, n, at) MASKS_6(entry, n, at), MASKS_6(entry, (n) + 1, (at) << 4 | 6)
#define ALL_MASKS(entry)      MASKS_7(entry, 0, 0U), MASKS_7(entry, 1, 7U)

#define BIT_COUNT(n, at) (n)
#define FIRST_FOUR(n, at) \
    { (at) & 7, (at) >> 4 & 7, (at) >> 8 & 7, (at) >> 12 & 7 }
#define SECOND_FOUR(n, at) FIRST_FOUR(n, (at) >> 16)

const mask_constants pgint_masks = {
    // NOLINTNEXTLINE(misc-redundant-expression): positions past the count are zero.
    .positions = {{ALL_MASKS(FIRST_FOUR)}, {ALL_MASKS(SECOND_FOUR)}},
    .count = {ALL_MASKS(BIT_COUNT)},
};
