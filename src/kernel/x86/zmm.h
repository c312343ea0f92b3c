/* The primitives on AVX-512. A mask is a plain integer, with a bit for each lane. */
#ifndef PGINT_KERNEL_X86_ZMM_H
#define PGINT_KERNEL_X86_ZMM_H

/* SIMDe lacks many of these instructions. Tests define the names below, to fill its gaps. */
#ifndef ZMM
#include <immintrin.h>
#define ZMM(op) _mm512_##op
#define YMM(op) _mm256_##op
typedef __m512i vec;
#endif

#define VEC_BITS 512
typedef vec needle;

#include "../primitives.h"
#include "v128.h"

ALWAYS_INLINE vec vec_load(const void *from) {
    return ZMM(loadu_si512)(from);
}

ALWAYS_INLINE void vec_store(void *to, vec v) {
    ZMM(storeu_si512)(to, v);
}

ALWAYS_INLINE vec vec_each32(uint32_t lane) {
    return ZMM(set1_epi32)((int32_t)lane);
}

ALWAYS_INLINE vec vec_each64(uint64_t lane) {
    return ZMM(set1_epi64)((int64_t)lane);
}

ALWAYS_INLINE vec vec_each_part(const uint8_t *from) {
    return ZMM(broadcast_i32x4)(v128_load(from));
}

ALWAYS_INLINE vec vec_load_parts(const int32_t *from, size_t step) {
    const vec first = ZMM(broadcast_i32x4)(v128_load(from));
    const vec two = ZMM(mask_broadcast_i32x4)(first, 0x00F0, v128_load(from + step));
    const vec three = ZMM(mask_broadcast_i32x4)(two, 0x0F00, v128_load(from + 2 * step));
    return ZMM(mask_broadcast_i32x4)(three, 0xF000, v128_load(from + 3 * step));
}

ALWAYS_INLINE vec vec_zip32(vec a, vec b, size_t half) {
    return half ? ZMM(unpackhi_epi32)(a, b) : ZMM(unpacklo_epi32)(a, b);
}

ALWAYS_INLINE vec vec_zip64(vec a, vec b, size_t half) {
    return half ? ZMM(unpackhi_epi64)(a, b) : ZMM(unpacklo_epi64)(a, b);
}

/* ---- Stripes of 64 bytes ---- */

ALWAYS_INLINE needle needle_of(char byte) {
    return ZMM(set1_epi8)(byte);
}

ALWAYS_INLINE uint64_t stripe_find(const char *stripe, needle wanted) {
    return ZMM(cmpeq_epi8_mask)(vec_load(stripe), wanted);
}

ALWAYS_INLINE uint64_t stripe_find_at_least(const char *stripe, uint8_t min) {
    return min == 0x80 ? ZMM(movepi8_mask)(vec_load(stripe))
                       : ZMM(cmpge_epu8_mask)(vec_load(stripe), needle_of((char)min));
}

ALWAYS_INLINE uint64_t stripe_find_by_nibbles(const char *stripe, vec by_low, vec by_high) {
    const vec text = vec_load(stripe);
    const vec high = ZMM(and_si512)(ZMM(srli_epi16)(text, 4), needle_of(15));
    return ZMM(test_epi8_mask)(ZMM(shuffle_epi8)(by_low, text), ZMM(shuffle_epi8)(by_high, high));
}

ALWAYS_INLINE uint64_t stripe_any_rare(const char *stripe, needle a, needle b) {
    const vec text = vec_load(stripe);
    const uint64_t ascii = ZMM(cmpgt_epi8_mask)(text, needle_of(0));
    return ~ZMM(mask_cmpneq_epi8_mask)(ZMM(mask_cmpneq_epi8_mask)(ascii, text, a), text, b);
}

#endif
