/*
 * What an instruction set supplies, so that the loops in generic/typed/ run on it. Its header
 * defines the names below, includes this one, and then defines every function.
 *
 *     WORD_ROWS   the rows that are taken at once: a group
 *     words       a uint64_t per row, with C's operators: a vector, or one integer in scalar code
 *     reals       a double per row
 *
 * A word of text has its first byte lowest. A *mask* is all ones or zero, in each word or each
 * byte. A *flag* is false if zero, and true if anything else.
 */
#ifndef PGINT_KERNEL_WORD_PRIMITIVES_H
#define PGINT_KERNEL_WORD_PRIMITIVES_H

#include "../base/bits.h"

/* For each row, the first (0) or second (1) half of the 16 bytes at base + offsets[row] + from. */
ALWAYS_INLINE words words_gather(const char *base, const uint32_t *offsets, ptrdiff_t from,
                                 size_t half);
ALWAYS_INLINE words words_load32(const uint32_t *from);
ALWAYS_INLINE void words_store32(void *to, words w);
/* Stores 16 bytes for each row. */
ALWAYS_INLINE void words_store_pairs(void *to, words first, words second);

ALWAYS_INLINE words words_equal(words a, words b);
/* A bit for each row of a mask. */
ALWAYS_INLINE uint64_t words_bits(words mask);
/* Multiplies each word's low 32 bits by `factor`, giving 64 bits. */
ALWAYS_INLINE words words_times(words w, uint32_t factor);
/* The value of eight digits, each 0 to 9. */
ALWAYS_INLINE words words_fold(words digits);
/* The eight bytes that sixteen hex digits stand for, each 0 to 15. */
ALWAYS_INLINE words words_fold_hex(words first, words second);
/* Reads each word's bytes, as they would be stored, with the most significant first. */
ALWAYS_INLINE words words_from_big_endian(words w);

/* Broadcasts each word's lowest byte to all eight. */
ALWAYS_INLINE words bytes_spread(words w);
/* The sum of each word's bytes, provided that it is at most 255. */
ALWAYS_INLINE words bytes_sum(words w);
ALWAYS_INLINE words bytes_equal(words a, words b);
/* Compares as signed, where b is not negative. */
ALWAYS_INLINE words bytes_above(words a, words b);
/* Flags a word in which any byte, unsigned, is above its limit of at most 127. */
ALWAYS_INLINE words bytes_exceed(words w, words limits);

#endif
