/*
 * What an instruction set supplies, so that the loops in generic/ run on it. Its header defines the
 * types and constants named here, includes this one, and then defines every function.
 */
#ifndef PGINT_KERNEL_PRIMITIVES_H
#define PGINT_KERNEL_PRIMITIVES_H

#include "../base/bits.h"

/*
 * ---- Stripes of 64 bytes, for index.h. A result has bit i set for byte i. ----
 *
 *     needle    a byte to look for, in the form that makes looking cheap
 *
 * generic/stripe.h supplies these from the `vec` primitives.
 */

ALWAYS_INLINE needle needle_of(char byte);
ALWAYS_INLINE uint64_t stripe_find(const char *stripe, needle wanted);
/* `min` is a constant from 0x80 on. */
ALWAYS_INLINE uint64_t stripe_find_at_least(const char *stripe, uint8_t min);
/* Nonzero if the stripe has a NUL, a byte beyond ASCII, `a` or `b`. */
ALWAYS_INLINE uint64_t stripe_any_rare(const char *stripe, needle a, needle b);

#ifdef VEC_BITS

/*
 * ---- The widest vector, for members.h and transpose.h ----
 *
 *     vec    VEC_BITS bits, in one or more parts of 128
 */

enum { LANES = VEC_BITS / 32 };

ALWAYS_INLINE void vec_store(void *to, vec v);
/* The same 16 bytes in each part. */
ALWAYS_INLINE vec vec_each_part(const uint8_t *from);
/* The ASCII bytes b for which by_low[b % 16] and by_high[b / 16] share a bit. */
ALWAYS_INLINE uint64_t stripe_find_by_nibbles(const char *stripe, vec by_low, vec by_high);
/* Part i gets the four numbers at from + i * step. */
ALWAYS_INLINE vec vec_load_parts(const int32_t *from, size_t step);
/* In each part, interleaves the lanes of the low (0) or high (1) half of a and b. */
ALWAYS_INLINE vec vec_zip32(vec a, vec b, size_t half);
ALWAYS_INLINE vec vec_zip64(vec a, vec b, size_t half);

/* Defines a primitive that is one expression of two vectors, a and b. */
#define BINARY_PRIMITIVE(type, name, expression) \
    ALWAYS_INLINE type name(type a, type b) {    \
        return expression;                       \
    }

#endif

/* AVX-512 has masks and byte permutes, and with those it converts in a way of its own. */
#if defined(VEC_BITS) && VEC_BITS < 512

/*
 * ---- Many values in the widest vector, for convert.h and stripe.h ----
 *
 * A group is LANES rows, one to a 32-bit lane. Where a row needs 64 bits, the group takes two
 * vectors, its halves. Each instruction set chooses which rows go in which half.
 */

enum { STRIPE_PARTS = 512 / VEC_BITS };

ALWAYS_INLINE vec vec_load(const void *from);
ALWAYS_INLINE vec vec_each32(int32_t lane);
ALWAYS_INLINE vec vec_each64(uint64_t word);

ALWAYS_INLINE vec vec_and(vec a, vec b);
ALWAYS_INLINE vec vec_and_not(vec a, vec b); /* a & ~b. */
ALWAYS_INLINE vec vec_or(vec a, vec b);
ALWAYS_INLINE vec vec_xor(vec a, vec b);

/* Comparisons are signed, and give all ones or zero. */
ALWAYS_INLINE vec vec_eq8(vec a, vec b);
ALWAYS_INLINE vec vec_gt8(vec a, vec b);
ALWAYS_INLINE vec vec_eq32(vec a, vec b);
ALWAYS_INLINE vec vec_gt32(vec a, vec b);

/*
 * Table lookup within each 128-bit part. The index for a byte b is b % 16, where b must be ASCII,
 * or b / 16.
 */
ALWAYS_INLINE vec vec_by_low_nibble(vec table, vec bytes);
ALWAYS_INLINE vec vec_by_high_nibble(vec table, vec bytes);

ALWAYS_INLINE vec vec_max8(vec a, vec b);    /* Unsigned. */
ALWAYS_INLINE vec vec_excess8(vec a, vec b); /* Unsigned saturating a - b. */
ALWAYS_INLINE vec vec_add32(vec a, vec b);
ALWAYS_INLINE vec vec_add64(vec a, vec b);
ALWAYS_INLINE vec vec_times_sign(vec a, vec b); /* In 32 bits, for b of -1, 0 or 1. */
ALWAYS_INLINE vec vec_times_65536(vec v);       /* In 64 bits. */
ALWAYS_INLINE vec vec_mul32(vec v, int32_t factor);
/* As vec_mul32 and perhaps cheaper, for operands that fit 16 bits. */
ALWAYS_INLINE vec vec_mul16(vec v, uint16_t factor);

/* The top bit of each 32-bit lane. */
ALWAYS_INLINE unsigned vec_bits32(vec v);
/* Nonzero if any byte has its top bit set. */
ALWAYS_INLINE uint64_t vec_any_top_bit(vec v);
/* Packs STRIPE_PARTS byte masks into a bit for each byte. */
ALWAYS_INLINE uint64_t stripe_bits(const vec *parts);

/* For each row of a half, the 8 bytes that end 8 * word bytes before base + ends[row]. */
ALWAYS_INLINE vec vec_load_words(const char *base, const uint32_t *ends, size_t half, size_t word);
/* For each row of a group, the 4 bytes that end 8 * words bytes before base + ends[row]. */
ALWAYS_INLINE vec vec_load_quads(const char *base, const uint32_t *ends, size_t words);
/* Broadcast each row's length to all 8 bytes of its lane in a half, or all 4 in a group. */
ALWAYS_INLINE vec vec_spread_lengths(vec lengths, size_t half);
ALWAYS_INLINE vec vec_spread_in_lanes(vec lengths);

/* The value of each lane's four digits. */
ALWAYS_INLINE vec vec_fold_fours(vec digits);
/* From two halves to a group: the value of each row's eight digits. */
ALWAYS_INLINE vec vec_fold(vec a, vec b);
/* From two halves to a group, whose lanes are zero only where the row's 64 bits are. */
ALWAYS_INLINE vec vec_narrow_flags(vec a, vec b);
/* From a group to one half, sign-extended; and the same times `factor`. */
ALWAYS_INLINE vec vec_widen(vec v, size_t half);
ALWAYS_INLINE vec vec_mul_wide(vec v, size_t half, int32_t factor);

/* Stores a half at its rows' places among the group's 64-bit values. */
ALWAYS_INLINE void vec_store_half(char *group, size_t half, vec v);
/* Stores each 32-bit lane as 16 bits. */
ALWAYS_INLINE void vec_store_narrowed(void *to, vec v);

#endif

#endif
