/* From a numeral's digits to a decimal of a given scale, for one value or a block. */
#ifndef PGINT_KERNEL_GENERIC_TYPED_SCALING_H
#define PGINT_KERNEL_GENERIC_TYPED_SCALING_H

#include "../../../base/integer.h"
#include "../../../general/powers.h"

/* digits / 10^places, with halves rounded up. `places` is from 1 to WORD_DIGITS. */
ALWAYS_INLINE uint64_t rounded_off(uint64_t digits, int64_t places) {
    const uint64_t unit = pgint_whole_powers[places].low;
    return digits / unit + (digits % unit >= unit / 2);
}

/*
 * Stores digits * 10^shift, rounded, if that has at most `precision` digits and fits an int64_t.
 * `negative` is 0 or 1.
 */
ALWAYS_INLINE bool store_small_decimal(uint64_t digits, uint64_t negative, int64_t shift,
                                       int64_t precision, pgint_decimal *out) {
    if (UNLIKELY(shift < 0)) {
        if (shift < -WORD_DIGITS)
            return false;
        digits = rounded_off(digits, -shift);
        shift = 0;
    }
    const int64_t room = (precision < WORD_DIGITS ? precision : WORD_DIGITS - 1) - shift;
    if (UNLIKELY(room < 0) || UNLIKELY(digits >= pgint_whole_powers[room].low))
        return false;
    const uint64_t low = with_sign(digits, negative) * pgint_whole_powers[shift].low;
    out->low = low;
    out->high = -(int64_t)(low >> 63);
    return true;
}

/* The same for any result that a pgint_decimal holds, but that it rounds only 64 bits. */
ALWAYS_INLINE bool store_decimal(wide digits, uint64_t negative, int64_t shift, int64_t precision,
                                 pgint_decimal *out) {
    if (UNLIKELY(shift < 0)) {
        if (digits.high || shift < -WORD_DIGITS)
            return false;
        digits.low = rounded_off(digits.low, -shift);
        shift = 0;
    }
    const int64_t room = (precision < DECIMAL_DIGITS ? precision : DECIMAL_DIGITS) - shift;
    if (UNLIKELY(room < 0) || UNLIKELY(!wide_is_less(digits, pgint_whole_powers[room])))
        return false;
    digits = wide_times(digits, pgint_whole_powers[shift]);
    digits = wide_times_plus((wide){digits.low ^ -negative, digits.high ^ -negative}, 1, negative);
    out->low = digits.low;
    out->high = (int64_t)digits.high;
    return true;
}

#endif
