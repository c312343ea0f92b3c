/* Plain decimals of 128 bits, as runs of up to 16 digits, which is what a kernel reads at once. */
#include <pgint/plain.h>

#include "../kernel/constants.h"
#include "../kernel/plain_decimal.h"

#ifdef __SIZEOF_INT128__

enum { RUN_DIGITS = 16 };

/* Reads the digits from s[*at] on, and moves *at past them. Returns false if they overflow. */
ALWAYS_INLINE bool read_magnitude(const char *s, size_t len, size_t *at, __uint128_t *magnitude) {
    bool overflows = false;
    *magnitude = 0;
    while (*at < len && is_digit_byte(s[*at])) {
        uint64_t run;
        size_t count;
        pgint_from_chars_u64(s + *at, min_size(len - *at, RUN_DIGITS), &run, &count);
        *at += count;
        overflows |= __builtin_mul_overflow(
            *magnitude, (__uint128_t)pgint_constants.powers_of_ten[count], magnitude);
        overflows |= __builtin_add_overflow(*magnitude, (__uint128_t)run, magnitude);
    }
    return !overflows;
}

ALWAYS_INLINE pgint_status from_chars_128(const char *s, size_t len, __uint128_t *out, size_t *used,
                                          bool has_sign) {
    const size_t negative = has_sign && len ? opaque(s[0] == '-') : 0;
    const __uint128_t max = (~(__uint128_t)0 >> has_sign) + negative;
    __uint128_t magnitude;
    size_t end = negative;
    const bool fits = read_magnitude(s, len, &end, &magnitude) && magnitude <= max;
    *out = fits ? (magnitude ^ -(__uint128_t)negative) + negative : 0;
    *used = end > negative ? end : 0;
    return !*used ? PGINT_ERR_SYNTAX : fits ? PGINT_OK : PGINT_ERR_RANGE;
}

pgint_status pgint_from_chars_i128(const char *s, size_t len, __int128_t *out, size_t *used) {
    return from_chars_128(s, len, (__uint128_t *)out, used, true);
}

pgint_status pgint_from_chars_u128(const char *s, size_t len, __uint128_t *out, size_t *used) {
    return from_chars_128(s, len, out, used, false);
}

#endif
