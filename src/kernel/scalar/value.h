/*
 * Single values in general registers, on any CPU. Each call reads in whatever way its contract
 * allows.
 */
#ifndef PGINT_KERNEL_SCALAR_VALUE_H
#define PGINT_KERNEL_SCALAR_VALUE_H

#include "../generic/swar_digits.h"
#include "../plain_decimal.h"

ALWAYS_INLINE uint64_t digits_at(const char *s) {
    return load64(s) ^ EACH_BYTE('0');
}

/* The digit values of a number's first bytes, with its "-" as a leading zero. */
ALWAYS_INLINE uint64_t first_digits(uint64_t text, size_t negative) {
    return text ^ EACH_BYTE('0') ^ (-(uint64_t)negative & ('-' ^ '0'));
}

ALWAYS_INLINE bool accept_magnitude(uint64_t magnitude, size_t negative, void *out,
                                    integer_type type) {
    if (UNLIKELY(!fits_type(magnitude, negative, type)))
        return false;
    store_integer(out, 0, with_sign(magnitude, negative), type);
    return true;
}

/* Shifting the first word left drops what follows the number, and fills in leading zeros. */
ALWAYS_INLINE bool accept_one_word(uint64_t text, size_t len, size_t negative, void *out,
                                   integer_type type) {
    const uint64_t digits = first_digits(text, negative) << (64 - 8 * len);
    if (UNLIKELY(above_nine(digits)))
        return false;
    if (type_size(type) < 4)
        return accept_magnitude(fold_word(digits), negative, out, type);
    store_integer(out, 0, with_sign(fold_word(digits), negative), type);
    return true;
}

/*
 * A number of more than eight bytes is split into whole words, counted from its end, and a shorter
 * head:
 *
 *     "-12345678901"  ->  0 1 2 3 | 4 5 6 7 8 9 0 1
 */
ALWAYS_INLINE bool accept_words(const char *s, size_t len, size_t negative, void *out,
                                integer_type type) {
    if (type_size(type) < 4 || UNLIKELY(len > (type_size(type) == 4 ? 12 : 20)))
        return false;
    const uint64_t first = first_digits(load64(s), negative), last = digits_at(s + len - 8);
    uint64_t magnitude = fold_word(last), junk = above_nine(last);
    if (type_size(type) == 8 && len <= 16) {
        const uint64_t head = first << (128 - 8 * len);
        junk |= above_nine(head);
        magnitude += fold_word(head) * 100000000;
    } else {
        const uint32_t head = (uint32_t)first << (8 * (0 - len) % 32);
        uint64_t high = fold_quad(head);
        junk |= (uint32_t)above_nine(head);
        if (type_size(type) == 8) {
            const uint64_t middle = digits_at(s + len - 16);
            junk |= above_nine(middle);
            if (UNLIKELY(high > type_max(type) / 10000000000000000))
                return false;
            magnitude += fold_word(middle) * 100000000;
            if (UNLIKELY(__builtin_add_overflow(magnitude, high * 10000000000000000, &magnitude)))
                return false;
        } else {
            magnitude += high * 100000000;
        }
    }
    return LIKELY(!junk) && accept_magnitude(magnitude, negative, out, type);
}

ALWAYS_INLINE bool accept_exactly(const char *s, size_t len, void *out, integer_type type) {
    if (UNLIKELY(!len))
        return false;
    const size_t negative = starts_negative(s, type);
    if (len > 8)
        return accept_words(s, len, negative, out, type);
    return LIKELY(len > negative) &&
           accept_one_word(load_up_to_8(s, len), len, negative, out, type);
}

/*
 * A digit at a time, with one test for overflow at the end. That reads nothing past the byte that
 * ends the number, and in a loop of scans the next call need not wait for a search for the number's
 * end.
 */
ALWAYS_INLINE bool accept_start(const char *s, void *out, size_t *used, bool only_plain,
                                integer_type type) {
    const size_t negative = starts_negative(s, type);
    const uint8_t *digits = (const uint8_t *)s + negative;
    uint64_t magnitude = (uint64_t)digits[0] - '0';
    if (UNLIKELY(magnitude > 9))
        return false;
    UNROLLED
    for (size_t count = 1; count <= type_digits(type); count++) {
        const uint64_t digit = (uint64_t)digits[count] - '0';
        if (digit > 9) {
            *used = negative + count;
            if (UNLIKELY(!only_plain && may_continue_number((size_t)digit + '0')))
                return false;
            if (count == type_digits(type))
                return accept_magnitude(magnitude, negative, out, type);
            store_integer(out, 0, with_sign(magnitude, negative), type);
            return true;
        }
        if (count == 19 && (magnitude > UINT64_MAX / 10 || magnitude * 10 > UINT64_MAX - digit))
            return false;
        magnitude = magnitude * 10 + digit;
    }
    return false;
}

/* This kernel has no quicker way than the general parser's. */
ALWAYS_INLINE bool accept_start_exactly(const char *s, size_t len, void *out, size_t *used,
                                        bool only_plain, integer_type type) {
    (void)s, (void)len, (void)out, (void)used, (void)only_plain, (void)type;
    return false;
}

ALWAYS_INLINE bool accept_string(const char *s, void *out, integer_type type) {
    size_t used;
    return accept_start(s, out, &used, true, type) && LIKELY(!s[used]);
}

ALWAYS_INLINE void prepare_strings(void) {
}

#endif
