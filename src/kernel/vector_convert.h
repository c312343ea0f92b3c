/*
 * Converts a span_block, LANES rows at a time, for every instruction set that supplies the `vec`
 * primitives.
 *
 * The 8 bytes that end each row go into a 64-bit lane, whatever else they bring along. Comparing
 * the row's length with each byte's place, counted from the end, tells the two apart:
 *
 *     loaded           7  , -  3  1  4  1  5
 *     place            8  7 6  5  4  3  2  1       length 6
 *     place > length   x  x                        not this row's: cleared
 *     place = length        x                      the first byte: cleared if it is "-"
 *     digits           0  0 0  3  1  4  1  5       any byte above 9 declines the row
 *
 * Multiply-adds fold each such word to 32 bits. Longer rows take two or three words, the second
 * with places 16 to 9, and so on. From then on a row is one 32-bit lane of each of `words` vectors.
 */
#ifndef PGINT_KERNEL_VECTOR_CONVERT_H
#define PGINT_KERNEL_VECTOR_CONVERT_H

#include "kernel.h"

enum { EIGHT_DIGITS = 100000000 };

/* Half of a group's rows, one to a 64-bit lane. */
typedef struct {
    vec digits[3]; /* The last word first. */
    vec minus;     /* Nonzero for a negative row. */
    vec junk;      /* Nonzero for a row with any other byte that is no digit. */
} half_group;

ALWAYS_INLINE half_group load_half(const span_block *spans, size_t first, vec lengths, size_t half,
                                   size_t words) {
    half_group rows = {.minus = vec_each64(0)};
    vec largest = vec_each64(0);
    const vec length = vec_spread_lengths(lengths, half);
    UNROLLED
    for (size_t word = 0; word < words; word++) {
        const vec text = vec_load_words(spans->base, spans->end + first, half, word, words);
        const vec place = vec_each64(UINT64_C(0x0102030405060708) + EACH_BYTE(8 * word));
        const vec minus = vec_and(vec_eq8(place, length), vec_eq8(text, vec_each64(EACH_BYTE('-'))));
        const vec cleared = vec_or(vec_gt8(place, length), minus);
        rows.digits[word] = vec_and_not(vec_xor(text, vec_each64(EACH_BYTE('0'))), cleared);
        rows.minus = vec_or(rows.minus, minus);
        largest = word ? vec_max8(largest, rows.digits[word]) : rows.digits[word];
    }
    rows.junk = vec_excess8(largest, vec_each64(EACH_BYTE(9)));
    return rows;
}

/*
 * Compares each magnitude with the type's limit as one compares by hand, a word at a time, so that
 * nothing can wrap. The carry, -1, means "greater so far"; a minus sign starts it at +1.
 */
ALWAYS_INLINE vec exceeds_type(const vec *eights, vec negative, size_t words, pgint_type type) {
    if (8 * words < type_digits(type))
        return vec_each32(0);
    vec carry = vec_sub32(vec_each32(0), negative);
    uint64_t limit = type_max(type);
    UNROLLED
    for (size_t word = 0; word < words; word++, limit /= EIGHT_DIGITS)
        carry = vec_gt32(eights[word], vec_add32(vec_each32((int32_t)(limit % EIGHT_DIGITS)), carry));
    return carry;
}

/* Stores the sum of eights[i] * 10^(8 i), which are signed, for each row. */
ALWAYS_INLINE void store_rows(char *to, const vec *eights, size_t words, pgint_type type) {
    if (type == PGINT_I16) {
        vec_store_narrowed(to, eights[0]);
    } else if (type == PGINT_I32) {
        vec_store(to, words > 1 ? vec_add32(eights[0], vec_mul32(eights[1], EIGHT_DIGITS))
                                : eights[0]);
    } else {
        enum { FIVE_TO_THE_8 = 390625 }; /* 10^16 is 5^8 * 5^8 * 2^16, in 32-bit factors. */
        UNROLLED
        for (size_t half = 0; half < 2; half++) {
            vec sum = vec_widen(eights[0], half);
            if (words > 1)
                sum = vec_add64(sum, vec_mul_wide(eights[1], half, EIGHT_DIGITS));
            if (words > 2)
                sum = vec_add64(sum, vec_times_65536(vec_mul_wide(vec_mul32(eights[2], FIVE_TO_THE_8),
                                                                  half, FIVE_TO_THE_8)));
            vec_store(to + half * sizeof(vec), sum);
        }
    }
}

/* Returns a bit for each of the LANES rows from `first` that it accepts. */
ALWAYS_INLINE unsigned convert_group(const span_block *spans, size_t first, char *values,
                                     size_t words, pgint_type type) {
    const vec lengths = vec_load(spans->length + first);
    const half_group a = load_half(spans, first, lengths, 0, words);
    const half_group b = load_half(spans, first, lengths, 1, words);

    vec eights[3];
    UNROLLED
    for (size_t word = 0; word < words; word++)
        eights[word] = vec_fold(a.digits[word], b.digits[word]);

    const vec negative = vec_xor(vec_lanes_zero(a.minus, b.minus), vec_each32(-1));
    const vec has_digits = vec_gt32(vec_add32(lengths, negative), vec_each32(0));
    const vec accepted = vec_and_not(vec_and(vec_lanes_zero(a.junk, b.junk), has_digits),
                                     exceeds_type(eights, negative, words, type));

    const vec sign = vec_and(vec_or(negative, vec_each32(1)), accepted);
    UNROLLED
    for (size_t word = 0; word < words; word++)
        eights[word] = vec_times_sign(eights[word], sign);
    store_rows(values + first * type, eights, words, type);
    return vec_bits32(accepted);
}

ALWAYS_INLINE uint64_t convert_spans(const span_block *restrict spans, void *restrict values,
                                     size_t words, pgint_type type) {
    uint64_t accepted = 0;
    for (size_t first = 0; first < spans->count; first += LANES)
        accepted |= (uint64_t)convert_group(spans, first, values, words, type) << first;
    return accepted;
}

#endif
