#include "tables.h"

#include "../table.h"

/* Both pshufb and tbl give zero for this index. */
#define NO_BYTE 0x80

#define SLIDE(origin, i) ((i) >= (origin) + 16 && (i) < (origin) + 32 ? (i) - (origin)-16 : NO_BYTE)
#define KEEP(origin, i)  ((i) >= (origin) + 16 ? 0xFF : 0)

/* Where load_exactly leaves byte `at` of `len`. Its fourth load matters only beyond 12 bytes. */
#define SECOND_LOAD(len) ((len) / 8 * 4)
#define LOADED_AT(len, at)                                     \
    ((at) < 0          ? NO_BYTE                               \
     : (at) < 4        ? (at)                                  \
     : (at) >= (len)-4 ? 8 + (at) - ((len)-4)                  \
     : (at) >= SECOND_LOAD(len) && (at) < SECOND_LOAD(len) + 4 \
         ? 4 + (at)-SECOND_LOAD(len)                           \
         : 12 + (at) - ((len)-4 - SECOND_LOAD(len)))
#define UNPICK(len, lane) LOADED_AT(len, (lane) - (16 - (len)))
#define UNPICK_ROW(len)   [len] = {TABLE_16(UNPICK, len)}

#define ALWAYS(value, i)         (value)
#define FIRST_OF_PAIR(weight, i) ((i) % 2 ? 1 : (weight))

/* Set bit number n is at the count of those positions up to which at most n bits are set. */
#define BIT_COUNT(unused, mask) ((int)(((mask)*0x08040201ULL >> 3 & 0x111111111ULL) % 15))
#define AT_MOST(mask, low, n)   (BIT_COUNT(0, (mask) & (low)) <= (n))
#define POSITION(mask, n)                                                                     \
    (AT_MOST(mask, 1, n) + AT_MOST(mask, 3, n) + AT_MOST(mask, 7, n) + AT_MOST(mask, 15, n) + \
     AT_MOST(mask, 31, n) + AT_MOST(mask, 63, n) + AT_MOST(mask, 127, n))
#define FOUR_POSITIONS(n, mask) \
    { POSITION(mask, n), POSITION(mask, (n) + 1), POSITION(mask, (n) + 2), POSITION(mask, (n) + 3) }

const kernel_tables pgint_tables = {
    .slide = {TABLE_128(SLIDE, SLIDE_ORIGIN)},
    .keep = {TABLE_64(KEEP, KEEP_ORIGIN)},
    .unpick = {UNPICK_ROW(4), UNPICK_ROW(5), UNPICK_ROW(6), UNPICK_ROW(7), UNPICK_ROW(8),
               UNPICK_ROW(9), UNPICK_ROW(10), UNPICK_ROW(11), UNPICK_ROW(12), UNPICK_ROW(13),
               UNPICK_ROW(14), UNPICK_ROW(15), UNPICK_ROW(16)},
    .positions = {{TABLE_256(FOUR_POSITIONS, 0)}, {TABLE_256(FOUR_POSITIONS, 4)}},
    .bit_count = {TABLE_256(BIT_COUNT, 0)},
    .ascii_zero = {TABLE_16(ALWAYS, '0')},
    .ten_to_top_bit = {TABLE_16(ALWAYS, 0x80 - 10)},
    .by_10 = {TABLE_16(FIRST_OF_PAIR, 10)},
    .by_100 = {100, 1, 100, 1, 100, 1, 100, 1},
    .by_10000 = {{10000, 1, 10000, 1, 10000, 1, 10000, 1},
                 {-10000, -1, -10000, -1, -10000, -1, -10000, -1}},
};
