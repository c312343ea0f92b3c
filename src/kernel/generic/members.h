/* Finds a list's separators, which may be any set of ASCII bytes. */
#ifndef PGINT_KERNEL_GENERIC_MEMBERS_H
#define PGINT_KERNEL_GENERIC_MEMBERS_H

#include "../list_table.h"
#include "../primitives.h"

/*
 * Two shuffles test a byte. Its low four bits pick a byte of the set, and its high four a bit:
 *
 *     set " ,\n"     byte 0: 00000100   byte A: 00000001   byte C: 00000100
 *     "," is 2C      byte C & 1 << 2:  a member
 *     "0" is 30      byte 0 & 1 << 3:  none
 */
static void find_members(const byte_set *set, const char *text, size_t stripes, uint64_t *bits) {
    static const uint8_t bit_of_nibble[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    const vec by_low = vec_each_part(set->halves[0]), by_high = vec_each_part(bit_of_nibble);
    for (size_t i = 0; i < stripes; i++)
        bits[i] = stripe_find_by_nibbles(text + 64 * i, by_low, by_high);
}

#endif
