/*
 * From decimal to binary floating point, in integers alone, so that no rounding mode matters.
 *
 * One multiplication by the leading bits of a power of ten gives a number's own leading bits, a
 * little too small at worst. That settles the nearest float unless it is within that little of
 * halfway between two, as about one in a thousand is. Those go to an exact comparison.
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

/* A number that is at least bits * 2^exponent, and less than (bits + ESTIMATE_SLACK) * 2^exponent.
 */
typedef struct {
    uint64_t bits; /* One of the top two is set. */
    int exponent;
} estimate;

/* Of digits * 10^power, where digits is not 0. */
ALWAYS_INLINE estimate estimate_of(uint64_t digits, int power) {
    const int top = (int)highest_bit(digits), log2 = power * 217706 >> 16;
    const wide product = wide_product(digits << (63 - top), pgint_powers_of_ten[power - MIN_POWER]);
    return (estimate){product.high, top + log2 - 62};
}

/*
 * The bits of the nearest float, for an estimate with so much slack. False if halfway lies within
 * that, or if the float is subnormal or near overflow.
 */
ALWAYS_INLINE bool round_estimate(estimate e, uint64_t slack, float_format format, uint64_t *bits) {
    const int dropped = 62 + (int)(e.bits >> 63) - format.fraction_bits;
    const int field = e.exponent + dropped + format.fraction_bits + bias_of(format);
    const uint64_t half = UINT64_C(1) << (dropped - 1);
    /* The mantissa's leading bit adds the last 1 to the exponent's field. */
    *bits = ((uint64_t)(field - 1) << format.fraction_bits) + ((e.bits >> (dropped - 1)) + 1) / 2;
    return half - (e.bits & (2 * half - 1)) >= slack && field > 0 && field < 2 * bias_of(format);
}

/*
 * Whether the nearest double, printed with as many digits, surely gives `digits` again. It does if
 * rounding moves the estimate by less than half a unit of the last digit, which is bits / digits.
 */
ALWAYS_INLINE bool surely_prints_back(uint64_t digits, estimate e) {
    const uint64_t step = UINT64_C(1)
                          << (62 + (e.bits >> 63) - (uint64_t)FLOAT8_FORMAT.fraction_bits);
    const uint64_t below = e.bits & (step - 1), moved = below < step - below ? below : step - below;
    const wide twice_moved = wide_product(2 * (moved + ESTIMATE_SLACK), digits);
    return wide_is_less(twice_moved, (wide){.low = e.bits});
}

/* The exact answer, for a number that is not 0. False too beyond 19 digits or a double's range. */
bool pgint_prints_back(digit_string number);

/*
 * Before 2.41, glibc's strtod rounds a subnormal to even if it is past halfway by just the first
 * bit that a normal float would drop. For those few numbers, the result depends on the server.
 */
#define DISPUTED_FLOAT UINT64_MAX

/*
 * Each gives the bits of the nearest float, or of the even one of two: perhaps zero or infinity.
 * The second is for (bits + a little, if `inexact`) * 2^exponent, where bits is not 0.
 */
uint64_t pgint_nearest_to_decimal(digit_string number, float_format format);
uint64_t pgint_nearest_to_binary(uint64_t bits, bool inexact, int64_t exponent,
                                 float_format format);

#endif
