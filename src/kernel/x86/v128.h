/* The primitives for one value, which every x86 kernel shares. */
#ifndef PGINT_KERNEL_X86_V128_H
#define PGINT_KERNEL_X86_V128_H

#include <simde/x86/sse4.1.h>

#if defined(SIMDE_VERSION) && defined(SIMDE_NO_NATIVE)
#error "With SIMDE_NO_NATIVE this kernel would be slower than the scalar one. Leave that out."
#endif

#include "../constants.h"

typedef simde__m128i v128;
typedef uint32_t v128_marks; /* A bit for each byte. */

#include "../primitives.h"

BINARY_PRIMITIVE(v128, v128_and, simde_mm_and_si128(a, b))
BINARY_PRIMITIVE(v128, v128_or, simde_mm_or_si128(a, b))
BINARY_PRIMITIVE(v128, v128_max, simde_mm_max_epu8(a, b))

/* Byte i becomes text[order[i]], or 0 if order[i] is 0x80. */
ALWAYS_INLINE v128 v128_shuffle(v128 text, v128 order) {
    return simde_mm_shuffle_epi8(text, order);
}

ALWAYS_INLINE v128 v128_from_first(uint32_t quarter) {
    return simde_mm_cvtsi32_si128((int32_t)quarter);
}

ALWAYS_INLINE v128 v128_set_second(v128 v, uint32_t quarter) {
    return simde_mm_insert_epi32(v, (int32_t)quarter, 1);
}

ALWAYS_INLINE v128 v128_set_third(v128 v, uint32_t quarter) {
    return simde_mm_insert_epi32(v, (int32_t)quarter, 2);
}

ALWAYS_INLINE v128 v128_set_fourth(v128 v, uint32_t quarter) {
    return simde_mm_insert_epi32(v, (int32_t)quarter, 3);
}

ALWAYS_INLINE v128 v128_load(const void *from) {
    return simde_mm_loadu_si128(from);
}

ALWAYS_INLINE v128 v128_load_aligned(const void *from) {
    return simde_mm_load_si128(from);
}

/* Digits become 0 to 9, and every other byte something greater. */
ALWAYS_INLINE v128 v128_digit_values(v128 text) {
    return simde_mm_xor_si128(text, v128_load_aligned(pgint_constants.ascii_zero));
}

/* Digits become 0 to 9, and the bytes below them 0. */
ALWAYS_INLINE v128 v128_less_ascii_zero(v128 text) {
    return simde_mm_subs_epu8(text, v128_load_aligned(pgint_constants.ascii_zero));
}

ALWAYS_INLINE v128_marks v128_nuls(v128 text) {
    return (v128_marks)simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(text, simde_mm_setzero_si128()));
}

/* Adding 118 carries exactly the bytes above 9 into the top bit. */
ALWAYS_INLINE v128_marks v128_above_nine(v128 values) {
    return (v128_marks)simde_mm_movemask_epi8(
        simde_mm_adds_epu8(values, v128_load_aligned(pgint_constants.ten_to_top_bit)));
}

/* The first marked byte of up to three consecutive v128s. If none, at least 16 * count - 1. */
ALWAYS_INLINE size_t v128_first_mark(const v128_marks *marks, size_t count) {
    const uint32_t two = marks[0] | (count > 1 ? marks[1] << 16 : 0);
    if (count > 2)
        return lowest_bit(two | (uint64_t)(marks[2] | 1U << 16) << 32);
    return (unsigned)__builtin_ctz(two | 1U << 31);
}

ALWAYS_INLINE v128 v128_fold_fours(v128 digits) {
    const v128 twos = simde_mm_maddubs_epi16(digits, v128_load_aligned(pgint_constants.by_10));
    return simde_mm_madd_epi16(twos, v128_load_aligned(pgint_constants.by_100));
}

/* The signed value of each eight digits in high:low, the last first. The third needs with_high. */
ALWAYS_INLINE void v128_fold(v128 high, v128 low, size_t negative, int32_t eights[3],
                             bool with_high) {
    const v128 fours = v128_fold_fours(low);
    const v128 packed = simde_mm_packus_epi32(fours, with_high ? v128_fold_fours(high) : fours);
    const v128 folded =
        simde_mm_madd_epi16(packed, v128_load_aligned((const char *)indexed_constants()->by_10000 +
                                                      opaque(16 * negative)));
    int64_t pair; /* 32-bit x86 has no instruction for this. */
    memcpy(&pair, &folded, sizeof pair);
    eights[0] = (int32_t)(pair >> 32);
    eights[1] = (int32_t)pair;
    eights[2] = simde_mm_extract_epi32(folded, 3);
}

#endif
