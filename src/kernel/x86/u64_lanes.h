/* word_primitives.h on SSE4.1 and AVX2: one row in each 64-bit lane. */
#ifndef PGINT_KERNEL_X86_U64_LANES_H
#define PGINT_KERNEL_X86_U64_LANES_H

#include "vectors.h"

#include "../generic/vector_lanes.h"

/* If a loop asks for both halves, the compiler does the loads only once. */
ALWAYS_INLINE words words_gather(const char *base, const uint32_t *offsets, ptrdiff_t from,
                                 size_t half) {
    vec rows[2];
    UNROLLED
    for (size_t i = 0; i < 2; i++)
        rows[i] = load_pair(address_from(base, (ptrdiff_t)offsets[i] + from),
                            address_from(base, (ptrdiff_t)offsets[i + WORD_ROWS - 2] + from));
    return (words)vec_zip64(rows[0], rows[1], half);
}

ALWAYS_INLINE words words_load32(const uint32_t *from) {
    return (words)VEC(cvtepu32_epi64)(WORD_ROWS == 4 ? v128_load(from)
                                                     : simde_mm_loadl_epi64((const void *)from));
}

ALWAYS_INLINE void words_store32(void *to, words w) {
    vec low = VEC(shuffle_epi32)((vec)w, 2 << 2 | 0);
#if VEC_BITS == 256
    low = simde_mm256_permute4x64_epi64(low, 2 << 2 | 0);
#endif
    memcpy(to, &low, sizeof low / 2);
}

ALWAYS_INLINE void words_store_pairs(void *to, words first, words second) {
    vec_store_half(to, 0, vec_zip64((vec)first, (vec)second, 0));
    vec_store_half(to, 1, vec_zip64((vec)first, (vec)second, 1));
}

ALWAYS_INLINE uint64_t words_bits(words mask) {
    return (unsigned)VEC(movemask_pd)((reals)mask);
}

ALWAYS_INLINE words words_times(words w, uint32_t factor) {
    return (words)VEC(mul_epu32)((vec)w, vec_each64(factor));
}

ALWAYS_INLINE words words_fold_hex(words first, words second) {
    const vec weights = VEC(set1_epi16)(1 << 8 | 16);
    const vec bytes = VEC(packus_epi16)(VEC(maddubs_epi16)((vec)first, weights),
                                        VEC(maddubs_epi16)((vec)second, weights));
    return (words)VEC(shuffle_epi32)(bytes, 3 << 6 | 1 << 4 | 2 << 2 | 0);
}

ALWAYS_INLINE words words_from_big_endian(words w) {
    const vec order = vec_zip64(vec_each64(UINT64_C(0x0001020304050607)),
                                vec_each64(UINT64_C(0x08090A0B0C0D0E0F)), 0);
    return (words)VEC(shuffle_epi8)((vec)w, order);
}

ALWAYS_INLINE words bytes_spread(words w) {
    const vec lowest = vec_zip64(vec_each64(0), vec_each64(EACH_BYTE(8)), 0);
    return (words)VEC(shuffle_epi8)((vec)w, lowest);
}

ALWAYS_INLINE words bytes_sum(words w) {
    return (words)VEC(sad_epu8)((vec)w, vec_each64(0));
}

#endif
