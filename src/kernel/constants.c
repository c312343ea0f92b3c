#include "constants.h"

#include "../base/lookup.h"

/* Both pshufb and tbl give zero for this index. */
#define NO_BYTE 0x80

#define SLIDE(origin, i) \
    (uint8_t)((i) >= (origin) + 16 && (i) < (origin) + 32 ? (i) - (origin)-16 : NO_BYTE)
#define KEEP(origin, i) ((i) >= (origin) + 16 ? 0xFF : 0)

/* Where load_exactly leaves byte `at` of `len`. Its fourth load matters only beyond 12 bytes. */
#define SECOND_LOAD(len) ((len) / 8 * 4)
#define LOADED_AT(len, at)                                     \
    ((at) < 0          ? NO_BYTE                               \
     : (at) < 4        ? (at)                                  \
     : (at) >= (len)-4 ? 8 + (at) - ((len)-4)                  \
     : (at) >= SECOND_LOAD(len) && (at) < SECOND_LOAD(len) + 4 \
         ? 4 + (at)-SECOND_LOAD(len)                           \
         : 12 + (at) - ((len)-4 - SECOND_LOAD(len)))
#define UNPICK(len, lane) (uint8_t) LOADED_AT(len, (lane) - (16 - (len)))
#define UNPICK_ROW(len)   [len] = {TABLE_16(UNPICK, len)}

#define ALWAYS(value, i)         (value)
#define FIRST_OF_PAIR(weight, i) ((i) % 2 ? 1 : (weight))

/*
 * Every 8-bit mask in order, each as `entry(count, positions)`: a set bit adds one to the count and
 * pushes its position, a hex digit, on to the right of those of the higher bits.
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

const kernel_constants pgint_constants = {
    .slide = {TABLE_128(SLIDE, SLIDE_ORIGIN)},
    .keep = {TABLE_64(KEEP, KEEP_ORIGIN)},
    .unpick = {UNPICK_ROW(4), UNPICK_ROW(5), UNPICK_ROW(6), UNPICK_ROW(7), UNPICK_ROW(8),
               UNPICK_ROW(9), UNPICK_ROW(10), UNPICK_ROW(11), UNPICK_ROW(12), UNPICK_ROW(13),
               UNPICK_ROW(14), UNPICK_ROW(15), UNPICK_ROW(16)},
    .ones = {TABLE_32(ALWAYS, 1)},
    .ascii_zero = {TABLE_16(ALWAYS, '0')},
    .ten_to_top_bit = {TABLE_16(ALWAYS, 0x80 - 10)},
    .by_10 = {TABLE_16(FIRST_OF_PAIR, 10)},
    .by_100 = {100, 1, 100, 1, 100, 1, 100, 1},
    .by_10000 = {{10000, 1, 10000, 1, 10000, 1, 10000, 1},
                 {-10000, -1, -10000, -1, -10000, -1, -10000, -1}},
};

const mask_constants pgint_masks = {
    // NOLINTNEXTLINE(misc-redundant-expression): positions past the count are zero.
    .positions = {{ALL_MASKS(FIRST_FOUR)}, {ALL_MASKS(SECOND_FOUR)}},
    .count = {ALL_MASKS(BIT_COUNT)},
};
