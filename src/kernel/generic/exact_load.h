/*
 * v128_load_digits without masked loads, and without a branch on the count.
 *
 * Two loads of the same size, one at each end, cover any count from that size to twice as much. So
 * the sizes are loaded in turn, largest first, each overwriting the two ends of one vector. If the
 * text is too short for a size, that load is redirected to a constant table, and its bytes go
 * unused:
 *
 *     "31415"
 *     8 bytes: too short    ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ?
 *     4 bytes               3 1 4 1 ? ? ? ? ? ? ? ? 1 4 1 5
 *     2 bytes and 1         3 1 4 1 ? ? ? ? ? ? ? ? 1 4 1 5
 *     a shuffle joins them  0 0 0 0 0 0 0 0 0 0 0 3 1 4 1 5
 *
 * AVX2 has a load that is masked by 32-bit lanes. It is no faster, and qemu faults on its
 * masked-off bytes.
 */
#ifndef PGINT_KERNEL_GENERIC_EXACT_LOAD_H
#define PGINT_KERNEL_GENERIC_EXACT_LOAD_H

#include "../value_primitives.h"

/* A conditional move. If gcc could see that the three uses are related, it would branch instead. */
ALWAYS_INLINE void use_text_if_long_enough(const char **from, const char *s, size_t *last,
                                           size_t size) {
    HIDE(*last);
    HIDE(*from);
    *from = *last >= size - 1 ? s : *from;
    HIDE(*from);
}

ALWAYS_INLINE v128 v128_load_digits(const char *s, size_t count, size_t max) {
    const kernel_constants *constants = INDEXED_CONSTANTS;
    const char *from = (const char *)constants->slide;
    size_t last = count - 1;
    if (max > 8)
        use_text_if_long_enough(&from, s, &last, 8);
    /* Up to 12 digits, the first 8 bytes and the last 4 cover all. See TAIL in constants.c. */
    v128_ends ends = ends_of_8(max > 8 ? load64(from) : 0, max > 12 ? load64(from + last - 7) : 0);
    use_text_if_long_enough(&from, s, &last, 4);
    ends = with_ends_of_4(ends, load32(from), load32(from + last - 3));
    use_text_if_long_enough(&from, s, &last, 2);
    const v128 text = with_ends_of_2_and_1(ends, load16(from), (uint8_t)s[last]);
    return v128_shuffle(v128_digit_values(text), row_of(constants->join_ends + 1, last));
}

#endif
