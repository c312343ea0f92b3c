/* The primitives for one value, which every x86 kernel shares. */
#ifndef PGINT_KERNEL_X86_V128_H
#define PGINT_KERNEL_X86_V128_H

#include <simde/x86/sse4.1.h>

#if defined(SIMDE_VERSION) && defined(SIMDE_NO_NATIVE)
#error "With SIMDE_NO_NATIVE this kernel would be slower than the scalar one. Leave that out."
#endif

typedef simde__m128i v128, v128_ends;

#include "../value_primitives.h"

ALWAYS_INLINE size_t trailing_zeros(uint64_t word) {
#if defined(__BMI__) && defined(__x86_64__)
    return (size_t)__builtin_ia32_tzcnt_u64(word);
#else
    return lowest_bit(word | UINT64_C(1) << 63) + opaque(!word);
#endif
}

ALWAYS_INLINE v128 v128_load(const void *from) {
    return simde_mm_loadu_si128((const v128 *)from);
}

/* Before AVX, only an aligned load can be part of the instruction that uses it. */
ALWAYS_INLINE v128 v128_constant(const void *aligned) {
    return simde_mm_load_si128((const v128 *)aligned);
}

ALWAYS_INLINE v128 v128_shuffle(v128 text, const uint8_t *order) {
    return simde_mm_shuffle_epi8(text, v128_load(order));
}

ALWAYS_INLINE v128 v128_digit_values(v128 text) {
    return simde_mm_sub_epi8(text, v128_constant(pgint_constants.ascii_zero));
}

ALWAYS_INLINE v128 v128_and(v128 a, v128 b) {
    return simde_mm_and_si128(a, b);
}

ALWAYS_INLINE v128 v128_max(v128 a, v128 b) {
    return simde_mm_max_epu8(a, b);
}

ALWAYS_INLINE v128_ends ends_of_8(uint64_t first, uint64_t last) {
    return simde_mm_set_epi64x((int64_t)last, (int64_t)first);
}

ALWAYS_INLINE v128_ends with_ends_of_4(v128_ends ends, uint32_t first, uint32_t last) {
    return simde_mm_insert_epi32(simde_mm_insert_epi32(ends, (int32_t)first, 0), (int32_t)last, 3);
}

ALWAYS_INLINE v128 with_ends_of_2_and_1(v128_ends ends, uint16_t first, uint8_t last) {
    return simde_mm_insert_epi8(simde_mm_insert_epi16(ends, (int16_t)first, 0), (int8_t)last, 15);
}

/* A bit for each byte above 9: adding 118 carries exactly those into their top bit. */
ALWAYS_INLINE unsigned non_digit_bits(v128 values) {
    return (unsigned)simde_mm_movemask_epi8(
        simde_mm_adds_epu8(values, v128_constant(pgint_constants.ten_to_top_bit)));
}

ALWAYS_INLINE bool v128_all_digits(v128 values) {
    return !non_digit_bits(values);
}

ALWAYS_INLINE size_t v128_first_non_digit(v128 values) {
    return lowest_bit(non_digit_bits(values) | 1U << 16);
}

ALWAYS_INLINE size_t v128_first_point(v128 values) {
    const v128 points = simde_mm_cmpeq_epi8(values, v128_constant(pgint_constants.point));
    return lowest_bit((unsigned)simde_mm_movemask_epi8(points) | 1U << 16);
}

ALWAYS_INLINE v128 fold_fours(v128 digits) {
    const v128 twos = simde_mm_maddubs_epi16(digits, v128_constant(pgint_constants.by_10));
    return simde_mm_madd_epi16(twos, v128_constant(pgint_constants.by_100));
}

ALWAYS_INLINE int64_t first_half(v128 v) {
    int64_t half; /* 32-bit x86 has no move from a vector to a 64-bit register. */
    memcpy(&half, &v, sizeof half);
    return half;
}

ALWAYS_INLINE int64_t v128_fold(v128 digits, size_t negative, bool may_be_negative) {
    /*
     * Only the first 8 bytes of the weights matter. Starting in the middle of by_10000[0] makes
     * the step to the negative weights 8 bytes, by which x86 can scale an index; by 16 it
     * cannot.
     */
    const char *weights = (const char *)INDEXED_CONSTANTS->by_10000 + 8 + 8 * negative;
    const v128 fours = fold_fours(digits);
    const v128 eights =
        simde_mm_madd_epi16(simde_mm_packus_epi32(fours, fours), v128_load(weights));
    v128 last = simde_mm_srli_epi64(eights, 32);
    if (may_be_negative) /* Multiplying by 1 sign-extends it to 64 bits. */
        last = simde_mm_mul_epi32(last, v128_constant(pgint_constants.by_1));
    const v128 first = simde_mm_mul_epi32(eights, v128_constant(pgint_constants.by_100000000));
    return first_half(simde_mm_add_epi64(first, last));
}

ALWAYS_INLINE void v128_fold_eights(v128 high, v128 low, size_t negative, int32_t eights[3]) {
    const v128 folded =
        simde_mm_madd_epi16(simde_mm_packus_epi32(fold_fours(low), fold_fours(high)),
                            v128_constant(INDEXED_CONSTANTS->by_10000[negative]));
    eights[0] = (int32_t)(first_half(folded) >> 32);
    eights[1] = (int32_t)first_half(folded);
    eights[2] = simde_mm_extract_epi32(folded, 3);
}

#endif
