/*
 * From decimal to binary floating point, in integer arithmetic only, so that no rounding mode
 * matters.
 *
 * This is the Eisel-Lemire method. One multiplication by the leading 64 bits of a power of ten
 * gives the number's own leading bits, at worst slightly too small. That decides the nearest float
 * unless the error could reach the halfway point between two floats, as for about one number in a
 * thousand. Those are decided by an exact comparison, in nearest.c.
 */
#ifndef PGINT_GENERAL_BINARY_H
#define PGINT_GENERAL_BINARY_H

#include "digits.h"
#include "powers.h"

typedef struct {
    int fraction_bits;
    int exponent_bits;
} float_format;

#define FLOAT4_FORMAT ((float_format){23, 8})
#define FLOAT8_FORMAT ((float_format){52, 11})

ALWAYS_INLINE uint64_t infinity_of(float_format format) {
    return low_bits((size_t)format.exponent_bits) << format.fraction_bits;
}

ALWAYS_INLINE int bias_of(float_format format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

enum { ESTIMATE_SLACK = 2 };

/* Bounds a number x: bits * 2^exponent <= x < (bits + ESTIMATE_SLACK) * 2^exponent. */
typedef struct {
    uint64_t bits; /* One of the top two is set. */
    int exponent;
} estimate;

/* Estimates digits * 10^power, where digits is not 0. 217706 / 2^16 approximates log2(10). */
ALWAYS_INLINE estimate estimate_of(uint64_t digits, int power) {
    const int top = (int)highest_bit(digits), log2 = power * 217706 >> 16;
    const wide product = wide_product(digits << (63 - top), pgint_powers_of_ten[power - MIN_POWER]);
    return (estimate){product.high, top + log2 - 62};
}

/*
 * Rounds an estimate, whose error is below `slack`, to the bits of the nearest float. Returns false
 * if the halfway point lies within that error, or if the float is subnormal or near overflow.
 */
ALWAYS_INLINE bool round_estimate(estimate e, uint64_t slack, float_format format, uint64_t *bits) {
    const int dropped = 62 + (int)(e.bits >> 63) - format.fraction_bits;
    const int field = e.exponent + dropped + format.fraction_bits + bias_of(format);
    const uint64_t half = UINT64_C(1) << (dropped - 1);
    /* field - 1, because the mantissa's implicit leading bit adds 1 to the exponent field. */
    *bits = ((uint64_t)(field - 1) << format.fraction_bits) + ((e.bits >> (dropped - 1)) + 1) / 2;
    return half - (e.bits & (2 * half - 1)) >= slack && field > 0 && field < 2 * bias_of(format);
}

/*
 * A quick test that a number round-trips: that its nearest double, printed with as many digits,
 * gives `digits` again. That is certain if rounding moves the estimate by less than half a unit of
 * the last digit, where a unit is bits / digits. False means "not sure".
 */
ALWAYS_INLINE bool surely_round_trips(uint64_t digits, estimate e) {
    const uint64_t step = UINT64_C(1)
                          << (62 + (e.bits >> 63) - (uint64_t)FLOAT8_FORMAT.fraction_bits);
    const uint64_t below = e.bits & (step - 1), moved = below < step - below ? below : step - below;
    const wide twice_moved = wide_product(2 * (moved + ESTIMATE_SLACK), digits);
    return wide_is_less(twice_moved, (wide){.low = e.bits});
}

/* The exact test, for a nonzero number. Also false beyond 19 digits or a double's range. */
bool pgint_round_trips(digit_string number);

/*
 * A flag on the bits of the few numbers whose float depends on the server's C library. Before 2.41,
 * glibc's strtod mistakes a subnormal for a tie, and rounds it to even, if it exceeds halfway by
 * only the first bit that a normal float would drop.
 */
#define LIBC_DEPENDENT_FLOAT (UINT64_C(1) << 63)

/*
 * Each returns the bits of the nearest float, with ties to even; that may be zero or infinity. The
 * second takes bits * 2^exponent, where bits is not 0, and `inexact` is a sticky bit: it says that
 * nonzero bits below `bits` were dropped.
 */
uint64_t pgint_nearest_to_decimal(digit_string number, float_format format);
uint64_t pgint_nearest_to_binary(uint64_t bits, bool inexact, int64_t exponent,
                                 float_format format);

#endif
