/*
 * Up to three digits are finished in front of the kernel, since they cost less than a jump to it
 * would. With only two, `strtoint` and `scan` fell behind PostgreSQL on a table of small numbers.
 * Each entry point tests for them in the way that costs a longer value least.
 */
#ifndef PGINT_VALUE_SHORT_H
#define PGINT_VALUE_SHORT_H

#include "../kernel/value_table.h"

ALWAYS_INLINE bool fits_short(size_t magnitude, integer_type type) {
    return type_size(type) > 1 || magnitude <= type_max(type);
}

ALWAYS_INLINE bool append_digit(size_t *value, char byte) {
    const size_t digit = (size_t)(uint8_t)byte - '0';
    *value = *value * 10 + digit;
    return digit <= 9;
}

/* Accepts s[0..len), for a constant len of 1 to 3. From a loop, clang 14 drops the hints. */
ALWAYS_INLINE bool accept_digits(const char *s, size_t len, void *out, integer_type type) {
    size_t value = 0;
    if (UNLIKELY(!append_digit(&value, s[0])) ||
        (len > 1 && UNLIKELY(!append_digit(&value, s[1]))) ||
        (len > 2 && UNLIKELY(!append_digit(&value, s[2]))))
        return false;
    store_integer(out, 0, value, type);
    return fits_short(value, type);
}

#define THREE_LANES(first, middle, last) \
    ((uint32_t)(first) | (uint32_t)(middle) << 11 | (uint32_t)(last) << 22)

/*
 * The same for a len of 1 to 3 that is not constant, without a branch on it. The first, middle and
 * last bytes go into three lanes of a word, and one multiplication sums them in the top lane. A
 * byte that repeats another weighs nothing: "42" is 4 * 10 + 2 * 0 + 2.
 */
ALWAYS_INLINE bool accept_short(const char *s, size_t len, bool negative, void *out,
                                integer_type type) {
    static const uint32_t weights[] = {0, THREE_LANES(1, 0, 0), THREE_LANES(1, 0, 10),
                                       THREE_LANES(1, 10, 100)};
    const uint8_t *bytes = (const uint8_t *)s;
    const uint32_t digits =
        THREE_LANES(bytes[0], bytes[len / 2], bytes[len - 1]) ^ THREE_LANES('0', '0', '0');
    if (UNLIKELY((digits + THREE_LANES(246, 246, 246)) & THREE_LANES(256, 256, 256)))
        return false;
    const uint32_t value = digits * weights[len] >> 22;
    store_integer(out, 0, with_sign(value, negative), type);
    return fits_short(value, type);
}

ALWAYS_INLINE bool accept_short_exactly(const char *s, size_t len, void *out, integer_type type) {
    return LIKELY(len && accept_short(s, len, false, out, type)) ||
           (is_signed(type) && len > 1 && s[0] == '-' &&
            accept_short(s + 1, len - 1, true, out, type));
}

/* For a C string of at least three bytes. */
ALWAYS_INLINE bool accept_three_digits(const char *s, void *out, integer_type type) {
    /* Digits have bit 4 and "-" has not: one comparison finds the end and turns "-12" away. */
    const size_t fourth = opaque((uint8_t)s[3]); /* Or clang 14 merges it into a stale register. */
    return UNLIKELY(fourth < ((uint8_t)s[0] & 0x10U)) && !fourth && accept_digits(s, 3, out, type);
}

/*
 * Accepts exactly `len` digits before a separator. `shape` is the first four bytes, masked so that
 * a digit is 0x10, and a tab, newline, space or comma is 0 as nothing that continues a number is:
 *
 *     "42,7"  ->  10 10 00 10
 *
 * A branch on each length measured a fifth faster than one test without branches.
 */
ALWAYS_INLINE bool accept_shape(const char *s, uint32_t shape, size_t len, void *out, size_t *used,
                                integer_type type) {
    const size_t unused = 8 * (3 - len);
    const uint32_t wanted = UINT32_C(0x10101010) >> 8 >> unused;
    if (__builtin_expect(shape << unused != wanted << unused, len != 2) ||
        !accept_digits(s, len, out, type))
        return false;
    *used = len;
    return true;
}

/* The same for two digits, in fewer steps. Adding 6 carries a byte above 9 into its high half. */
ALWAYS_INLINE bool accept_pair(const char *s, void *out, size_t *used, integer_type type) {
    const uint32_t digits = load32(s) ^ 0x3030;
    if (((digits + 0x0606) | digits) & 0xD0F0F0)
        return false;
    store_integer(out, 0, (digits & 0xFF) * 10 + (digits >> 8 & 0xFF), type);
    *used = 2;
    return true;
}

ALWAYS_INLINE bool accept_short_start(const char *s, void *out, size_t *used, integer_type type) {
#ifdef KERNELS_FOR_X86
    const uint32_t shape = load32(s) & UINT32_C(0xD0D0D0D0);
    return accept_shape(s, shape, 2, out, used, type) ||
           accept_shape(s, shape, 3, out, used, type) || accept_shape(s, shape, 1, out, used, type);
#else /* The kernel goes a digit at a time, so more tests would cost more than they spare it. */
    return accept_pair(s, out, used, type);
#endif
}

#endif
