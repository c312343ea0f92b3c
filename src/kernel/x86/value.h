/*
 * Single values on 16-byte vectors, for every x86 kernel.
 *
 * Each entry point gets the text right-aligned in a vector, in whatever way its contract allows it
 * to read. From there on they are the same, and nothing branches on the length or the sign:
 *
 *     right-aligned    ? ? ? ? ? ? ? ? ? ? - 3 1 4 1 5
 *     digits kept      0 0 0 0 0 0 0 0 0 0 0 3 1 4 1 5     any byte above 9 declines
 *     times 10, add      0   0   0   0   0   3  14  15
 *     times 100, add         0       0       3    1415
 *     times 10000, add               0           31415
 *
 * A 64-bit value has up to 20 digits, so a second vector holds those before the last 16.
 */
#ifndef PGINT_KERNEL_X86_VALUE_H
#define PGINT_KERNEL_X86_VALUE_H

#include "../constants.h"
#include "../value_table.h"
#include "v128.h"

/* Sanitizers know where a string ends to the byte, and would report the rest of its vector. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_HWADDRESS__) || defined(__SANITIZE_THREAD__)
#define READ_EXACTLY 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(hwaddress_sanitizer) || \
    __has_feature(memory_sanitizer) || __has_feature(thread_sanitizer)
#define READ_EXACTLY 1
#endif
#endif

/* Moves byte end - 1 to the last place, for end from -32 to 64. Zeros fill in. */
ALWAYS_INLINE v128 ending_at(v128 text, ptrdiff_t end) {
    return v128_shuffle(text, v128_load(indexed_constants()->slide + SLIDE_ORIGIN + end));
}

/* The 16 bytes that end at `end` in `count` consecutive vectors. */
ALWAYS_INLINE v128 joined_ending_at(const v128 *vectors, size_t count, ptrdiff_t end) {
    v128 joined = ending_at(vectors[0], end);
    UNROLLED
    for (size_t i = 1; i < count; i++)
        joined = v128_or(joined, ending_at(vectors[i], end - 16 * (ptrdiff_t)i));
    return joined;
}

/* The digit values of the last `count` bytes, after zeros. */
ALWAYS_INLINE v128 last_digits(v128 text, ptrdiff_t count) {
    return v128_and(v128_digit_values(text),
                    v128_load(indexed_constants()->keep + KEEP_ORIGIN + count));
}

ALWAYS_INLINE bool all_digits(v128 high, v128 low, integer_type type) {
    return !v128_above_nine(type_size(type) == 8 ? v128_max(high, low) : low);
}

/* Accepts the digit values in high:low if they fit the type. */
ALWAYS_INLINE bool accept_folded(v128 high, v128 low, size_t negative, void *out,
                                 integer_type type) {
    int32_t eights[3];
    v128_fold(high, low, negative, eights, type_size(type) == 8);
    /* The parts share their sign, so a step overflows only if the value does. */
#define STORE_SUM(c_type, high_part, scale, low_part)                                         \
    do {                                                                                      \
        c_type value;                                                                         \
        if (UNLIKELY(__builtin_mul_overflow((c_type)(high_part), (c_type)(scale), &value)) || \
            UNLIKELY(__builtin_add_overflow(value, (c_type)(low_part), &value)))              \
            return false;                                                                     \
        *(c_type *)out = value;                                                               \
    } while (0)
    const int64_t sixteen = eights[1] * INT64_C(100000000) + eights[0];
    if (type == 8)
        STORE_SUM(int64_t, eights[2], 10000000000000000, sixteen);
    else if (type == 8 + UNSIGNED)
        STORE_SUM(uint64_t, eights[2], 10000000000000000, sixteen);
    else if (type == 4)
        STORE_SUM(int32_t, eights[1], 100000000, eights[0]);
    else if (type == 4 + UNSIGNED)
        STORE_SUM(uint32_t, eights[1], 100000000, eights[0]);
    else if (LIKELY(eights[0] <= (int32_t)type_max(type) &&
                    eights[0] >= -(int32_t)type_max(type) - 1))
        store_integer(out, 0, (uint32_t)eights[0], type);
    else
        return false;
#undef STORE_SUM
    return true;
}

/*
 * Right-aligns s[0..len), for len from 4 to 16, reading nothing else. Overlapping 4-byte loads
 * cover every such length, and a shuffle drops what came twice:
 *
 *     "123456789"  ->  "1234" "5678" "6789"  ->  ".......123456789"
 */
ALWAYS_INLINE v128 load_exactly(const char *s, size_t len, integer_type type) {
    const size_t second = len / 8 * 4, last = len - 4;
    v128 quarters = v128_set_third(v128_from_first(load32(s)), load32(s + last));
    if (type_size(type) >= 4)
        quarters = v128_set_second(quarters, load32(s + second));
    if (type_size(type) == 8)
        quarters = v128_set_fourth(quarters, load32(s + last - second));
    return v128_shuffle(quarters,
                        v128_load((const uint8_t *)indexed_constants()->unpick + opaque(16 * len)));
}

ALWAYS_INLINE bool accept_exactly(const char *s, size_t len, void *out, integer_type type) {
    const size_t negative = starts_negative(s, type), digits = len - negative;
    if (UNLIKELY(digits > type_digits(type)))
        return false;
    const size_t low_len = type_size(type) == 8 ? opaque(min_size(len, 16)) : len;
    const size_t high_len = len - low_len;
    const v128 high = last_digits(ending_at(v128_from_first(load32(s)), (ptrdiff_t)high_len),
                                  (ptrdiff_t)digits - 16);
    const v128 low = last_digits(load_exactly(s + high_len, low_len, type), (ptrdiff_t)digits);
    return LIKELY(all_digits(high, low, type)) && accept_folded(high, low, negative, out, type);
}

/* The vector at `aligned`, whose byte `from` is part of a C string. */
ALWAYS_INLINE v128 load_string_vector(const char *aligned, size_t from) {
#ifdef READ_EXACTLY
    char copy[16] = {0};
    for (size_t i = from; i < 16 && aligned[i]; i++)
        copy[i] = aligned[i];
    return v128_load(copy);
#else
    (void)from;
    return v128_load_aligned(aligned);
#endif
}

/*
 * The next vector holds more of the string only if there has been no NUL so far. Otherwise the same
 * one is loaded again, which is harmless and needs no branch. A string that outlasts these vectors
 * has too many digits.
 */
ALWAYS_INLINE bool accept_string(const char *s, void *out, integer_type type) {
    const size_t count = type_size(type) == 8 ? 3 : 2, start = (uintptr_t)s % 16;
    const size_t negative = starts_negative(s, type);
    const char *aligned = s - start;
    v128 vectors[3] = {load_string_vector(aligned, start)};
    v128_marks nuls[3] = {v128_nuls(vectors[0]) & UINT32_MAX << start}, seen = nuls[0];
    vectors[0] = last_digits(vectors[0], 16 - (ptrdiff_t)(start + negative));
    UNROLLED
    for (size_t i = 1; i < count; i++) {
        const char *next = aligned + 16;
        HIDE(next);
        aligned = seen ? aligned : next;
        HIDE(aligned);
        HIDE(seen);
        const v128 text = load_string_vector(aligned, aligned < s ? start : 0);
        seen |= nuls[i] = v128_nuls(text);
        vectors[i] = v128_digit_values(text);
    }

    const size_t end = v128_first_mark(nuls, count);
    if (UNLIKELY(end - opaque(start + negative + 1) >= type_digits(type)))
        return false;
    const v128 high = joined_ending_at(vectors, count - 1, (ptrdiff_t)end - 16);
    const v128 low = joined_ending_at(vectors, count, (ptrdiff_t)end);
    return LIKELY(all_digits(high, low, type)) && accept_folded(high, low, negative, out, type);
}

/* The run of digits is its own check, and a sign needs no mask: "-" less "0" saturates to 0. */
ALWAYS_INLINE bool accept_start(const char *s, void *out, size_t *used, bool only_plain,
                                integer_type type) {
    const size_t count = kernel_scan_min(type) / 16, negative = starts_negative(s, type);
    v128 vectors[2];
    v128_marks stops[2];
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        const v128 text = v128_load(s + 16 * i);
        stops[i] = v128_above_nine(v128_digit_values(text));
        vectors[i] = v128_less_ascii_zero(text);
    }
    stops[0] -= (v128_marks)negative;

    const size_t end = v128_first_mark(stops, count);
    if (UNLIKELY(end - opaque(negative + 1) >= type_digits(type)) ||
        UNLIKELY(!only_plain && may_continue_number((uint8_t)s[end])))
        return false;
    const v128 high = ending_at(vectors[0], (ptrdiff_t)end - 16);
    const v128 low = joined_ending_at(vectors, count, (ptrdiff_t)end);
    if (UNLIKELY(!accept_folded(high, low, negative, out, type)))
        return false;
    *used = end;
    return true;
}

#endif
