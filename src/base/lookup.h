/* Builds lookup tables at compile time: TABLE_N(f, x) expands to f(x, 0), ..., f(x, N - 1). */
#ifndef PGINT_LOOKUP_H
#define PGINT_LOOKUP_H

#define TABLE_4_FROM(f, x, i) f(x, (i)), f(x, (i) + 1), f(x, (i) + 2), f(x, (i) + 3)
#define TABLE_16_FROM(f, x, i)                                                       \
    TABLE_4_FROM(f, x, i), TABLE_4_FROM(f, x, (i) + 4), TABLE_4_FROM(f, x, (i) + 8), \
        TABLE_4_FROM(f, x, (i) + 12)
#define TABLE_64_FROM(f, x, i)                                                            \
    TABLE_16_FROM(f, x, i), TABLE_16_FROM(f, x, (i) + 16), TABLE_16_FROM(f, x, (i) + 32), \
        TABLE_16_FROM(f, x, (i) + 48)

#define TABLE_16(f, x)  TABLE_16_FROM(f, x, 0)
#define TABLE_32(f, x)  TABLE_16(f, x), TABLE_16_FROM(f, x, 16)
#define TABLE_64(f, x)  TABLE_64_FROM(f, x, 0)
#define TABLE_128(f, x) TABLE_64(f, x), TABLE_64_FROM(f, x, 64)
#define TABLE_256(f, x) TABLE_128(f, x), TABLE_64_FROM(f, x, 128), TABLE_64_FROM(f, x, 192)

#endif
