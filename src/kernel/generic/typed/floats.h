/*
 * From numerals to floats. Digits below 2^52 and a power of ten up to 10^22 are both exact as
 * doubles, so one division gives the nearest double (Clinger). That is done in vectors. Other rows
 * go one by one through an estimate in integers (binary.h).
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_FLOATS_H
#define PGINT_KERNEL_GENERIC_TYPED_FLOATS_H

#include <float.h>

#include "../../../general/binary.h"
#include "numerals.h"

/* Not with the x87's surplus bits, a compiler that may cut corners, or another rounding mode. */
ALWAYS_INLINE bool division_is_nearest(void) {
#if FLT_EVAL_METHOD == 0 && !defined(__FAST_MATH__)
    static const volatile double tiny = 0x1p-100;
    return 1 + tiny == 1 - tiny;
#else
    return false;
#endif
}

typedef union {
    words bits;
    reals value;
    double each[WORD_ROWS];
} real_words;

enum { MOST_EXACT_POWER = 22 };

/* The bits of digits / 10^scale. The first are put into the mantissa of 2^52 to make a double. */
ALWAYS_INLINE words quotients(words digits, const uint64_t *scales) {
    static const double powers[32] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22, 1,   1,   1,   1,    1,    1,    1,    1,    1};
    real_words number = {digits | UINT64_C(0x4330000000000000)}, divisor;
    UNROLLED
    for (size_t i = 0; i < WORD_ROWS; i++)
        divisor.each[i] = powers[scales[i] % 32];
    number.value = (number.value - 0x1p52) / divisor.value;
    return number.bits;
}

/*
 * Stores every row, as 0 unless a division settles it. To round a double again gives the nearest
 * float, unless the first rounding has landed exactly between two.
 */
ALWAYS_INLINE uint64_t store_quotients(const numerals *n, size_t count, char *values,
                                       bool is_single) {
    const unsigned dropped = (unsigned)(FLOAT8_FORMAT.fraction_bits - FLOAT4_FORMAT.fraction_bits);
    const uint64_t half = UINT64_C(1) << (dropped - 1);
    const uint64_t rebias = (uint64_t)(bias_of(FLOAT8_FORMAT) - bias_of(FLOAT4_FORMAT))
                            << FLOAT4_FORMAT.fraction_bits;
    uint64_t stored = 0;
    FOR_EACH_GROUP (row, count) {
        const words digits = words_load(n->parts[0] + row), sign = words_load(n->negative + row);
        const words bits = quotients(digits & low_bits(52), n->scale + row);
        words usual = words_are(words_load(n->unusual + row) | digits >> 52 |
                                    words_outside(words_load(n->scale + row), 0, MOST_EXACT_POWER),
                                0);
        if (is_single) {
            const words single = (((bits + half) >> dropped) - rebias) & ~words_are(bits, 0);
            usual &= ~words_are(bits & low_bits(dropped), half);
            words_store32(values + row * sizeof(float), (single | sign << 31) & usual);
        } else {
            words_store(values + row * sizeof(double), (bits | sign << 63) & usual);
        }
        stored |= words_bits(usual) << row;
    }
    return stored;
}

/* The bits of a row without its sign, unless they are in doubt or not those of a normal float. */
ALWAYS_INLINE bool estimate_float(const numerals *n, size_t row, float_format format,
                                  uint64_t *bits) {
    enum { SPARE_DIGITS = WORD_DIGITS - PART_DIGITS };
    const uint64_t upper = part_of(n, 1, row), lower = n->parts[0][row];
    uint64_t digits = upper * UINT64_C(10000000000000000) + lower, slack = ESTIMATE_SLACK;
    int power = -(int)n->scale[row];
    if (UNLIKELY(part_of(n, 2, row)))
        return false;
    if (UNLIKELY(upper >= 1000)) {
        /* Beyond 19 digits, the rest add less than one part in 10^18, or 19 in 2^64. */
        int cut = 1;
        while (upper >= pgint_whole_powers[SPARE_DIGITS + cut].low)
            cut++;
        digits =
            upper * pgint_whole_powers[PART_DIGITS - cut].low + lower / pgint_whole_powers[cut].low;
        power += cut;
        slack += 19;
    }
    *bits = 0;
    return UNLIKELY(digits == 0) ||
           (power >= LEAST_POWER && power <= GREATEST_POWER &&
            round_estimate(estimate_of(digits, power), slack, format, bits));
}

ALWAYS_INLINE uint64_t convert_floats(const text_block *text, char *values, bool is_single) {
    const size_t size = is_single ? sizeof(float) : sizeof(double);
    numerals n;
    read_numerals(text, &n);
    uint64_t accepted = n.rows, left = accepted;
    if (division_is_nearest())
        left &= ~store_quotients(&n, text->count, values, is_single);
    else
        memset(values, 0, BLOCK_ROWS * size);

    FOR_EACH_BIT (row, left) {
        uint64_t bits;
        if (LIKELY(estimate_float(&n, (size_t)row, is_single ? FLOAT4_FORMAT : FLOAT8_FORMAT,
                                  &bits))) {
            bits |= n.negative[row] << (8 * size - 1);
            const uint32_t single = (uint32_t)bits;
            memcpy(values + row * size, is_single ? (const void *)&single : &bits, size);
        } else {
            accepted ^= UINT64_C(1) << row;
        }
    }
    return accepted;
}

static uint64_t convert_float4(const text_block *text, const target *to, block_output *out) {
    (void)to;
    return convert_floats(text, out->values, true);
}

static uint64_t convert_float8(const text_block *text, const target *to, block_output *out) {
    (void)to;
    return convert_floats(text, out->values, false);
}

#endif
