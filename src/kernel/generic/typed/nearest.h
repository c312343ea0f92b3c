/*
 * From a numeral's digits and its power of ten to the nearest float, for one value or a block.
 *
 * Digits below 2^53 and a power of ten up to 10^22 are both exact as doubles, so one division gives
 * the nearest double (Clinger). Other numerals get an estimate in integers (Eisel and Lemire).
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_NEAREST_H
#define PGINT_KERNEL_GENERIC_TYPED_NEAREST_H

#include <float.h>

#include "../../../general/binary.h"

/*
 * False with the x87's excess precision, -ffast-math, or a rounding mode other than to nearest.
 * Only in that mode do 1 + tiny and 1 - tiny both come out as 1.
 */
ALWAYS_INLINE bool division_is_nearest(void) {
#if FLT_EVAL_METHOD == 0 && !defined(__FAST_MATH__)
    static const volatile double stored = 0x1p-100;
    const double tiny = stored;
    return 1 + tiny <= 1 - tiny;
#else
    return false;
#endif
}

enum { MAX_EXACT_POWER = 22 };

/* Up to MAX_EXACT_POWER. It is padded with 1.0, so that any index of five bits is safe. */
static const double exact_powers[32] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22, 1,   1,   1,   1,    1,    1,    1,    1,    1};

/*
 * Double rounding, first to a double and then to a float, gives the nearest float unless the double
 * lies exactly between two floats. In that case the dropped bits equal HALF_DROPPED.
 */
enum { DROPPED_BITS = 52 - 23, HALF_DROPPED = 1 << (DROPPED_BITS - 1) };

/* `negative` is 0 or 1. */
ALWAYS_INLINE void store_float(void *out, uint64_t bits, uint64_t negative, bool is_single) {
    const uint32_t single = (uint32_t)(bits | negative << 31);
    bits |= negative << 63;
    memcpy(out, is_single ? (const void *)&single : &bits, is_single ? sizeof single : sizeof bits);
}

/* Stores digits * 10^power, unless the result is in doubt or is not a normal float or zero. */
ALWAYS_INLINE bool store_estimate(wide digits, int64_t power, uint64_t negative, void *out,
                                  bool is_single) {
    uint64_t bits = 0, slack = ESTIMATE_SLACK;
    int cut = 0;
    if (UNLIKELY(digits.high)) {
        /* Only the first 64 bits are kept. The rest add less than one part in 2^63. */
        cut = (int)highest_bit(digits.high) + 1;
        digits.low = digits.high << (64 - cut) | digits.low >> 1 >> (cut - 1);
        slack += 2;
    }
    if (LIKELY(digits.low)) {
        if (UNLIKELY(power < MIN_POWER || power > MAX_POWER))
            return false;
        estimate e = estimate_of(digits.low, (int)power);
        e.exponent += cut;
        if (UNLIKELY(!round_estimate(e, slack, is_single ? FLOAT4_FORMAT : FLOAT8_FORMAT, &bits)))
            return false;
    }
    store_float(out, bits, negative, is_single);
    return true;
}

#endif
