/*
 * The AVX-512 kernel, emulated on AVX2 by SIMDe. Plain loops replace the intrinsics that SIMDe
 * lacks.
 */
/* Otherwise the whole emulation is inlined into every specialised copy of the kernel's loops. */
#define SIMDE_NO_INLINE
#include <simde/x86/avx512.h>
#include <string.h>

#define ZMM(op) simde_mm512_##op
#define YMM(op) simde_mm256_##op
#define XMM(op) simde_mm_##op
typedef simde__m512i vec;

typedef union {
    vec whole;
    simde__m256i half;
    simde__m128i quarter;
    uint8_t u8[64];
    uint16_t u16[32];
    uint32_t u32[16];
    int32_t i32[16];
    uint64_t u64[8];
} lanes;

#define LANE(v, kind, i) ((lanes){.whole = (v)}.kind[i])

/* Converts `count` lanes, from the `in` part of a vector to the `out` part of another. */
#define DEFINE_CONVERSION(name, in, from, out, to, count)                 \
    static __typeof__((lanes){0}.out) name(__typeof__((lanes){0}.in) v) { \
        const lanes source = {.in = v};                                   \
        lanes result;                                                     \
        for (size_t i = 0; i < (count); i++)                              \
            result.to[i] = (__typeof__(*result.to))source.from[i];        \
        return result.out;                                                \
    }

DEFINE_CONVERSION(widen_u8_to_16, half, u8, whole, u16, 32)
DEFINE_CONVERSION(widen_u16_to_32, half, u16, whole, u32, 16)
DEFINE_CONVERSION(widen_u16_to_64, quarter, u16, whole, u64, 8)
DEFINE_CONVERSION(widen_u32_to_64, half, u32, whole, u64, 8)
DEFINE_CONVERSION(widen_i32_to_64, half, i32, whole, u64, 8)
DEFINE_CONVERSION(narrow_32_to_16, whole, u32, half, u16, 16)

static vec compress_bytes(vec rest, uint64_t mask, vec v) {
    lanes result = {rest};
    for (size_t i = 0, count = 0; i < 64; i++)
        if (mask >> i & 1)
            result.u8[count++] = LANE(v, u8, i);
    return result.whole;
}

static simde__m128i load_some_bytes(uint16_t mask, const void *from) {
    lanes result = {0};
    for (size_t i = 0; i < 16; i++)
        if (mask >> i & 1)
            result.u8[i] = ((const uint8_t *)from)[i];
    return result.quarter;
}

/* Later versions of SIMDe have some of these, as macros. */
#undef simde_mm_maskz_sub_epi8
#undef simde_mm512_cmpgt_epu32_mask
#undef simde_mm512_mask_cmpneq_epi8_mask
#undef simde_mm512_mask_testn_epi32_mask
#undef simde_mm512_mask_testn_epi64_mask

#define simde_mm512_cvtepu8_epi16      widen_u8_to_16
#define simde_mm512_cvtepu16_epi32     widen_u16_to_32
#define simde_mm512_cvtepu16_epi64     widen_u16_to_64
#define simde_mm512_cvtepu32_epi64     widen_u32_to_64
#define simde_mm512_cvtepi32_epi64     widen_i32_to_64
#define simde_mm512_cvtepi32_epi16     narrow_32_to_16
#define simde_mm512_mask_compress_epi8 compress_bytes
#define simde_mm_maskz_loadu_epi8      load_some_bytes

#define simde_mm_maskz_sub_epi8(k, a, b)           load_some_bytes(k, &(simde__m128i[]){XMM(sub_epi8)(a, b)})
#define simde_mm512_cmpgt_epu32_mask(a, b)         (uint16_t) ~ZMM(cmple_epu32_mask)(a, b)
#define simde_mm512_mask_cmpneq_epi8_mask(k, a, b) ((k) & ~ZMM(cmpeq_epi8_mask)(a, b))
#define simde_mm512_mask_testn_epi32_mask(k, a, b) (uint16_t)((k) & ~ZMM(test_epi32_mask)(a, b))
#define simde_mm512_mask_testn_epi64_mask(k, a, b) (uint8_t)((k) & ~ZMM(test_epi64_mask)(a, b))

#define AVX512_NAME avx512_emulated
#include "kernel/x86/avx512.c" // NOLINT(bugprone-suspicious-include)
