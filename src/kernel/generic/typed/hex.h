/* Hex digits, for UUIDs and for integers. */
#ifndef PGINT_KERNEL_GENERIC_TYPED_HEX_H
#define PGINT_KERNEL_GENERIC_TYPED_HEX_H

#include "lanes.h"

/*
 * Turns hex digits into 0 to 15, and flags any other byte in *junk. The low five bits of "a" and
 * "A" are 1, so adding 9 gives 10. A letter after "f" gives more than 15.
 */
ALWAYS_INLINE words hex_digits(words text, words *junk) {
    const words letters = bytes_above(text | each_byte(0x20), each_byte('a' - 1));
    const words digits =
        words_select(letters, (text & each_byte(0x1F)) + each_byte(9), text ^ each_byte('0'));
    *junk |= bytes_exceed(digits, each_byte(9) | (letters & each_byte(15)));
    return digits;
}

#endif
