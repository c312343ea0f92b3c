/*
 * Turns a window's bitmap of separators into a list of positions: by table lookup if they are
 * dense, and by counting trailing zeros if they are sparse.
 */
#ifndef PGINT_KERNEL_GENERIC_POSITIONS_H
#define PGINT_KERNEL_GENERIC_POSITIONS_H

#include "../field_list.h"
#include "../masks.h"

#define EACH_POSITION(position) (UINT64_C(0x0001000100010001) * (position))

ALWAYS_INLINE size_t count_byte_bits(size_t byte) {
#ifdef __POPCNT__
    return count_bits(byte);
#else
    return pgint_masks.count[byte];
#endif
}

/*
 * Each byte of the mask picks four 16-bit positions from a table, as one word, so the time does not
 * depend on how many are set. Only adjacent separators can set more than four bits in a byte. For
 * those, `fours` is 2 rather than 1, and four more positions are written.
 *
 *     mask 00100101, first 64  ->  0 2 5 .  ->  64 66 69 .  and advance by 3
 */
ALWAYS_INLINE uint16_t *append_by_table(uint16_t *list, const uint8_t *mask, size_t first,
                                        size_t fours) {
    uint64_t base = EACH_POSITION(first);
    uint64_t step = EACH_POSITION(8);
    HIDE(step);
    UNROLLED
    for (size_t i = 0; i < 8; i++, base += step) {
        const size_t byte = mask[i];
        UNROLLED
        for (size_t four = 0; four < fours; four++) {
            uint64_t positions;
            memcpy(&positions, pgint_masks.positions[four][byte], sizeof positions);
            positions += base;
            memcpy(list + 4 * four, &positions, sizeof positions);
        }
        list += count_byte_bits(byte);
    }
    return list;
}

ALWAYS_INLINE size_t lowest_bit_or_any(uint64_t mask) {
#if defined(__BMI__) && defined(__x86_64__)
    return __builtin_ia32_tzcnt_u64(mask);
#else
    return lowest_bit(mask | UINT64_C(1) << 63);
#endif
}

/*
 * Writes four positions at a time, even if fewer bits are set: in sparse input the loop then rarely
 * repeats. The volatile keeps gcc from merging the four stores into one at twice the cost.
 */
ALWAYS_INLINE uint16_t *append_by_counting(uint16_t *list, uint64_t mask, size_t first) {
    uint16_t *const end = list + count_bits(mask);
    do {
        UNROLLED
        for (size_t i = 0; i < 4; i++, mask &= mask - 1)
            *(volatile uint16_t *)list++ = (uint16_t)(first + lowest_bit_or_any(mask));
    } while (UNLIKELY(list < end));
    return end;
}

/* `fours` is as in append_by_table, or 0 for append_by_counting. */
ALWAYS_INLINE uint16_t *append_stripes(uint16_t *list, const uint64_t *bits, size_t stripes,
                                       const char *next, size_t next_len, size_t fours) {
    for (size_t at = 0; at < 64 * stripes; at += 64, bits++) {
        if (at < next_len)
            __builtin_prefetch(next + at, 0, 2);
        list = fours ? append_by_table(list, (const uint8_t *)bits, at, fours)
                     : append_by_counting(list, load64(bits), at);
    }
    return list;
}

static size_t list_positions(const uint64_t *bits, size_t stripes, uint16_t *list, const char *next,
                             size_t next_len) {
    enum { SAMPLE_EVERY = 8 };
    size_t sampled = 0;
    for (size_t i = 0; i < stripes; i += SAMPLE_EVERY)
        sampled += count_bits(bits[i]);
    /* Where separators are dense, counting is up to four times as slow as the table. */
    if (sampled * SAMPLE_EVERY < 4 * stripes)
        return (size_t)(append_stripes(list, bits, stripes, next, next_len, 0) - list);

    uint64_t touching = 0;
    for (size_t i = 0; i < stripes; i++)
        touching |= bits[i] & bits[i] >> 1;
    const uint16_t *end = touching ? append_stripes(list, bits, stripes, next, next_len, 2)
                                   : append_stripes(list, bits, stripes, next, next_len, 1);
    return (size_t)(end - list);
}

#endif
