/* The primitives for one value, on NEON. Through SIMDe they also run on x86, for tests. */
#ifndef PGINT_KERNEL_ARM_V128_H
#define PGINT_KERNEL_ARM_V128_H

#include <simde/arm/neon.h>

#if defined(__aarch64__) && defined(SIMDE_VERSION) && !defined(SIMDE_ARM_NEON_A64V8_NATIVE)
#error "Emulated, this kernel would be slower than the scalar one. Leave NEON switched on."
#endif

typedef simde_uint8x16_t v128;

/* In general registers, since a chain of loads into the lanes of a vector is slow. */
typedef struct {
    uint64_t first, last;
} v128_ends;

#include "../valgrind.h"
#include "../value_primitives.h"

#define AS_16(v)       simde_vreinterpretq_u16_u8(v)
#define FROM(lanes, v) simde_vreinterpretq_u8_##lanes(v)

/* rbit and clz already give 64 for 0. Written in C, gcc 12 would still test for 0. */
ALWAYS_INLINE size_t trailing_zeros(uint64_t word) {
#ifdef __aarch64__
    __asm__("rbit %0, %0\n\tclz %0, %0" : "+r"(word));
    return word;
#else
    return word ? lowest_bit(word) : 64;
#endif
}

ALWAYS_INLINE v128 v128_load(const void *from) {
    return simde_vld1q_u8((const uint8_t *)from);
}

ALWAYS_INLINE v128 v128_shuffle(v128 text, const uint8_t *order) {
    return simde_vqtbl1q_u8(text, v128_load(order));
}

ALWAYS_INLINE v128 v128_digit_values(v128 text) {
    return simde_veorq_u8(text, simde_vdupq_n_u8('0'));
}

ALWAYS_INLINE v128 v128_and(v128 a, v128 b) {
    return simde_vandq_u8(a, b);
}

ALWAYS_INLINE v128 v128_max(v128 a, v128 b) {
    return simde_vmaxq_u8(a, b);
}

ALWAYS_INLINE v128_ends ends_of_8(uint64_t first, uint64_t last) {
    return (v128_ends){first, last};
}

ALWAYS_INLINE v128_ends with_ends_of_4(v128_ends ends, uint32_t first, uint32_t last) {
    return ends_of_8(ends.first >> 32 << 32 | first, (uint32_t)ends.last | (uint64_t)last << 32);
}

ALWAYS_INLINE v128 with_ends_of_2_and_1(v128_ends ends, uint16_t first, uint8_t last) {
    return simde_vcombine_u8(simde_vcreate_u8(ends.first >> 16 << 16 | first),
                             simde_vcreate_u8(ends.last << 8 >> 8 | (uint64_t)last << 56));
}

/* NEON's stand-in for movemask: a narrowing shift leaves four bits for each byte of a mask. */
ALWAYS_INLINE uint64_t nibbles_of(v128 mask) {
    return simde_vget_lane_u64(simde_vreinterpret_u64_u8(simde_vshrn_n_u16(AS_16(mask), 4)), 0);
}

ALWAYS_INLINE size_t first_set_byte(v128 mask) {
    return trailing_zeros(nibbles_of(mask)) / 4;
}

ALWAYS_INLINE bool v128_all_digits(v128 values) {
    return !nibbles_of(simde_vcgtq_u8(values, simde_vdupq_n_u8(9)));
}

ALWAYS_INLINE size_t v128_first_non_digit(v128 values) {
    return first_set_byte(simde_vcgtq_u8(values, simde_vdupq_n_u8(9)));
}

ALWAYS_INLINE size_t v128_first_point(v128 values) {
    return first_set_byte(simde_vceqq_u8(values, simde_vdupq_n_u8('.' ^ '0')));
}

/*
 * A pair of digits "42" is the 16-bit lane 4 + 2 * 256. Times 10 * 256 + 1, its high byte is
 * 4 * 10 + 2, and one unzip gathers the high bytes of two vectors. The next step does the same
 * with pairs of pairs, by a multiply-add in wider lanes, because 9999 outgrows a byte.
 */
ALWAYS_INLINE simde_uint32x4_t fold_eights(v128 a, v128 b) {
    const v128 twos = simde_vuzp2q_u8(FROM(u16, simde_vmulq_n_u16(AS_16(a), 10 << 8 | 1)),
                                      FROM(u16, simde_vmulq_n_u16(AS_16(b), 10 << 8 | 1)));
    const simde_uint16x8_t fours =
        simde_vmlaq_n_u16(simde_vshrq_n_u16(AS_16(twos), 8),
                          simde_vandq_u16(AS_16(twos), simde_vdupq_n_u16(0xFF)), 100);
    const simde_uint32x4_t pairs = simde_vreinterpretq_u32_u16(fours);
    return simde_vmlaq_n_u32(simde_vshrq_n_u32(pairs, 16),
                             simde_vandq_u32(pairs, simde_vdupq_n_u32(0xFFFF)), 10000);
}

ALWAYS_INLINE void v128_fold_eights(v128 high, v128 low, size_t negative, int32_t eights[3]) {
    const simde_uint32x4_t folded = fold_eights(low, high);
    const uint64_t pair = simde_vgetq_lane_u64(simde_vreinterpretq_u64_u32(folded), 0);
    eights[0] = (int32_t)with_sign(pair >> 32, negative);
    eights[1] = (int32_t)with_sign(pair, negative);
    eights[2] = (int32_t)with_sign(simde_vgetq_lane_u32(folded, 3), negative);
}

ALWAYS_INLINE int64_t v128_fold(v128 digits, size_t negative, bool may_be_negative) {
    (void)may_be_negative;
    int32_t eights[3];
    v128_fold_eights(digits, digits, 0, eights);
    const uint64_t magnitude = (uint32_t)eights[1] * UINT64_C(100000000) + (uint32_t)eights[0];
    return (int64_t)with_sign(magnitude, negative);
}

/*
 * Valgrind would report the bytes loaded around a string as uninitialised. So v128_load_string
 * declines until v128_prepare_strings has found that valgrind is absent.
 */
static bool valgrind_is_absent;

/* Threads that race here all store the same value. */
ALWAYS_INLINE void v128_prepare_strings(void) {
    if (UNLIKELY(!__atomic_load_n(&valgrind_is_absent, __ATOMIC_RELAXED)) && !is_under_valgrind())
        __atomic_store_n(&valgrind_is_absent, true, __ATOMIC_RELAXED);
}

ALWAYS_INLINE v128 load_near_string(const char *s, ptrdiff_t distance) {
    const char *hidden = (const char *)opaque_address(address_from(s, distance));
#ifdef __aarch64__
    v128 text;
    __asm__("ldr %q0, %1" : "=w"(text) : "Q"(*hidden));
    return text;
#else /* The tests run this kernel on other CPUs too. */
    return v128_load(hidden);
#endif
}

/*
 * Memory tagging traps on a load from any aligned 16 bytes that hold none of the string. So the
 * second such block is loaded only if the first has no NUL after `s`. Otherwise the first is loaded
 * again, which needs no branch. One lookup then picks 16 bytes from the two.
 */
ALWAYS_INLINE bool v128_load_string(const char *s, v128 *text) {
    if (UNLIKELY(!__atomic_load_n(&valgrind_is_absent, __ATOMIC_RELAXED)))
        return false;
    const size_t skipped = (uintptr_t)s % 16;
    const v128 first = load_near_string(s, -(ptrdiff_t)skipped);
    const uint64_t nuls = nibbles_of(simde_vceqq_u8(first, simde_vdupq_n_u8(0))) >> 4 * skipped;
    const v128 second = load_near_string(s, (ptrdiff_t)(16 * opaque(!nuls) - skipped));
    const simde_uint8x16x2_t both = {{first, second}};
    const v128 counting = v128_load(pgint_constants.slide + 16);
    *text = simde_vqtbl2q_u8(both, simde_vaddq_u8(counting, simde_vdupq_n_u8((uint8_t)skipped)));
    return true;
}

#endif
