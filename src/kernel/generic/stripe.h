/* The primitives for 64-byte stripes, built on the `vec` primitives. */
#ifndef PGINT_KERNEL_GENERIC_STRIPE_H
#define PGINT_KERNEL_GENERIC_STRIPE_H

#include "../constants.h"

ALWAYS_INLINE needle needle_of(char byte) {
    return vec_each64(EACH_BYTE(byte));
}

ALWAYS_INLINE uint64_t stripe_find(const char *stripe, needle wanted) {
    vec parts[STRIPE_PARTS];
    UNROLLED
    for (size_t i = 0; i < STRIPE_PARTS; i++)
        parts[i] = vec_eq8(vec_load(stripe + i * sizeof(vec)), wanted);
    return stripe_bits(parts);
}

/* The comparison is signed, so the bytes from 0x80 on are the lowest. */
ALWAYS_INLINE uint64_t stripe_find_below(const char *stripe, uint8_t bound) {
    vec parts[STRIPE_PARTS];
    UNROLLED
    for (size_t i = 0; i < STRIPE_PARTS; i++)
        parts[i] = vec_gt8(needle_of((char)bound), vec_load(stripe + i * sizeof(vec)));
    return stripe_bits(parts);
}

ALWAYS_INLINE uint64_t stripe_find_at_least(const char *stripe, uint8_t min) {
    return stripe_find_below(stripe, 0) & ~(min > 0x80 ? stripe_find_below(stripe, min) : 0);
}

ALWAYS_INLINE uint64_t stripe_find_by_nibbles(const char *stripe, vec by_low, vec by_high) {
    vec parts[STRIPE_PARTS];
    UNROLLED
    for (size_t i = 0; i < STRIPE_PARTS; i++) {
        const vec text = vec_load(stripe + i * sizeof(vec));
        parts[i] =
            vec_eq8(vec_and(vec_by_low_nibble(by_low, text), vec_by_high_nibble(by_high, text)),
                    needle_of(0));
    }
    return ~stripe_bits(parts);
}

ALWAYS_INLINE uint64_t stripe_any_rare(const char *stripe, needle a, needle b) {
    const needle one = vec_load(pgint_constants.ones);
    vec any = needle_of(0);
    UNROLLED
    for (size_t i = 0; i < STRIPE_PARTS; i++) {
        const vec text = vec_load(stripe + i * sizeof(vec));
        any = vec_or(vec_or(any, vec_gt8(one, text)), vec_or(vec_eq8(text, a), vec_eq8(text, b)));
    }
    return vec_any_top_bit(any);
}

#endif
