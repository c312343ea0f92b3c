/*
 * From numerals to floats: in vectors where one division is enough (Clinger), and else one by one.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_FLOATS_H
#define PGINT_KERNEL_GENERIC_TYPED_FLOATS_H

#include "nearest.h"
#include "numerals.h"

typedef union {
    words bits;
    reals value;
    double each[WORD_ROWS];
} real_words;

/*
 * The bits of the double digits / 10^scale. To convert the digits to a double, they are ORed into
 * the mantissa of 2^52, and 2^52 is subtracted.
 */
ALWAYS_INLINE words quotients(words digits, const uint64_t *scales) {
    real_words number = {digits | UINT64_C(0x4330000000000000)}, divisor;
    UNROLLED
    for (size_t i = 0; i < WORD_ROWS; i++)
        divisor.each[i] = exact_powers[scales[i] % 32];
    number.value = (number.value - 0x1p52) / divisor.value;
    return number.bits;
}

/* Stores the rows for which one division is enough, and returns them. The others get 0. */
ALWAYS_INLINE uint64_t store_quotients(const numerals *n, size_t count, char *values,
                                       bool is_single) {
    const uint64_t rebias = (uint64_t)(bias_of(FLOAT8_FORMAT) - bias_of(FLOAT4_FORMAT))
                            << FLOAT4_FORMAT.fraction_bits;
    uint64_t stored = 0;
    FOR_EACH_GROUP (row, count) {
        const words digits = words_load(n->parts[0] + row), sign = words_load(n->negative + row);
        const words bits = quotients(digits & low_bits(52), n->scale + row);
        words usual = words_are(words_load(n->unusual + row) | digits >> 52 |
                                    words_outside(words_load(n->scale + row), 0, MAX_EXACT_POWER),
                                0);
        if (is_single) {
            const words single =
                (((bits + HALF_DROPPED) >> DROPPED_BITS) - rebias) & ~words_are(bits, 0);
            usual &= ~words_are(bits & low_bits(DROPPED_BITS), HALF_DROPPED);
            words_store32(values + row * sizeof(float), (single | sign << 31) & usual);
        } else {
            words_store(values + row * sizeof(double), (bits | sign << 63) & usual);
        }
        stored |= words_bits(usual) << row;
    }
    return stored;
}

/*
 * Whether a numeral that store_estimate has accepted surely round-trips through a double. Those
 * that store_quotients accepts always do.
 */
ALWAYS_INLINE bool round_trips(wide digits, int64_t power) {
    return !digits.high &&
           (!digits.low || surely_round_trips(digits.low, estimate_of(digits.low, (int)power)));
}

ALWAYS_INLINE uint64_t convert_floats(const text_block *text, char *values, bool is_single,
                                      bool is_exact) {
    const size_t size = is_single ? sizeof(float) : sizeof(double);
    numerals n;
    read_numerals(text, &n);
    uint64_t accepted = n.rows, left = accepted;
    if (division_is_nearest())
        left &= ~store_quotients(&n, text->count, values, is_single);
    else
        memset(values, 0, text->count * size);

    FOR_EACH_BIT (row, left) {
        wide digits;
        const int64_t power = -(int64_t)n.scale[row];
        if (UNLIKELY(!digits_of(&n, (size_t)row, &digits) ||
                     !store_estimate(digits, power, n.negative[row] & 1, values + row * size,
                                     is_single) ||
                     (is_exact && !round_trips(digits, power))))
            accepted ^= UINT64_C(1) << row;
    }
    return accepted;
}

static uint64_t convert_float4(const text_block *text, const target *to, block_output *out) {
    (void)to;
    return convert_floats(text, out->values, true, false);
}

static uint64_t convert_float8(const text_block *text, const target *to, block_output *out) {
    return to->is_exact ? convert_floats(text, out->values, false, true)
                        : convert_floats(text, out->values, false, false);
}

#endif
