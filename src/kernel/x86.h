/*
 * The vector primitives on SSE4.1 or, if VEC_BITS is 256, on AVX2. neon.h has the same set.
 * A `block` is 16 bytes and serves single values; a `vec` is the widest vector and serves many.
 */
#ifndef PGINT_KERNEL_X86_H
#define PGINT_KERNEL_X86_H

#include "tables.h"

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

/* ---- Blocks ---- */

typedef simde__m128i block;

#define block_and     simde_mm_and_si128
#define block_or      simde_mm_or_si128
#define block_max     simde_mm_max_epu8
#define block_shuffle simde_mm_shuffle_epi8

#define block_from_first(word)           simde_mm_cvtsi32_si128((int32_t)(word))
#define block_set_second(quarters, word) simde_mm_insert_epi32(quarters, (int32_t)(word), 1)
#define block_set_third(quarters, word)  simde_mm_insert_epi32(quarters, (int32_t)(word), 2)
#define block_set_fourth(quarters, word) simde_mm_insert_epi32(quarters, (int32_t)(word), 3)

ALWAYS_INLINE block block_load(const void *from) {
    return simde_mm_loadu_si128(from);
}

ALWAYS_INLINE block block_load_aligned(const void *from) {
    return simde_mm_load_si128(from);
}

/* Digits become 0 to 9, and every other byte something greater. */
ALWAYS_INLINE block block_digit_values(block text) {
    return simde_mm_xor_si128(text, block_load_aligned(pgint_tables.ascii_zero));
}

/* Saturating at 0. */
ALWAYS_INLINE block block_less_ascii_zero(block text) {
    return simde_mm_subs_epu8(text, block_load_aligned(pgint_tables.ascii_zero));
}

/* A set of a block's bytes. */
typedef uint32_t block_marks;
enum { FIRST_BYTE_MARK = 1 };

ALWAYS_INLINE block_marks block_marks_from(size_t first) {
    return UINT32_MAX << first;
}

ALWAYS_INLINE block_marks block_nuls(block text) {
    return (block_marks)simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(text, simde_mm_setzero_si128()));
}

/* Adding 118 carries exactly the bytes above 9 into the top bit. */
ALWAYS_INLINE block_marks block_above_nine(block values) {
    return (block_marks)simde_mm_movemask_epi8(
        simde_mm_adds_epu8(values, block_load_aligned(pgint_tables.ten_to_top_bit)));
}

/* The first marked byte of up to three consecutive blocks. If none, at least 16 * count - 1. */
ALWAYS_INLINE size_t block_first_mark(const block_marks *marks, size_t count) {
    const uint32_t two = marks[0] | (count > 1 ? marks[1] << 16 : 0);
    if (count > 2)
        return lowest_bit(two | (uint64_t)(marks[2] | 1U << 16) << 32);
    return (unsigned)__builtin_ctz(two | 1U << 31);
}

ALWAYS_INLINE block block_fold_fours(block digits) {
    const block twos = simde_mm_maddubs_epi16(digits, block_load_aligned(pgint_tables.by_10));
    return simde_mm_madd_epi16(twos, block_load_aligned(pgint_tables.by_100));
}

/* The signed value of each run of eight digits in high:low, the last first; the third if
 * `with_high`. */
ALWAYS_INLINE void block_fold(block high, block low, size_t negative, int32_t eights[3],
                              bool with_high) {
    const block fours = block_fold_fours(low);
    const block packed = simde_mm_packus_epi32(fours, with_high ? block_fold_fours(high) : fours);
    const block folded =
        simde_mm_madd_epi16(packed, block_load_aligned((const char *)indexed_tables()->by_10000 +
                                                       opaque(16 * negative)));
    const int64_t pair = simde_mm_cvtsi128_si64(folded);
    eights[0] = (int32_t)(pair >> 32);
    eights[1] = (int32_t)pair;
    eights[2] = simde_mm_extract_epi32(folded, 3);
}

/* ---- Vectors ---- */

enum { LANES = VEC_BITS / 32 };

#define vec_and        VEC_WHOLE(and)
#define vec_or         VEC_WHOLE(or)
#define vec_xor        VEC_WHOLE(xor)
#define vec_eq8        VEC(cmpeq_epi8)
#define vec_gt8        VEC(cmpgt_epi8) /* Signed. */
#define vec_max8       VEC(max_epu8)
#define vec_excess8    VEC(subs_epu8) /* a - b, or 0. */
#define vec_each32     VEC(set1_epi32)
#define vec_add32      VEC(add_epi32)
#define vec_sub32      VEC(sub_epi32)
#define vec_gt32       VEC(cmpgt_epi32) /* Signed. */
#define vec_eq32       VEC(cmpeq_epi32)
#define vec_add64      VEC(add_epi64)
#define vec_times_sign VEC(sign_epi32) /* a * b, for b of -1, 0 or 1. */

ALWAYS_INLINE vec vec_load(const void *from) {
    return VEC_WHOLE(loadu)(from);
}

ALWAYS_INLINE void vec_store(void *to, vec v) {
    VEC_WHOLE(storeu)(to, v);
}

ALWAYS_INLINE vec vec_each64(uint64_t word) {
    return VEC(set1_epi64x)((int64_t)word);
}

/* a & ~b. */
ALWAYS_INLINE vec vec_and_not(vec a, vec b) {
    return VEC_WHOLE(andnot)(b, a);
}

ALWAYS_INLINE vec vec_mul32(vec v, int32_t factor) {
    return VEC(mullo_epi32)(v, vec_each32(factor));
}

/* The same and cheaper, where both fit 16 bits. */
ALWAYS_INLINE vec vec_mul16(vec v, uint16_t factor) {
    return VEC(madd_epi16)(v, vec_each32(factor));
}

ALWAYS_INLINE vec vec_times_65536(vec v) {
    return VEC(slli_epi64)(v, 16);
}

/* The top bit of each 32-bit lane. */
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

/* The 16 bytes from `back` before *end, beside those of the row four on. */
ALWAYS_INLINE vec vec_load_tails(const char *base, const uint32_t *end, ptrdiff_t back) {
#if VEC_BITS == 256
    return simde_mm256_inserti128_si256(
        simde_mm256_castsi128_si256(block_load(base + end[0] - back)),
        block_load(base + end[4] - back), 1);
#else
    return block_load(base + end[0] - back);
#endif
}

/* Word number `word`, counted from the end, of each row of a half. */
ALWAYS_INLINE vec vec_load_words(const char *base, const uint32_t *ends, size_t half, size_t word) {
    const vec even = vec_load_tails(base, ends + 2 * half, 16);
    const vec odd = vec_load_tails(base, ends + 2 * half + 1, 16);
    return word ? VEC(unpacklo_epi64)(even, odd) : VEC(unpackhi_epi64)(even, odd);
}

/* The four bytes before the last `words` words of each row of a group. */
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

/* Each row's length in all eight of its bytes. */
ALWAYS_INLINE vec vec_spread_lengths(vec lengths, size_t half) {
    const vec even = vec_each64(EACH_BYTE(8 * half)), odd = vec_each64(EACH_BYTE(8 * half + 4));
    return VEC(shuffle_epi8)(lengths, VEC(unpacklo_epi64)(even, odd));
}

/* Each row's length in all four bytes of its lane. */
ALWAYS_INLINE vec vec_spread_in_lanes(vec lengths) {
    const vec low = vec_each64(UINT64_C(0x0404040400000000)),
              high = vec_each64(UINT64_C(0x0C0C0C0C08080808));
    return VEC(shuffle_epi8)(lengths, VEC(unpacklo_epi64)(low, high));
}

/* From two halves to a 32-bit lane a row, which is zero only where the row's word is. */
ALWAYS_INLINE vec vec_narrow_flags(vec a, vec b) {
    return VEC(packs_epi32)(a, b);
}

/* The value of each four digits. */
ALWAYS_INLINE vec vec_fold_fours(vec digits) {
    const vec twos = VEC(maddubs_epi16)(digits, VEC(set1_epi16)(1 << 8 | 10));
    return VEC(madd_epi16)(twos, vec_each32(1 << 16 | 100));
}

/* From two halves to a 32-bit lane a row: the value of the row's eight digits. */
ALWAYS_INLINE vec vec_fold(vec a, vec b) {
    const vec fours = VEC(packus_epi32)(vec_fold_fours(a), vec_fold_fours(b));
    return VEC(madd_epi16)(fours, vec_each32(1 << 16 | 10000));
}

/* From a 32-bit lane a row back to one half, sign-extended. */
ALWAYS_INLINE vec vec_widen(vec v, size_t half) {
    const vec signs = VEC(srai_epi32)(v, 31);
    return half ? VEC(unpackhi_epi32)(v, signs) : VEC(unpacklo_epi32)(v, signs);
}

/* The same, times `factor`. */
ALWAYS_INLINE vec vec_mul_wide(vec v, size_t half, int32_t factor) {
    return VEC(mul_epi32)(half ? VEC(unpackhi_epi32)(v, v) : VEC(unpacklo_epi32)(v, v),
                          vec_each32((int32_t)opaque((uint32_t)factor)));
}

/* Stores a half at its rows' places among the group's 64-bit values. */
ALWAYS_INLINE void vec_store_half(char *group, size_t half, vec v) {
#if VEC_BITS == 256
    simde_mm_storeu_si128((void *)(group + 16 * half), simde_mm256_castsi256_si128(v));
    simde_mm_storeu_si128((void *)(group + 16 * half + 32), simde_mm256_extracti128_si256(v, 1));
#else
    vec_store(group + 16 * half, v);
#endif
}

/* Stores each 32-bit lane as 16 bits. */
ALWAYS_INLINE void vec_store_narrowed(void *to, vec v) {
#if VEC_BITS == 256
    simde_mm_storeu_si128(to, simde_mm_packs_epi32(simde_mm256_castsi256_si128(v),
                                                   simde_mm256_extracti128_si256(v, 1)));
#else
    simde_mm_storeu_si64(to, simde_mm_packs_epi32(v, v));
#endif
}

/* ---- Lines of 64 bytes ---- */

/* The top bit of each byte of a line. */
ALWAYS_INLINE uint64_t line_bits(const vec *parts) {
    uint64_t bits = 0;
    UNROLLED
    for (size_t i = 0; i < 64 / sizeof(vec); i++)
        bits |= (uint64_t)(uint32_t)VEC(movemask_epi8)(parts[i]) << i * sizeof(vec);
    return bits;
}

/* Nonzero if so. */
ALWAYS_INLINE uint64_t vec_any_top_bit(vec v) {
    return (uint32_t)VEC(movemask_epi8)(v);
}

#endif
