/* word_primitives.h in SWAR: one row at a time, in a uint64_t. */
#ifndef PGINT_KERNEL_SCALAR_SWAR_LANES_H
#define PGINT_KERNEL_SCALAR_SWAR_LANES_H

#include "swar.h"

enum { WORD_ROWS = 1 };
typedef uint64_t words;
typedef double reals;

#include "../word_primitives.h"

ALWAYS_INLINE words words_gather(const char *base, const uint32_t *offsets, ptrdiff_t from,
                                 size_t half) {
    return load64(address_from(base, (ptrdiff_t)(*offsets + 8 * half) + from));
}

ALWAYS_INLINE words words_load32(const uint32_t *from) {
    return *from;
}

ALWAYS_INLINE void words_store32(void *to, words w) {
    memcpy(to, &(uint32_t){(uint32_t)w}, sizeof(uint32_t));
}

ALWAYS_INLINE void words_store_pairs(void *to, words first, words second) {
    memcpy(to, &first, sizeof first);
    memcpy((char *)to + sizeof first, &second, sizeof second);
}

ALWAYS_INLINE words words_equal(words a, words b) {
    return -(words)(a == b);
}

ALWAYS_INLINE uint64_t words_bits(words mask) {
    return mask & 1;
}

ALWAYS_INLINE words words_times(words w, uint32_t factor) {
    return (words)(uint32_t)w * factor;
}

ALWAYS_INLINE words words_fold(words digits) {
    return fold_word(digits);
}

ALWAYS_INLINE words fold_hex_word(words digits) {
    const words twos = (digits << 4 | digits >> 8) & UINT64_C(0x00FF00FF00FF00FF);
    const words fours = (twos | twos >> 8) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(fours | fours >> 16);
}

ALWAYS_INLINE words words_fold_hex(words first, words second) {
    return little_endian64(fold_hex_word(first) | fold_hex_word(second) << 32);
}

ALWAYS_INLINE words words_from_big_endian(words w) {
    return __builtin_bswap64(little_endian64(w));
}

ALWAYS_INLINE words bytes_spread(words w) {
    return EACH_BYTE(w);
}

ALWAYS_INLINE words bytes_sum(words w) {
    return w * EACH_BYTE(1) >> 56;
}

ALWAYS_INLINE words mask_of_top_bits(words w) {
    return (w >> 7 & EACH_BYTE(1)) * 0xFF;
}

ALWAYS_INLINE words bytes_equal(words a, words b) {
    return mask_of_top_bits(~((((a ^ b) & EACH_BYTE(0x7F)) + EACH_BYTE(0x7F)) | (a ^ b)));
}

ALWAYS_INLINE words bytes_above(words a, words b) {
    return mask_of_top_bits(((a & EACH_BYTE(0x7F)) + EACH_BYTE(0x7F) - b) & ~a);
}

/* A byte can carry into the next only if it is above its limit, so the flag is still right. */
ALWAYS_INLINE words bytes_exceed(words w, words limits) {
    return ((w + (EACH_BYTE(0x7F) - limits)) | w) & EACH_BYTE(0x80);
}

#endif
