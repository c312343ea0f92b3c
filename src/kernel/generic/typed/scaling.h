/* From a numeral's digits to a decimal of a given scale, for one value or a block. */
#ifndef PGINT_KERNEL_GENERIC_TYPED_SCALING_H
#define PGINT_KERNEL_GENERIC_TYPED_SCALING_H

#include "../../../base/integer.h"
#include "../../../general/powers.h"
#include "../../constants.h"

/* `magnitude` is below 2^63, and `negative` is 0 or 1. */
ALWAYS_INLINE void store_signed(uint64_t magnitude, uint64_t negative, pgint_decimal *out) {
    out->low = with_sign(magnitude, negative);
    out->high = -(int64_t)(out->low >> 63);
}

/*
 * Stores digits * 10^shift, rounded, if that has at most `precision` digits and fits an int64_t.
 * `digits` is below 2^62, `negative` is 0 or 1, and `shift` is a signed number passed as unsigned.
 * It declines a precision that numeric does not have, and a large shift.
 */
ALWAYS_INLINE bool store_small_decimal(uint64_t digits, uint64_t negative, unsigned shift,
                                       int precision, pgint_decimal *out) {
    const kernel_constants *k = INDEXED_CONSTANTS;
    int64_t scaled;
    if (LIKELY(shift < WORD_DIGITS)) {
        if (UNLIKELY(
                __builtin_mul_overflow((int64_t)digits, (int64_t)k->powers_of_ten[shift], &scaled)))
            return false;
    } else if (-shift < WORD_DIGITS) {
        scaled = (int64_t)((digits + k->powers_of_ten[-shift] / 2) / k->powers_of_ten[-shift]);
    } else {
        return false;
    }
    const unsigned last = (unsigned)precision - 1;
    if (LIKELY(last < WORD_DIGITS)) {
        if (UNLIKELY((uint64_t)scaled >= k->powers_of_ten[(size_t)last + 1]))
            return false;
    } else if (UNLIKELY(last >= MAX_PRECISION)) {
        return false;
    }
    store_signed((uint64_t)scaled, negative, out);
    return true;
}

/* The same for any result that a pgint_decimal holds. It declines to round more than 64 bits. */
ALWAYS_INLINE bool store_decimal(wide digits, uint64_t negative, int64_t shift, int64_t precision,
                                 pgint_decimal *out) {
    if (UNLIKELY(shift < 0)) {
        if (digits.high || shift < -WORD_DIGITS)
            return false;
        const uint64_t unit = pgint_constants.powers_of_ten[-shift];
        digits.low = digits.low / unit + (digits.low % unit >= unit / 2);
        shift = 0;
    }
    const int64_t room = (precision < DECIMAL_DIGITS ? precision : DECIMAL_DIGITS) - shift;
    if (UNLIKELY(room < 0) || UNLIKELY(!wide_is_less(digits, pgint_whole_powers[room])))
        return false;
    if (shift)
        digits = wide_times(digits, pgint_whole_powers[shift]);
    out->low = with_sign(digits.low, negative);
    out->high = (int64_t)((digits.high ^ -negative) + (out->low < negative));
    return true;
}

#endif
