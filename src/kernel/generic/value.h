/*
 * Single values in a 16-byte vector, for every instruction set that supplies value_primitives.h.
 *
 * Each call gets its digits right-aligned in a vector, in whatever way its contract allows it to
 * read. From there on, all calls share these steps:
 *
 *     "-31415"
 *     digit values     0 0 0 0 0 0 0 0 0 0 0 3 1 4 1 5     any byte above 9 declines
 *     times 10, add      0   0   0   0   0   3  14  15
 *     times 100, add         0       0       3    1415
 *     times -10000, add              0          -31415
 *
 * A mispredicted branch costs three whole parses, so nothing branches on the sign or on a length
 * of up to 16 digits. More digits need a second vector, and real columns seldom straddle that line.
 */
#ifndef PGINT_KERNEL_GENERIC_VALUE_H
#define PGINT_KERNEL_GENERIC_VALUE_H

#include "../plain_decimal.h"
#include "../value_primitives.h"

/* ---- From digits to a value ---- */

/* The most digits of a type that one vector holds. */
ALWAYS_INLINE size_t short_digits(integer_type type) {
    return min_size(type_digits(type), 16);
}

ALWAYS_INLINE bool fits_one_vector(size_t count, integer_type type) {
    return count - 1 < short_digits(type);
}

/* The first `count` bytes become the last, for a count of 0 to 16. */
ALWAYS_INLINE v128 right_aligned(v128 values, size_t count) {
    return v128_shuffle(values, INDEXED_CONSTANTS->slide + count);
}

/* Accepts up to short_digits, right-aligned. 16 digits fit in 64 bits, but not in narrower types.
 */
ALWAYS_INLINE bool accept_digits(v128 digits, size_t negative, void *out, integer_type type) {
    const int64_t value = v128_fold(digits, negative, is_signed(type));
    if (type_size(type) < 8 && UNLIKELY(!holds(type, value)))
        return false;
    store_integer(out, 0, (uint64_t)value, type);
    return true;
}

/* The same, but first checks that every byte is a digit. */
ALWAYS_INLINE bool accept_short(v128 values, size_t negative, void *out, integer_type type) {
    return LIKELY(v128_all_digits(values)) && accept_digits(values, negative, out, type);
}

/* Accepts s[0..count) if that is 17 to 20 digits, with two loads that overlap. */
ALWAYS_INLINE bool accept_long(const char *s, size_t count, size_t negative, void *out,
                               integer_type type) {
    if (type_size(type) < 8 || UNLIKELY(count - 17 > type_digits(type) - 17))
        return false;
    const v128 high = right_aligned(v128_digit_values(v128_load(s)), count - 16);
    const v128 low = v128_digit_values(v128_load(s + count - 16));
    if (UNLIKELY(!v128_all_digits(v128_max(high, low))))
        return false;
    /* The parts share their sign, so a step overflows only if the value does. */
    int32_t eights[3];
    v128_fold_eights(high, low, negative, eights);
    const int64_t last_16 = eights[1] * INT64_C(100000000) + eights[0];
#define SUM_FITS(c_type)                                                                     \
    (!__builtin_mul_overflow((c_type)eights[2], (c_type)10000000000000000, (c_type *)out) && \
     !__builtin_add_overflow(*(c_type *)out, (c_type)last_16, (c_type *)out))
    return LIKELY(is_signed(type) ? SUM_FITS(int64_t) : SUM_FITS(uint64_t));
}

/* ---- Given the length ---- */

ALWAYS_INLINE bool accept_exactly(const char *s, size_t len, void *out, integer_type type) {
    if (is_signed(type) && UNLIKELY(!len))
        return false;
    const size_t negative = starts_negative(s, type), count = len - negative;
    if (UNLIKELY(!fits_one_vector(count, type)))
        return count && accept_long(s + negative, count, negative, out, type);
    return accept_short(v128_load_digits(s + negative, count, short_digits(type)), negative, out,
                        type);
}

/* ---- In a C string ---- */

/* Sanitizers would report a vector load past the NUL, so under them the string is copied first. */
ALWAYS_INLINE bool load_string(const char *s, v128 *text) {
#ifdef SANITIZED
    char copy[16] = {0};
    for (size_t i = 0; i < 16 && s[i]; i++)
        copy[i] = s[i];
    *text = v128_load(copy);
    return true;
#else
    return v128_load_string(s, text);
#endif
}

ALWAYS_INLINE bool accept_string(const char *s, void *out, integer_type type) {
    const size_t negative = starts_negative(s, type);
    const char *digits = s + negative;
    v128 text;
    if (UNLIKELY(!load_string(digits, &text)))
        return false;
    const v128 values = v128_digit_values(text);
    const size_t count = v128_first_non_digit(values);
    if (LIKELY(!digits[count]) &&
        LIKELY(type_size(type) == 8 ? count : fits_one_vector(count, type)))
        return accept_digits(right_aligned(values, count), negative, out, type);
    if (type_size(type) < 8 || UNLIKELY(count < 16))
        return false;
    /* A bigint has at most 19 digits. Find the length without a branch: it stops growing at the
     * NUL. */
    size_t len = 17 + opaque(digits[17] != '\0');
    len += opaque(digits[len] != '\0');
    return LIKELY(!digits[len]) && accept_long(digits, len, negative, out, type);
}

ALWAYS_INLINE void prepare_strings(void) {
    v128_prepare_strings();
}

/* ---- At the start of a buffer ---- */

/*
 * The index of a bit in the first byte of s[0..8) that is no digit, or 64. Dividing it by 8 counts
 * the digits. Adding 0x46 sets the top bit of a byte above "9", and subtracting "0" that of a byte
 * below it.
 */
ALWAYS_INLINE size_t digit_bits(const char *s) {
    const uint64_t text = load64(s);
    const kernel_constants *k = &pgint_constants;
    return trailing_zeros(((text + k->colon_to_top_bit) | (text - load64(k->ascii_zero))) &
                          k->top_bits);
}

/*
 * Where the digits after s[0] end, or 17 if they go on. In a loop of scans, the next call cannot
 * start until this is known. To keep that latency low, it does not depend on the sign, and uses
 * general registers rather than a vector.
 */
ALWAYS_INLINE size_t end_of_digits(const char *s, integer_type type) {
    const size_t in_first = opaque(digit_bits(s + 1));
    if (type_size(type) < 4)
        return in_first / 8 + 1;
    /* The words start at bytes 1 and 9. Add those offsets in bits, before dividing by 8. */
    const size_t early = opaque(in_first + 8 * 1), late = opaque(digit_bits(s + 9) + 8 * 9);
    return opaque(in_first < 64 ? early : late) / 8;
}

ALWAYS_INLINE bool accept_start(const char *s, void *out, size_t *used, bool only_plain,
                                integer_type type) {
    const size_t negative = starts_negative(s, type);
    size_t end = end_of_digits(s, type);
    /*
     * Adding `goes_on` makes every long number fail this one test. With two tests, the sign would
     * decide which of them fails, and that would be mispredicted.
     */
    const size_t goes_on = type_size(type) == 8 ? opaque(is_digit_byte(s[end])) : 0;
    if (LIKELY(fits_one_vector(end - negative + goes_on, type))) {
        *used = end;
        const v128 values = v128_digit_values(v128_load(s + negative));
        return LIKELY(only_plain || !may_continue_number((uint8_t)s[end])) &&
               accept_short(right_aligned(values, end - negative), negative, out, type);
    }
    if (type_size(type) < 8 || UNLIKELY(end < 17))
        return false;
    *used = end = 17 + digit_bits(s + 17) / 8;
    return LIKELY(end < KERNEL_SCAN_MIN) &&
           LIKELY(only_plain || !may_continue_number((uint8_t)s[end])) &&
           accept_long(s + negative, end - negative, negative, out, type);
}

/* The same for a buffer of any length but 0, if the number has at most short_digits. */
ALWAYS_INLINE bool accept_start_exactly(const char *s, size_t len, void *out, size_t *used,
                                        bool only_plain, integer_type type) {
    const size_t negative = starts_negative(s, type), loaded = min_size(len - negative, 16);
    if (UNLIKELY(!loaded))
        return false;
    const v128 values = v128_load_digits(s + negative, loaded, 16);
    const size_t stop = v128_first_non_digit(values), count = stop - (16 - loaded);
    const size_t end = *used = negative + count;
    if (UNLIKELY(!fits_one_vector(count, type)) ||
        UNLIKELY(end < len &&
                 (is_digit_byte(s[end]) || (!only_plain && may_continue_number((uint8_t)s[end])))))
        return false;
    return accept_digits(right_aligned(values, stop), negative, out, type);
}

#endif
