/*
 * The primitives on NEON. They are written in its own idiom, since translated SSE is up to five
 * times longer. Through SIMDe they also run on x86, for tests.
 */
#ifndef PGINT_KERNEL_ARM_VECTORS_H
#define PGINT_KERNEL_ARM_VECTORS_H

#include "v128.h"

#define VEC_BITS 128
typedef simde_uint8x16_t vec, needle;

#include "../primitives.h"

#define AS_32(v)     simde_vreinterpretq_u32_u8(v)
#define AS_64(v)     simde_vreinterpretq_u64_u8(v)
#define SIGNED_8(v)  simde_vreinterpretq_s8_u8(v)
#define SIGNED_32(v) simde_vreinterpretq_s32_u8(v)

/* ---- Many values ---- */

BINARY_PRIMITIVE(vec, vec_and, simde_vandq_u8(a, b))
BINARY_PRIMITIVE(vec, vec_and_not, simde_vbicq_u8(a, b))
BINARY_PRIMITIVE(vec, vec_or, simde_vorrq_u8(a, b))
BINARY_PRIMITIVE(vec, vec_xor, simde_veorq_u8(a, b))
BINARY_PRIMITIVE(vec, vec_eq8, simde_vceqq_u8(a, b))
BINARY_PRIMITIVE(vec, vec_gt8, simde_vcgtq_s8(SIGNED_8(a), SIGNED_8(b)))
BINARY_PRIMITIVE(vec, vec_eq32, FROM(u32, simde_vceqq_u32(AS_32(a), AS_32(b))))
BINARY_PRIMITIVE(vec, vec_gt32, FROM(u32, simde_vcgtq_s32(SIGNED_32(a), SIGNED_32(b))))
BINARY_PRIMITIVE(vec, vec_by_low_nibble, simde_vqtbl1q_u8(a, vec_and(b, simde_vdupq_n_u8(15))))
BINARY_PRIMITIVE(vec, vec_by_high_nibble, simde_vqtbl1q_u8(a, simde_vshrq_n_u8(b, 4)))
BINARY_PRIMITIVE(vec, vec_max8, simde_vmaxq_u8(a, b))
BINARY_PRIMITIVE(vec, vec_excess8, simde_vqsubq_u8(a, b))
BINARY_PRIMITIVE(vec, vec_add32, FROM(u32, simde_vaddq_u32(AS_32(a), AS_32(b))))
BINARY_PRIMITIVE(vec, vec_add64, FROM(u64, simde_vaddq_u64(AS_64(a), AS_64(b))))
BINARY_PRIMITIVE(vec, vec_times_sign, FROM(u32, simde_vmulq_u32(AS_32(a), AS_32(b))))
BINARY_PRIMITIVE(vec, vec_fold, FROM(u32, fold_eights(a, b)))
BINARY_PRIMITIVE(vec, vec_narrow_flags, FROM(u32, simde_vpmaxq_u32(AS_32(a), AS_32(b))))

ALWAYS_INLINE vec vec_each32(int32_t lane) {
    return FROM(s32, simde_vdupq_n_s32(lane));
}

ALWAYS_INLINE vec vec_each64(uint64_t word) {
    return FROM(u64, simde_vdupq_n_u64(word));
}

ALWAYS_INLINE vec vec_mul32(vec v, int32_t factor) {
    return FROM(u32, simde_vmulq_n_u32(AS_32(v), (uint32_t)factor));
}

ALWAYS_INLINE vec vec_mul16(vec v, uint16_t factor) {
    return vec_mul32(v, factor);
}

ALWAYS_INLINE vec vec_times_65536(vec v) {
    return FROM(u64, simde_vshlq_n_u64(AS_64(v), 16));
}

ALWAYS_INLINE vec vec_spread_in_lanes(vec lengths) {
    return vec_mul32(lengths, 0x01010101);
}

ALWAYS_INLINE vec vec_load(const void *from) {
    return simde_vld1q_u8(from);
}

ALWAYS_INLINE void vec_store(void *to, vec v) {
    simde_vst1q_u8(to, v);
}

ALWAYS_INLINE vec vec_each_part(const uint8_t *from) {
    return vec_load(from);
}

ALWAYS_INLINE vec vec_load_parts(const int32_t *from, size_t step) {
    (void)step;
    return vec_load(from);
}

ALWAYS_INLINE vec vec_zip32(vec a, vec b, size_t half) {
    return FROM(u32,
                half ? simde_vzip2q_u32(AS_32(a), AS_32(b)) : simde_vzip1q_u32(AS_32(a), AS_32(b)));
}

ALWAYS_INLINE vec vec_zip64(vec a, vec b, size_t half) {
    return FROM(u64,
                half ? simde_vzip2q_u64(AS_64(a), AS_64(b)) : simde_vzip1q_u64(AS_64(a), AS_64(b)));
}

ALWAYS_INLINE unsigned vec_bits32(vec v) {
    static const uint32_t weights[LANES] = {1, 2, 4, 8};
    return simde_vaddvq_u32(simde_vandq_u32(AS_32(v), simde_vld1q_u32(weights)));
}

ALWAYS_INLINE vec vec_load_words(const char *base, const uint32_t *ends, size_t half, size_t word) {
    const ptrdiff_t back = word == 2 ? 32 : 16;
    const simde_uint64x2_t even = AS_64(vec_load(base + ends[2 * half] - back));
    const simde_uint64x2_t odd = AS_64(vec_load(base + ends[2 * half + 1] - back));
    return FROM(u64, word % 2 ? simde_vzip1q_u64(even, odd) : simde_vzip2q_u64(even, odd));
}

ALWAYS_INLINE vec vec_load_quads(const char *base, const uint32_t *ends, size_t words) {
    return FROM(u32, simde_vuzp2q_u32(AS_32(vec_load_words(base, ends, 0, words)),
                                      AS_32(vec_load_words(base, ends, 1, words))));
}

ALWAYS_INLINE vec vec_spread_lengths(vec lengths, size_t half) {
    return simde_vqtbl1q_u8(lengths, simde_vcombine_u8(simde_vdup_n_u8((uint8_t)(8 * half)),
                                                       simde_vdup_n_u8((uint8_t)(8 * half + 4))));
}

ALWAYS_INLINE vec vec_fold_fours(vec digits) {
    const simde_uint16x8_t twos =
        simde_vshrq_n_u16(simde_vmulq_n_u16(AS_16(digits), 10 << 8 | 1), 8);
    return FROM(u32, simde_vshrq_n_u32(
                         simde_vmulq_n_u32(simde_vreinterpretq_u32_u16(twos), 100 << 16 | 1), 16));
}

ALWAYS_INLINE simde_int32x2_t half_of(vec v, size_t half) {
    return half ? simde_vget_high_s32(SIGNED_32(v)) : simde_vget_low_s32(SIGNED_32(v));
}

ALWAYS_INLINE vec vec_widen(vec v, size_t half) {
    return FROM(s64, simde_vmovl_s32(half_of(v, half)));
}

ALWAYS_INLINE vec vec_mul_wide(vec v, size_t half, int32_t factor) {
    return FROM(s64, simde_vmull_n_s32(half_of(v, half), factor));
}

ALWAYS_INLINE void vec_store_half(char *group, size_t half, vec v) {
    vec_store(group + 16 * half, v);
}

ALWAYS_INLINE void vec_store_narrowed(void *to, vec v) {
    simde_vst1_u16(to, simde_vmovn_u32(AS_32(v)));
}

/* ---- Stripes of 64 bytes ---- */

/* Each byte of `parts` is all ones or zero. Mask it to one bit, and gather with pairwise adds. */
ALWAYS_INLINE uint64_t stripe_bits(const vec *parts) {
    const vec bit = vec_each64(UINT64_C(0x8040201008040201));
    const vec fours =
        simde_vpaddq_u8(simde_vpaddq_u8(vec_and(parts[0], bit), vec_and(parts[1], bit)),
                        simde_vpaddq_u8(vec_and(parts[2], bit), vec_and(parts[3], bit)));
    return simde_vgetq_lane_u64(AS_64(simde_vpaddq_u8(fours, fours)), 0);
}

ALWAYS_INLINE uint64_t vec_any_top_bit(vec v) {
    return simde_vmaxvq_u8(v) & 0x80;
}

#endif
