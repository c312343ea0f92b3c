/* The primitives on SSE4.1 or, if VEC_BITS is 256, on AVX2. */
#ifndef PGINT_KERNEL_X86_VECTORS_H
#define PGINT_KERNEL_X86_VECTORS_H

#if VEC_BITS == 256
#include <simde/x86/avx2.h>
typedef simde__m256i vec;
#define VEC(op)       simde_mm256_##op
#define VEC_WHOLE(op) simde_mm256_##op##_si256
#else
#include <simde/x86/sse4.1.h>
typedef simde__m128i vec;
#define VEC(op)       simde_mm_##op
#define VEC_WHOLE(op) simde_mm_##op##_si128
#endif

typedef vec needle;

#include "../primitives.h"
#include "v128.h"

BINARY_PRIMITIVE(vec, vec_and, VEC_WHOLE (and)(a, b))
BINARY_PRIMITIVE(vec, vec_and_not, VEC_WHOLE(andnot)(b, a))
BINARY_PRIMITIVE(vec, vec_or, VEC_WHOLE(or)(a, b))
BINARY_PRIMITIVE(vec, vec_xor, VEC_WHOLE (xor)(a, b))
BINARY_PRIMITIVE(vec, vec_eq8, VEC(cmpeq_epi8)(a, b))
BINARY_PRIMITIVE(vec, vec_gt8, VEC(cmpgt_epi8)(a, b))
BINARY_PRIMITIVE(vec, vec_eq32, VEC(cmpeq_epi32)(a, b))
BINARY_PRIMITIVE(vec, vec_gt32, VEC(cmpgt_epi32)(a, b))
BINARY_PRIMITIVE(vec, vec_by_low_nibble, VEC(shuffle_epi8)(a, b))
BINARY_PRIMITIVE(vec, vec_by_high_nibble,
                 VEC(shuffle_epi8)(a, vec_and(VEC(srli_epi16)(b, 4), VEC(set1_epi8)(15))))
BINARY_PRIMITIVE(vec, vec_max8, VEC(max_epu8)(a, b))
BINARY_PRIMITIVE(vec, vec_excess8, VEC(subs_epu8)(a, b))
BINARY_PRIMITIVE(vec, vec_add32, VEC(add_epi32)(a, b))
BINARY_PRIMITIVE(vec, vec_add64, VEC(add_epi64)(a, b))
BINARY_PRIMITIVE(vec, vec_times_sign, VEC(sign_epi32)(a, b))

ALWAYS_INLINE vec vec_each32(int32_t lane) {
    return VEC(set1_epi32)(lane);
}

ALWAYS_INLINE vec vec_load(const void *from) {
    return VEC_WHOLE(loadu)(from);
}

/* Loads 16 bytes from each pointer, or on SSE only from the first. */
ALWAYS_INLINE vec load_pair(const void *first, const void *second) {
#if VEC_BITS == 256
    return simde_mm256_inserti128_si256(simde_mm256_castsi128_si256(v128_load(first)),
                                        v128_load(second), 1);
#else
    (void)second;
    return v128_load(first);
#endif
}

ALWAYS_INLINE void vec_store(void *to, vec v) {
    VEC_WHOLE(storeu)(to, v);
}

ALWAYS_INLINE vec vec_each_part(const uint8_t *from) {
    return load_pair(from, from);
}

ALWAYS_INLINE vec vec_load_parts(const int32_t *from, size_t step) {
    return load_pair(from, from + (VEC_BITS == 256 ? step : 0));
}

ALWAYS_INLINE vec vec_zip32(vec a, vec b, size_t half) {
    return half ? VEC(unpackhi_epi32)(a, b) : VEC(unpacklo_epi32)(a, b);
}

ALWAYS_INLINE vec vec_zip64(vec a, vec b, size_t half) {
    return half ? VEC(unpackhi_epi64)(a, b) : VEC(unpacklo_epi64)(a, b);
}

ALWAYS_INLINE vec vec_each64(uint64_t word) {
    return VEC(set1_epi64x)((int64_t)word);
}

ALWAYS_INLINE vec vec_mul32(vec v, int32_t factor) {
    return VEC(mullo_epi32)(v, vec_each32(factor));
}

ALWAYS_INLINE vec vec_mul16(vec v, uint16_t factor) {
    return VEC(madd_epi16)(v, vec_each32(factor));
}

ALWAYS_INLINE vec vec_times_65536(vec v) {
    return VEC(slli_epi64)(v, 16);
}

ALWAYS_INLINE unsigned vec_bits32(vec v) {
#if VEC_BITS == 256
    return (unsigned)simde_mm256_movemask_ps(simde_mm256_castsi256_ps(v));
#else
    return (unsigned)simde_mm_movemask_ps(simde_mm_castsi128_ps(v));
#endif
}

/*
 * AVX2 packs within each 16 bytes. So half 0 of a group is rows 0, 1, 4 and 5, half 1 is rows 2, 3,
 * 6 and 7, and packing the halves leaves all eight in order. On SSE they are rows 0, 1 and 2, 3.
 */

/*
 * Loads 16 bytes from `back` bytes before a row's end and, on AVX2, the same for the row four
 * later. Gathering by broadcast and blend measured no faster.
 */
ALWAYS_INLINE vec vec_load_tails(const char *base, const uint32_t *end, ptrdiff_t back) {
    return load_pair(base + end[0] - back, base + end[LANES - 4] - back);
}

ALWAYS_INLINE vec vec_load_words(const char *base, const uint32_t *ends, size_t half, size_t word) {
    const vec even = vec_load_tails(base, ends + 2 * half, 16);
    const vec odd = vec_load_tails(base, ends + 2 * half + 1, 16);
    return word ? VEC(unpacklo_epi64)(even, odd) : VEC(unpackhi_epi64)(even, odd);
}

ALWAYS_INLINE vec vec_load_quads(const char *base, const uint32_t *ends, size_t words) {
    vec pairs[2];
    UNROLLED
    for (size_t half = 0; half < 2; half++) {
        const vec even = vec_load_tails(base, ends + 2 * half, words == 2 ? 32 : 16);
        const vec odd = vec_load_tails(base, ends + 2 * half + 1, words == 2 ? 32 : 16);
        pairs[half] = words == 1 ? VEC(unpacklo_epi32)(even, odd) : VEC(unpackhi_epi32)(even, odd);
    }
    return VEC(unpackhi_epi64)(pairs[0], pairs[1]);
}

ALWAYS_INLINE vec vec_spread_lengths(vec lengths, size_t half) {
    const vec even = vec_each64(EACH_BYTE(8 * half)), odd = vec_each64(EACH_BYTE(8 * half + 4));
    return VEC(shuffle_epi8)(lengths, VEC(unpacklo_epi64)(even, odd));
}

ALWAYS_INLINE vec vec_spread_in_lanes(vec lengths) {
    const vec low = vec_each64(UINT64_C(0x0404040400000000)),
              high = vec_each64(UINT64_C(0x0C0C0C0C08080808));
    return VEC(shuffle_epi8)(lengths, VEC(unpacklo_epi64)(low, high));
}

ALWAYS_INLINE vec vec_narrow_flags(vec a, vec b) {
    return VEC(packs_epi32)(a, b);
}

ALWAYS_INLINE vec vec_fold_fours(vec digits) {
    const vec twos = VEC(maddubs_epi16)(digits, VEC(set1_epi16)(1 << 8 | 10));
    return VEC(madd_epi16)(twos, vec_each32(1 << 16 | 100));
}

ALWAYS_INLINE vec vec_fold(vec a, vec b) {
    const vec fours = VEC(packus_epi32)(vec_fold_fours(a), vec_fold_fours(b));
    return VEC(madd_epi16)(fours, vec_each32(1 << 16 | 10000));
}

ALWAYS_INLINE vec vec_widen(vec v, size_t half) {
    const vec signs = VEC(srai_epi32)(v, 31);
    return vec_zip32(v, signs, half);
}

ALWAYS_INLINE vec vec_mul_wide(vec v, size_t half, int32_t factor) {
    return VEC(mul_epi32)(vec_zip32(v, v, half), vec_each32((int32_t)opaque((uint32_t)factor)));
}

ALWAYS_INLINE void vec_store_half(char *group, size_t half, vec v) {
#if VEC_BITS == 256
    simde_mm_storeu_si128((void *)(group + 16 * half), simde_mm256_castsi256_si128(v));
    simde_mm_storeu_si128((void *)(group + 16 * half + 32), simde_mm256_extracti128_si256(v, 1));
#else
    vec_store(group + 16 * half, v);
#endif
}

ALWAYS_INLINE void vec_store_narrowed(void *to, vec v) {
#if VEC_BITS == 256
    simde_mm_storeu_si128(to, simde_mm_packs_epi32(simde_mm256_castsi256_si128(v),
                                                   simde_mm256_extracti128_si256(v, 1)));
#else
    simde_mm_storeu_si64(to, simde_mm_packs_epi32(v, v));
#endif
}

/* ---- Stripes of 64 bytes ---- */

ALWAYS_INLINE uint64_t stripe_bits(const vec *parts) {
    uint64_t bits = 0;
    UNROLLED
    for (size_t i = 0; i < 64 / sizeof(vec); i++)
        bits |= (uint64_t)(uint32_t)VEC(movemask_epi8)(parts[i]) << i * sizeof(vec);
    return bits;
}

ALWAYS_INLINE uint64_t vec_any_top_bit(vec v) {
    return (uint32_t)VEC(movemask_epi8)(v);
}

#endif
