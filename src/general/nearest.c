/* The float nearest to a number of any length. binary.h has the method. */
#include "binary.h"

/* ---- Exact comparisons ---- */

/*
 * No rounding boundary between floats has more significant digits than this, so later digits of the
 * input can only break a tie.
 */
enum { DECISIVE_DIGITS = 808 };

/* Both sides of a comparison are within a few bits of DECISIVE_DIGITS digits, or 2,685 bits. */
enum { BIG_LIMBS = 2816 / 32 };

typedef struct {
    size_t len; /* The last limb is not 0. */
    uint32_t limbs[BIG_LIMBS];
} big;

static void big_times_plus(big *n, uint32_t factor, uint64_t addend) {
    for (size_t i = 0; i < n->len; i++, addend >>= 32) {
        addend += (uint64_t)n->limbs[i] * factor;
        n->limbs[i] = (uint32_t)addend;
    }
    for (; addend; addend >>= 32)
        n->limbs[n->len++] = (uint32_t)addend;
}

/* Multiplies by 5^fives and 2^twos. A negative exponent counts as 0. */
static void big_scale(big *n, int fives, int twos) {
    while (fives > 0) {
        uint32_t factor = 1;
        for (; fives > 0 && factor <= UINT32_MAX / 5; fives--)
            factor *= 5;
        big_times_plus(n, factor, 0);
    }
    if (twos > 0) {
        const size_t whole = (size_t)twos / 32;
        big_times_plus(n, UINT32_C(1) << twos % 32, 0);
        memmove(n->limbs + whole, n->limbs, n->len * sizeof *n->limbs);
        memset(n->limbs, 0, whole * sizeof *n->limbs);
        n->len += whole;
    }
}

static int big_compare(const big *a, const big *b) {
    if (a->len != b->len)
        return a->len > b->len ? 1 : -1;
    for (size_t i = a->len; i--;)
        if (a->limbs[i] != b->limbs[i])
            return a->limbs[i] > b->limbs[i] ? 1 : -1;
    return 0;
}

/*
 * The sign of decimal * 10^power - bits * 2^exponent, where the two are close. Overwrites
 * `decimal`.
 */
static int compare_scaled(big *decimal, int power, uint64_t bits, int exponent) {
    big binary;
    binary.len = 0;
    big_times_plus(&binary, 1, bits);
    big_scale(decimal, power, power - exponent);
    big_scale(&binary, -power, exponent - power);
    return big_compare(decimal, &binary);
}

/* The same for a number of any length. */
static NEVER_INLINE int compare_exactly(digit_string number, uint64_t bits, int exponent) {
    big decimal;
    decimal.len = 0;
    int power = (int)number.weight;
    for (int taken = 0; number.count && taken < DECISIVE_DIGITS; taken += 8, power -= 8)
        big_times_plus(&decimal, 100000000, next_digits(&number, 8));
    const int side = compare_scaled(&decimal, power, bits, exponent);
    return side ? side : !only_zeros(number);
}

/* ---- Rounding ---- */

/* Bounds a number x: bits * 2^exponent <= x < (bits + slack) * 2^exponent. */
typedef struct {
    uint64_t bits; /* From 2^60 to below 2^62. */
    int exponent;
    uint64_t slack;
    const digit_string *digits; /* x exactly. If null, the slack is 1. */
    bool inexact;               /* Without `digits`: whether x is above its lower bound. */
} float_bounds;

/* The sign of x - mark * 2^exponent. Compares exactly only if the bounds cannot tell. */
ALWAYS_INLINE int compare_with_mark(const float_bounds *n, uint64_t mark) {
    if (LIKELY(mark - n->bits >= n->slack))
        return n->bits > mark ? 1 : -1;
    return n->digits ? compare_exactly(*n->digits, mark, n->exponent) : n->inexact;
}

static uint64_t nearest_to(const float_bounds *n, float_format format) {
    /* A normal float drops the `surplus` low bits that its mantissa cannot hold. A subnormal
     * drops more. */
    const int min_exponent = 1 - bias_of(format) - format.fraction_bits;
    const int surplus = (int)highest_bit(n->bits) - format.fraction_bits;
    const int dropped = surplus > min_exponent - n->exponent ? surplus : min_exponent - n->exponent;
    if (dropped > 63)
        return 0;
    const uint64_t mantissa = n->bits >> dropped, halfway = (2 * mantissa + 1) << (dropped - 1);
    if (dropped > surplus && mantissa % 2 == 0 &&
        compare_with_mark(n, halfway + (UINT64_C(1) << (surplus - 1))) == 0)
        return LIBC_DEPENDENT_FLOAT | (mantissa + 1);

    /* A normal mantissa's implicit leading bit adds the missing 1 to the exponent field. */
    const int side = compare_with_mark(n, halfway);
    const uint64_t bits =
        ((uint64_t)(n->exponent + dropped - min_exponent) << format.fraction_bits) + mantissa +
        (side > 0 || (side == 0 && mantissa % 2));
    return bits < infinity_of(format) ? bits : infinity_of(format);
}

uint64_t pgint_nearest_to_binary(uint64_t bits, bool inexact, int64_t exponent,
                                 float_format format) {
    enum { BEYOND_ANY_FLOAT = 1200 };
    if (exponent < -BEYOND_ANY_FLOAT || exponent > BEYOND_ANY_FLOAT)
        return exponent < 0 ? 0 : infinity_of(format);
    const int shift = 63 - (int)highest_bit(bits);
    bits <<= shift;
    return nearest_to(
        &(float_bounds){bits >> 2, (int)exponent - shift + 2, 1, NULL, inexact || bits % 4},
        format);
}

uint64_t pgint_nearest_to_decimal(digit_string number, float_format format) {
    const int64_t taken = number.count < 19 ? number.count : 19, power = number.weight - taken;
    if (!number.count || power < MIN_POWER)
        return 0;
    if (power > MAX_POWER)
        return infinity_of(format);
    digit_string rest = number;
    const estimate e = estimate_of(next_digits(&rest, taken), (int)power);
    /* The digits that are left add less than one part in 10^18, and so less than 5 in 2^62. */
    return nearest_to(
        &(float_bounds){e.bits >> 2, e.exponent + 2, rest.count ? 7 : 2, &number, false}, format);
}

/* ---- Round trips ---- */

/* The sign of (digits + 1/2) * 10^power - mantissa * 2^exponent. */
static int compare_half_above(uint64_t digits, int power, uint64_t mantissa, int exponent) {
    big twice;
    twice.len = 0;
    big_times_plus(&twice, 1, digits);
    big_times_plus(&twice, 2, 1);
    return compare_scaled(&twice, power, mantissa, exponent + 1);
}

bool pgint_round_trips(digit_string number) {
    const float_format format = FLOAT8_FORMAT;
    const uint64_t bits = pgint_nearest_to_decimal(number, format);
    if (bits == 0 || bits >= infinity_of(format))
        return false;
    const int64_t count = number.count < 19 ? number.count : 19;
    int power = (int)(number.weight - count);
    uint64_t digits = next_digits(&number, count);
    if (!only_zeros(number))
        return false;
    for (; digits % 10 == 0; digits /= 10)
        power++;

    const int field = (int)(bits >> format.fraction_bits);
    if (field && surely_round_trips(digits, estimate_of(digits, power)))
        return true;
    const uint64_t mantissa = (bits & low_bits(52)) | (uint64_t)(field != 0) << 52;
    const int exponent = (field ? field : 1) - bias_of(format) - format.fraction_bits;
    return compare_half_above(digits - 1, power, mantissa, exponent) <= 0 &&
           compare_half_above(digits, power, mantissa, exponent) >= 0;
}
