/*
 * SWAR: up to eight digits in a general register, on any CPU. Text is loaded with its first byte
 * lowest, whatever the byte order.
 */
#ifndef PGINT_KERNEL_GENERIC_SWAR_DIGITS_H
#define PGINT_KERNEL_GENERIC_SWAR_DIGITS_H

#include "../../base/bits.h"

/* s[0..len), for a len of 1 to 8, reading nothing else. The loads overlap where they must. */
ALWAYS_INLINE uint64_t load_up_to_8(const char *s, size_t len) {
    const uint8_t *bytes = (const uint8_t *)s;
    if (len >= 4)
        return load32(s) | (uint64_t)load32(s + len - 4) << 8 * (len - 4);
    return bytes[0] | (uint32_t)bytes[len / 2] << 8 * (len / 2) |
           (uint32_t)bytes[len - 1] << 8 * (len - 1);
}

/*
 * Nonzero if any byte is above 9. The constants are chosen so that Arm can build each in one
 * instruction.
 */
ALWAYS_INLINE uint64_t above_nine(uint64_t digits) {
    return ((digits + EACH_BYTE(6)) | digits) & EACH_BYTE(0xF0);
}

/*
 * Each multiplication adds every lane, scaled, to its right-hand neighbour:
 *
 *     1 2 3 4 5 6 7 8  ->  12 34 56 78  ->  1234 5678  ->  12345678
 */
ALWAYS_INLINE uint64_t fold_word(uint64_t digits) {
    const uint64_t twos = (digits * (10 << 8 | 1)) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    const uint64_t fours = (twos * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    return (fours * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/* The same for four digits, in half the register and two multiplications. */
ALWAYS_INLINE uint32_t fold_quad(uint32_t digits) {
    return ((digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF) * (100 << 16 | 1) >> 16;
}

#endif
