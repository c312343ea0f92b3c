/*
 * Blocks of decimals and floats, a value at a time. Without vectors, that is twice as fast as the
 * passes of generic/typed/numerals.h.
 */
#ifndef PGINT_KERNEL_SCALAR_NUMERALS_H
#define PGINT_KERNEL_SCALAR_NUMERALS_H

#include "../typed_table.h"
#include "segment.h"

#include "../generic/typed/numeral.h"

/* Whether a float surely round-trips, or a decimal needs no rounding. */
static bool is_surely_exact(const char *s, size_t len, const target *to) {
    numeral n;
    return to->kind == TO_DECIMAL ? read_any_numeral(s, len, &n) && n.scale <= to->scale
                                  : len <= FLOAT8_DIGITS;
}

ALWAYS_INLINE bool accept_row(const char *s, size_t len, const target *to, void *out,
                              uint16_t *scale, bool may_divide, target_kind kind) {
    if (UNLIKELY(to->is_exact) && !is_surely_exact(s, len, to))
        return false;
    if (kind == TO_DECIMAL)
        return accept_short_decimal(s, len, true, to->precision, to->scale, out) ||
               accept_any_decimal(s, len, to->precision, to->scale, out);
    if (kind == TO_DECIMAL_AS_WRITTEN)
        return accept_short_as_written(s, len, true, out, scale) ||
               accept_any_as_written(s, len, out, scale);
    return (may_divide && accept_short_float(s, len, true, out, kind == TO_FLOAT4)) ||
           accept_any_float(s, len, out, kind == TO_FLOAT4);
}

ALWAYS_INLINE uint64_t convert_numerals(const text_block *text, target to, block_output out,
                                        target_kind kind) {
    const size_t size = value_size(kind), count = text->count;
    const bool may_divide = division_is_nearest();
    uint64_t accepted = low_bits(count);
    for (size_t row = 0; row < count; row++) {
        char *value = (char *)out.values + row * size;
        if (UNLIKELY(!accept_row(address_from(text->base, (ptrdiff_t)text->begin[row]),
                                 text->length[row], &to, value, out.scales + row, may_divide,
                                 kind))) {
            memset(value, 0, size);
            out.scales[row] = 0;
            accepted ^= UINT64_C(1) << row;
        }
    }
    return accepted;
}

#define DEFINE_NUMERAL_LOOP(name, kind)                                                 \
    static uint64_t name(const text_block *text, const target *to, block_output *out) { \
        return convert_numerals(text, *to, *out, kind);                                 \
    }

DEFINE_NUMERAL_LOOP(convert_float4, TO_FLOAT4)
DEFINE_NUMERAL_LOOP(convert_float8, TO_FLOAT8)
DEFINE_NUMERAL_LOOP(convert_decimals, TO_DECIMAL)
DEFINE_NUMERAL_LOOP(convert_decimals_as_written, TO_DECIMAL_AS_WRITTEN)

#endif
