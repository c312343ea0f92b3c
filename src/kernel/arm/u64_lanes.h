/* word_primitives.h on NEON: one row in each of two 64-bit lanes. */
#ifndef PGINT_KERNEL_ARM_U64_LANES_H
#define PGINT_KERNEL_ARM_U64_LANES_H

#include "vectors.h"

#include "../generic/vector_lanes.h"

/* If a loop asks for both halves, the compiler does the loads only once. */
ALWAYS_INLINE words words_gather(const char *base, const uint32_t *offsets, ptrdiff_t from,
                                 size_t half) {
    return (words)vec_zip64(vec_load(address_from(base, (ptrdiff_t)offsets[0] + from)),
                            vec_load(address_from(base, (ptrdiff_t)offsets[1] + from)), half);
}

ALWAYS_INLINE words words_load32(const uint32_t *from) {
    return (words)simde_vmovl_u32(simde_vld1_u32(from));
}

ALWAYS_INLINE void words_store32(void *to, words w) {
    simde_vst1_u32(to, simde_vmovn_u64((simde_uint64x2_t)w));
}

ALWAYS_INLINE void words_store_pairs(void *to, words first, words second) {
    vec_store_half(to, 0, vec_zip64((vec)first, (vec)second, 0));
    vec_store_half(to, 1, vec_zip64((vec)first, (vec)second, 1));
}

ALWAYS_INLINE uint64_t words_bits(words mask) {
    return simde_vaddvq_u64((simde_uint64x2_t)(mask & (words){1, 2}));
}

ALWAYS_INLINE words words_times(words w, uint32_t factor) {
    return (words)simde_vmull_n_u32(simde_vmovn_u64((simde_uint64x2_t)w), factor);
}

ALWAYS_INLINE words words_fold_hex(words first, words second) {
    const vec a = vec_zip64((vec)first, (vec)second, 0), b = vec_zip64((vec)first, (vec)second, 1);
    return (words)vec_or(simde_vshlq_n_u8(simde_vuzp1q_u8(a, b), 4), simde_vuzp2q_u8(a, b));
}

ALWAYS_INLINE words words_from_big_endian(words w) {
    return (words)simde_vrev64q_u8((vec)w);
}

ALWAYS_INLINE words bytes_spread(words w) {
    return (words)simde_vqtbl1q_u8((vec)w, (vec)(words){0, EACH_BYTE(8)});
}

ALWAYS_INLINE words bytes_sum(words w) {
    return (words)simde_vpaddlq_u32(simde_vpaddlq_u16(simde_vpaddlq_u8((vec)w)));
}

#endif
