/* The primitives for 64-byte stripes in SWAR, 8 bytes at a time. */
#ifndef PGINT_KERNEL_SCALAR_SWAR_STRIPE_H
#define PGINT_KERNEL_SCALAR_SWAR_STRIPE_H

#include "../../base/bits.h"

typedef uint64_t needle;

#include "../primitives.h"

ALWAYS_INLINE needle needle_of(char byte) {
    return EACH_BYTE(byte);
}

/* One multiplication slides the top bit of byte i to bit 56 + i. */
ALWAYS_INLINE uint64_t gather_top_bits(uint64_t word) {
    return (word & EACH_BYTE(0x80)) * UINT64_C(0x0002040810204081) >> 56;
}

ALWAYS_INLINE uint64_t stripe_find(const char *stripe, needle wanted) {
    uint64_t others = 0;
    UNROLLED
    for (size_t at = 0; at < 64; at += 8) {
        const uint64_t difference = load64(stripe + at) ^ wanted;
        others |= gather_top_bits(((difference & EACH_BYTE(0x7F)) + EACH_BYTE(0x7F)) | difference)
                  << at;
    }
    return ~others;
}

/* Adding to a byte's low seven bits carries into the eighth if they are large enough. */
ALWAYS_INLINE uint64_t stripe_find_at_least(const char *stripe, uint8_t min) {
    uint64_t found = 0;
    for (size_t at = 0; at < 64; at += 8) {
        const uint64_t text = load64(stripe + at);
        found |= gather_top_bits(text & ((text & EACH_BYTE(0x7F)) + EACH_BYTE(0x100 - min))) << at;
    }
    return found;
}

/* Subtracting 1 from an ASCII byte reaches its top bit only if it is zero. */
ALWAYS_INLINE uint64_t stripe_any_rare(const char *stripe, needle a, needle b) {
    const uint64_t one = EACH_BYTE(1);
    uint64_t any = 0;
    UNROLLED
    for (size_t at = 0; at < 64; at += 8) {
        const uint64_t text = load64(stripe + at);
        any |= text | (text - one) | ((text ^ a) - one) | ((text ^ b) - one);
    }
    return any & EACH_BYTE(0x80);
}

#endif
