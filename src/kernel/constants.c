#include "constants.h"

#include "../base/lookup.h"

/* Both pshufb and tbl give zero for this index. */
#define NO_BYTE 0x80

#define KEEP(origin, i)          ((i) >= (origin) + 16 ? 0xFF : 0)
#define SLIDE(unused, i)         (uint8_t)((i) >= 16 ? (i)-16 : NO_BYTE)
#define ALWAYS(value, i)         (value)
#define FIRST_OF_PAIR(weight, i) ((i) % 2 ? 1 : (weight))

/*
 * generic/exact_load.h leaves the last TAIL(n) of n bytes right-aligned already. The other bytes
 * start at lane 0, and JOIN_ENDS moves them up.
 */
#define TAIL(n) ((n) > 12 ? 8 : (n) >= 4 ? 4 : 1)
#define JOIN_ENDS(n, lane) \
    (uint8_t)((lane) < 16 - (n) ? NO_BYTE : (lane) >= 16 - TAIL(n) ? (lane) : (lane) - (16 - (n)))
#define DROP_BYTE(n, lane) \
    (uint8_t)((n) == 16 || (lane) > (n) ? (lane) : (lane) == 0 ? NO_BYTE : (lane)-1)
#define LAST_BYTES(unused, n)  (uint16_t)(0xFFFF0000U >> (n))
#define IF_BIT(n, bit, factor) ((n) & (bit) ? UINT64_C(factor) : 1)
#define POWER_OF_TEN(unused, n)                                                             \
    (IF_BIT(n, 1, 10) * IF_BIT(n, 2, 100) * IF_BIT(n, 4, 10000) * IF_BIT(n, 8, 100000000) * \
     IF_BIT(n, 16, 10000000000000000))

// clang-format off
#define ROW(entry, n) {TABLE_16(entry, n)}
#define ROWS_4(entry, n) \
    ROW(entry, n), ROW(entry, (n) + 1), ROW(entry, (n) + 2), ROW(entry, (n) + 3)
#define ROWS_17(entry) \
    ROWS_4(entry, 0), ROWS_4(entry, 4), ROWS_4(entry, 8), ROWS_4(entry, 12), ROW(entry, 16)
// clang-format on

const kernel_constants pgint_constants = {
    .ascii_zero = {TABLE_16(ALWAYS, '0')},
    .ten_to_top_bit = {TABLE_16(ALWAYS, 0x80 - 10)},
    .by_10 = {TABLE_16(FIRST_OF_PAIR, 10)},
    .by_100 = {100, 1, 100, 1, 100, 1, 100, 1},
    .by_10000 = {{10000, 1, 10000, 1, 10000, 1, 10000, 1},
                 {-10000, -1, -10000, -1, -10000, -1, -10000, -1}},
    .by_100000000 = {100000000, 100000000},
    .by_1 = {1, 1},
    .point = {TABLE_16(ALWAYS, (uint8_t)('.' - '0'))},
    .colon_to_top_bit = EACH_BYTE(0x80 - ':'),
    .top_bits = EACH_BYTE(0x80),
    .slide = {TABLE_32(SLIDE, 0)},
    .keep = {TABLE_64(KEEP, KEEP_ORIGIN)},
    .ones = {TABLE_32(ALWAYS, 1)},
    .join_ends = {ROWS_17(JOIN_ENDS)},
    .drop_byte = {ROWS_17(DROP_BYTE)},
    .powers_of_ten = {TABLE_16(POWER_OF_TEN, 0), TABLE_4_FROM(POWER_OF_TEN, 0, 16)},
    .places_after = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0},
    .last_bytes = {TABLE_16(LAST_BYTES, 0), LAST_BYTES(0, 16)},
};
