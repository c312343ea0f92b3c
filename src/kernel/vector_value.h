/*
 * Single values on 16-byte vectors, for every instruction set that supplies the `block` primitives.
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
 * A 64-bit value has up to 19 digits, so a second vector holds those before the last 16.
 */
#ifndef PGINT_KERNEL_VECTOR_VALUE_H
#define PGINT_KERNEL_VECTOR_VALUE_H

#include "../general.h"
#include "kernel.h"
#include "tables.h"

/* Sanitizers know where a string ends to the byte, and would report the rest of its block. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_HWADDRESS__) || defined(__SANITIZE_THREAD__)
#define READ_EXACTLY 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(hwaddress_sanitizer) || \
    __has_feature(memory_sanitizer) || __has_feature(thread_sanitizer)
#define READ_EXACTLY 1
#endif
#endif

/* Moves byte end - 1 to the last place, for end from -32 to 64. Zeros fill in. */
ALWAYS_INLINE block ending_at(block text, ptrdiff_t end) {
    return block_shuffle(text, block_load(pgint_tables.slide + SLIDE_ORIGIN + end));
}

/* The 16 bytes that end at `end` in `count` consecutive blocks. */
ALWAYS_INLINE block joined_ending_at(const block *blocks, size_t count, ptrdiff_t end) {
    block joined = ending_at(blocks[0], end);
    UNROLLED
    for (size_t i = 1; i < count; i++)
        joined = block_or(joined, ending_at(blocks[i], end - 16 * (ptrdiff_t)i));
    return joined;
}

ALWAYS_INLINE block last_digits(block text, ptrdiff_t count) {
    return block_and(block_digit_values(text), block_load(pgint_tables.keep + KEEP_ORIGIN + count));
}

ALWAYS_INLINE block_marks non_digits(block text) {
    return block_above_nine(block_digit_values(text));
}

/* Accepts the last `digits` bytes of high:low, if they are digits (or `known` to be) and fit. */
ALWAYS_INLINE bool accept(block high, block low, size_t digits, size_t negative, bool known,
                          void *out, pgint_type type) {
    low = last_digits(low, (ptrdiff_t)digits);
    high = last_digits(high, (ptrdiff_t)digits - 16);
    if (UNLIKELY(!known && block_above_nine(type == PGINT_I64 ? block_max(high, low) : low)))
        return false;

    uint32_t eights[3];
    block_fold(high, low, eights, type == PGINT_I64);
    uint64_t magnitude = eights[0];
    if (type >= PGINT_I32)
        magnitude += eights[1] * UINT64_C(100000000);
    if (type == PGINT_I64)
        magnitude += eights[2] * UINT64_C(10000000000000000);
    if (UNLIKELY(!fits_type(magnitude, negative, type)))
        return false;
    store_integer(out, 0, with_sign(magnitude, negative), type);
    return true;
}

/*
 * Right-aligns s[0..len), for len from 4 to 16, reading nothing else. Overlapping 4-byte loads
 * cover every such length, and a shuffle drops what came twice:
 *
 *     "123456789"  ->  "1234" "5678" "6789"  ->  ".......123456789"
 */
ALWAYS_INLINE block load_exactly(const char *s, size_t len, pgint_type type) {
    const size_t second = len / 8 * 4, last = len - 4;
    block quarters = block_set_third(block_from_first(load32(s)), load32(s + last));
    if (type >= PGINT_I32)
        quarters = block_set_second(quarters, load32(s + second));
    if (type == PGINT_I64)
        quarters = block_set_fourth(quarters, load32(s + last - second));
    return block_shuffle(quarters, block_load(pgint_tables.unpick[len]));
}

ALWAYS_INLINE pgint_status parse(const char *s, size_t len, void *out, pgint_type type) {
    const size_t negative = opaque(s[0] == '-'), digits = len - negative;
    if (LIKELY(digits <= type_digits(type))) {
        const size_t low_len = type == PGINT_I64 ? opaque(min_size(len, 16)) : len;
        const block high = ending_at(block_from_first(load32(s)), (ptrdiff_t)(len - low_len));
        const block low = load_exactly(s + (len - low_len), low_len, type);
        if (LIKELY(accept(high, low, digits, negative, false, out, type)))
            return PGINT_OK;
    }
    return pgint_general_parse(s, len, out, type);
}

/* The aligned block that holds *inside, a byte of a C string. */
ALWAYS_INLINE block load_block_of(const char *inside) {
    const size_t skip = (uintptr_t)inside % 16;
#ifdef READ_EXACTLY
    char copy[16] = {0};
    for (size_t i = skip; i < 16 && inside[i - skip]; i++)
        copy[i] = inside[i - skip];
    return block_load(copy);
#else
    return block_load_aligned(inside - skip);
#endif
}

/*
 * Each step moves `end` to the NUL in its block, or else to the next block, which must then hold
 * more of the string. At the NUL a step stays put, so a fixed number of steps needs no branch, and
 * a string that outlasts them has too many digits.
 */
ALWAYS_INLINE pgint_status strtoint(const char *s, void *out, pgint_type type) {
    const size_t steps = type == PGINT_I64 ? 3 : 2;
    block blocks[3];
    const char *end = s;
    UNROLLED
    for (size_t i = 0; i < steps; i++) {
        blocks[i] = load_block_of(end);
        end += block_distance_to(block_nuls(blocks[i]), (uintptr_t)end % 16);
    }

    const size_t len = (size_t)(end - s), negative = opaque(s[0] == '-'), digits = len - negative;
    if (LIKELY(is_digit_count(digits, type))) {
        const ptrdiff_t stop = (ptrdiff_t)((uintptr_t)s % 16 + len);
        const block high = joined_ending_at(blocks, steps - 1, stop - 16);
        const block low = joined_ending_at(blocks, steps, stop);
        if (LIKELY(accept(high, low, digits, negative, false, out, type)))
            return PGINT_OK;
    }
    return pgint_general_strtoint(s, out, type);
}

ALWAYS_INLINE pgint_status scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type) {
    const size_t count = kernel_scan_min(type) / 16, negative = opaque(s[0] == '-');
    const block blocks[2] = {block_load(s), block_load(s + 16 * (count - 1))};
    size_t end = negative + block_distance_to(non_digits(blocks[0]), negative);
    if (count == 2)
        end += block_distance_to(non_digits(blocks[1]), 0) & -opaque(end / 16);

    const size_t digits = end - negative;
    if (LIKELY(is_digit_count(digits, type) && !may_continue_number(s[end]))) {
        const block high = ending_at(blocks[0], (ptrdiff_t)end - 16);
        const block low = joined_ending_at(blocks, count, (ptrdiff_t)end);
        if (LIKELY(accept(high, low, digits, negative, true, out, type))) {
            *used = end;
            return PGINT_OK;
        }
    }
    return pgint_general_scan(s, len, out, used, type);
}

#endif
