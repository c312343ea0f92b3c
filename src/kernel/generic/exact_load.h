/*
 * v128_load_digits without masked loads, and without a branch on the count.
 *
 * Two loads of the same size, one at each end, cover any count from that size to twice as much. So
 * each size is loaded in turn, from the largest down, over the same two ends of a vector. If the
 * text is too short for a size, that size reads from a table instead, which does no harm:
 *
 *     "31415"
 *     8 bytes: too short    ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ?
 *     4 bytes               3 1 4 1 ? ? ? ? ? ? ? ? 1 4 1 5
 *     2 bytes and 1         3 1 4 1 ? ? ? ? ? ? ? ? 1 4 1 5
 *     a shuffle joins them  0 0 0 0 0 0 0 0 0 0 0 3 1 4 1 5
 *
 * AVX2 has a load that is masked by words. It is no faster, and qemu faults on its masked-off
 * bytes.
 */
#ifndef PGINT_KERNEL_GENERIC_EXACT_LOAD_H
#define PGINT_KERNEL_GENERIC_EXACT_LOAD_H

#include "../value_primitives.h"

typedef uint64_t lanes_of_8 __attribute__((vector_size(16)));
typedef uint32_t lanes_of_4 __attribute__((vector_size(16)));
typedef uint16_t lanes_of_2 __attribute__((vector_size(16)));
typedef uint8_t lanes_of_1 __attribute__((vector_size(16)));

/* Seeing that the three choices are related, gcc would make branches of them. */
ALWAYS_INLINE void use_text_if_long_enough(const char **from, const char *s, size_t *last,
                                           size_t size) {
    HIDE(*last);
    HIDE(*from);
    *from = *last >= size - 1 ? s : *from;
    HIDE(*from);
}

ALWAYS_INLINE v128 v128_load_digits(const char *s, size_t count, size_t most) {
    const kernel_constants *constants = INDEXED_CONSTANTS;
    const char *from = (const char *)constants->slide;
    size_t last = count - 1;
    lanes_of_8 eights = {0, 0};
    if (most > 8) {
        use_text_if_long_enough(&from, s, &last, 8);
        eights[0] = load64(from);
    }
    if (most > 12)
        eights[1] = load64(from + last - 7);
    lanes_of_4 fours = (lanes_of_4)eights;
    use_text_if_long_enough(&from, s, &last, 4);
    fours[0] = load32(from);
    fours[3] = load32(from + last - 3);
    lanes_of_2 twos = (lanes_of_2)fours;
    use_text_if_long_enough(&from, s, &last, 2);
    twos[0] = load16(from);
    lanes_of_1 ones = (lanes_of_1)twos;
    ones[15] = (uint8_t)s[last];
    return v128_shuffle(v128_digit_values((v128)ones),
                        (const uint8_t *)constants->join_ends + 16 + 8 * opaque(2 * last));
}

#endif
