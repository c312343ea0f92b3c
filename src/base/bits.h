/* Compiler hints, bit counting, and loads that mean the same in either byte order. */
#ifndef PGINT_BITS_H
#define PGINT_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Whether a sanitizer watches every access to memory. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_HWADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(hwaddress_sanitizer) || \
    __has_feature(memory_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

#ifdef __has_feature
#if __has_feature(undefined_behavior_sanitizer)
#define CHECKS_BEHAVIOUR
#endif
#endif

/*
 * Forced inlining specialises each loop for its constant arguments. It is off under a sanitizer,
 * where the copies take minutes to compile, and without optimisation, where they share no stack
 * slots. The tests' emulated builds turn it off too (PGINT_FEW_COPIES), to save time.
 */
#if defined(PGINT_FEW_COPIES) || defined(SANITIZED) || defined(CHECKS_BEHAVIOUR) || \
    !defined(__OPTIMIZE__)
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define NEVER_INLINE __attribute__((noinline))
#define LIKELY(x)    __builtin_expect(!!(x), 1)
#define UNLIKELY(x)  __builtin_expect(!!(x), 0)
#define ASSUME(x)    ((x) ? (void)0 : __builtin_unreachable())

/*
 * UNROLLED is for a loop whose trip count is constant after inlining, and PARTLY_UNROLLED for any
 * other. clang gets unroll(full) because, given a number, clang 14 unrolls before it inlines, and
 * then leaves the remainder as a loop.
 */
#ifdef __clang__
/* Below -O2 clang may fail to unroll, which is harmless. */
#pragma clang diagnostic ignored "-Wpass-failed"
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 20")
#endif
#define PARTLY_UNROLLED _Pragma("GCC unroll 8")

/* Lets position-independent code address data of another file directly. */
#ifdef __ELF__
#define INTERNAL __attribute__((visibility("hidden")))
#else
#define INTERNAL
#endif

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (uint8_t)(byte))

/* Runs the statement that follows with `index` at each set bit of `mask`, lowest first. */
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is being declared.
#define FOR_EACH_BIT(index, mask)                                  \
    for (uint64_t index##_left = (mask), index = 0;                \
         index##_left && (index = lowest_bit(index##_left), true); \
         index##_left &= index##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

ALWAYS_INLINE size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

ALWAYS_INLINE size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

/* mask must not be 0. */
ALWAYS_INLINE unsigned lowest_bit(uint64_t mask) {
    return (unsigned)__builtin_ctzll(mask);
}

/* mask must not be 0. */
ALWAYS_INLINE unsigned highest_bit(uint64_t mask) {
    return 63 - (unsigned)__builtin_clzll(mask);
}

ALWAYS_INLINE unsigned count_bits(uint64_t mask) {
    return (unsigned)__builtin_popcountll(mask);
}

/* The lowest `count` bits, for count from 0 to 64. */
ALWAYS_INLINE uint64_t low_bits(size_t count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

ALWAYS_INLINE uint64_t little_endian64(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Loads and stores put the first byte in the lowest bits. */
ALWAYS_INLINE uint64_t load64(const void *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return little_endian64(word);
}

ALWAYS_INLINE uint32_t load32(const void *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(word) : word;
}

ALWAYS_INLINE uint16_t load16(const void *from) {
    uint16_t word;
    memcpy(&word, from, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap16(word) : word;
}

ALWAYS_INLINE void store64(void *to, uint64_t word) {
    word = little_endian64(word);
    memcpy(to, &word, sizeof word);
}

/*
 * SWAR search for the first byte of `word` below `limit`, which is at most 128. The result's lowest
 * set bit is that byte's top bit, and higher bits may be false positives. 0 if there is none.
 */
ALWAYS_INLINE uint64_t first_below(uint64_t word, uint8_t limit) {
    return (word - EACH_BYTE(limit)) & ~word & EACH_BYTE(0x80);
}

ALWAYS_INLINE uint64_t first_equal(uint64_t word, char c) {
    return first_below(word ^ EACH_BYTE(c), 1);
}

/*
 * pointer + distance, for a prefetch or a masked load. Their address may lie outside the object,
 * where pointer arithmetic would be undefined behaviour.
 */
ALWAYS_INLINE const void *address_from(const void *pointer, ptrdiff_t distance) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const void *)((uintptr_t)pointer + (uintptr_t)distance);
}

/* Hides a variable's value from the optimiser, which would turn arithmetic back into a branch. */
#define HIDE(variable) __asm__("" : "+r"(variable))

ALWAYS_INLINE size_t opaque(size_t value) {
    HIDE(value);
    return value;
}

ALWAYS_INLINE const void *opaque_address(const void *address) {
    HIDE(address);
    return address;
}

#endif
