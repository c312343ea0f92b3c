/* Unsigned integers of 128 bits, for compilers with and without a type for them. */
#ifndef PGINT_GENERAL_WIDE_H
#define PGINT_GENERAL_WIDE_H

#include "../base/bits.h"

typedef struct {
    uint64_t low, high;
} wide;

ALWAYS_INLINE wide wide_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (wide){(uint64_t)product, (uint64_t)(product >> 64)};
#else
    const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t one = a1 * b0 + (a0 * b0 >> 32), other = a0 * b1 + (uint32_t)one;
    return (wide){a * b, a1 * b1 + (one >> 32) + (other >> 32)};
#endif
}

/* n * factor + addend, modulo 2^128. */
ALWAYS_INLINE wide wide_times_plus(wide n, uint64_t factor, uint64_t addend) {
    wide result = wide_product(n.low, factor);
    result.low += addend;
    result.high += n.high * factor + (result.low < addend);
    return result;
}

/* Modulo 2^128. */
ALWAYS_INLINE wide wide_times(wide a, wide b) {
    wide result = wide_times_plus(a, b.low, 0);
    result.high += a.low * b.high;
    return result;
}

ALWAYS_INLINE bool wide_is_less(wide a, wide b) {
    return (a.high < b.high) | ((a.high == b.high) & (a.low < b.low));
}

#endif
