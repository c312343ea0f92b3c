/* From numerals to decimals: in vectors if they have the column's scale, and else one by one. */
#ifndef PGINT_KERNEL_GENERIC_TYPED_DECIMALS_H
#define PGINT_KERNEL_GENERIC_TYPED_DECIMALS_H

#include "numerals.h"
#include "scaling.h"

ALWAYS_INLINE void store_decimals(pgint_decimal *to, words values) {
    const words signs = -(values >> 63);
    if (offsetof(pgint_decimal, low) == 0)
        words_store_pairs(to, values, signs);
    else
        words_store_pairs(to, signs, values);
}

/*
 * Stores the rows that need no scaling and have only one part, and returns them. The others get 0.
 */
ALWAYS_INLINE uint64_t store_usual_decimals(const numerals *n, size_t count, const target *to,
                                            pgint_decimal *values, bool as_written) {
    const size_t digits = as_written ? PART_DIGITS : min_size((size_t)to->precision, PART_DIGITS);
    const words max = each_word(pgint_whole_powers[digits].low - 1);
    const uint64_t wanted_scale = (uint64_t)to->scale;
    uint64_t stored = 0;
    FOR_EACH_GROUP (row, count) {
        const words magnitude = words_load(n->parts[0] + row), scale = words_load(n->scale + row);
        const words unusual =
            words_load(n->unusual + row) |
            (as_written ? scale >> 63 : (scale ^ wanted_scale) | one_if_less(max, magnitude));
        const words usual = words_are(unusual, 0);
        store_decimals(values + row, negated_if(words_load(n->negative + row), magnitude & usual));
        stored |= words_bits(usual) << row;
    }
    return stored;
}

/* Stores a row times 10^shift, rounded, if that has at most `precision` digits. */
ALWAYS_INLINE bool store_scaled_decimal(const numerals *n, size_t row, int64_t shift, int precision,
                                        pgint_decimal *out) {
    const uint64_t negative = n->negative[row] & 1;
    wide digits;
    return (!n->unusual[row] &&
            store_small_decimal(n->parts[0][row], negative, (unsigned)shift, precision, out)) ||
           (digits_of(n, row, &digits) && store_decimal(digits, negative, shift, precision, out));
}

static uint64_t convert_decimals(const text_block *text, const target *to, block_output *out) {
    numerals n;
    read_numerals(text, &n);
    pgint_decimal *values = out->values;
    const int64_t scale = to->scale;
    const int precision = to->precision;
    uint64_t accepted = n.rows;
    const int64_t min_shift = to->is_exact ? 0 : INT64_MIN;
    FOR_EACH_BIT (row, n.rows & ~store_usual_decimals(&n, text->count, to, values, false)) {
        const int64_t shift = scale - (int64_t)n.scale[row];
        if (shift < min_shift ||
            !store_scaled_decimal(&n, (size_t)row, shift, precision, values + row))
            accepted ^= UINT64_C(1) << row;
    }
    return accepted;
}

static uint64_t convert_decimals_as_written(const text_block *text, const target *to,
                                            block_output *out) {
    numerals n;
    read_numerals(text, &n);
    pgint_decimal *values = out->values;
    uint16_t *scales = out->scales;
    for (size_t row = 0; row < text->count; row++)
        scales[row] = (uint16_t)n.scale[row];
    uint64_t accepted = n.rows;
    FOR_EACH_BIT (row, n.rows & ~store_usual_decimals(&n, text->count, to, values, true)) {
        const int64_t written = (int64_t)n.scale[row], scale = written > 0 ? written : 0;
        const bool fits =
            store_scaled_decimal(&n, (size_t)row, scale - written, DECIMAL_DIGITS, values + row);
        scales[row] = (uint16_t)(fits ? scale : 0);
        accepted ^= (uint64_t)!fits << row;
    }
    return accepted;
}

#endif
