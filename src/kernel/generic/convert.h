/*
 * Converts a span_block, LANES rows at a time, for every instruction set that supplies the `vec`
 * primitives.
 *
 * The 8 bytes that end each row are loaded into a 64-bit lane. For a shorter row, they include
 * bytes that precede it. To find those, the row's length is compared with each byte's place,
 * counted from the end:
 *
 *     loaded           7  , -  3  1  4  1  5
 *     place            8  7 6  5  4  3  2  1       length 6
 *     place > length   x  x                        not this row's: cleared
 *     place = length        x                      the first byte: cleared if it is "-"
 *     digits           0  0 0  3  1  4  1  5       any byte above 9 declines the row
 *
 * Multiply-adds then fold the 8 digits of each word into a 32-bit value. A block reads only as many
 * bytes of each row as its longest row needs. That number is its `reach`: up to two 8-byte words,
 * and perhaps a 4-byte "quad" before them, which is loaded into 32-bit lanes. Each word or quad
 * gives one `part` of the row's value, in a 32-bit lane.
 */
#ifndef PGINT_KERNEL_GENERIC_CONVERT_H
#define PGINT_KERNEL_GENERIC_CONVERT_H

#include "../column_table.h"

enum { EIGHT_DIGITS = 100000000 };

/* The bytes other than digits that have been seen in each lane so far. */
typedef struct {
    vec minus;   /* Nonzero where a row starts with "-". */
    vec largest; /* Above 9 where there is junk. */
} non_digits;

ALWAYS_INLINE vec keep_digits(vec text, vec length, vec place, non_digits *found, bool is_first,
                              bool with_minus) {
    const vec minus =
        with_minus ? vec_and(vec_eq8(place, length), vec_eq8(text, vec_each64(EACH_BYTE('-'))))
                   : vec_each32(0);
    const vec cleared = vec_or(vec_gt8(place, length), minus);
    const vec digits = vec_and_not(vec_xor(text, vec_each64(EACH_BYTE('0'))), cleared);
    found->minus = is_first ? minus : vec_or(found->minus, minus);
    found->largest = is_first ? digits : vec_max8(found->largest, digits);
    return digits;
}

ALWAYS_INLINE vec junk_in(non_digits found) {
    return vec_excess8(found.largest, vec_each64(EACH_BYTE(9)));
}

/* A group of LANES rows, one to a 32-bit lane. */
typedef struct {
    vec parts[3]; /* The value of up to eight digits each, the last first. */
    vec minus;    /* Nonzero for a negative row. */
    vec junk;     /* Nonzero for a row with any other byte that is no digit. */
} group;

/* Words take 64-bit lanes, so they are read for half of the group at a time. */
ALWAYS_INLINE void read_words(group *rows, const char *base, const uint32_t *ends, vec lengths,
                              size_t words, bool with_minus) {
    vec digits[2][2];
    non_digits found[2];
    UNROLLED
    for (size_t half = 0; half < 2; half++) {
        const vec length = vec_spread_lengths(lengths, half);
        UNROLLED
        for (size_t word = 0; word < words; word++) {
            const vec place = vec_each64(UINT64_C(0x0102030405060708) + EACH_BYTE(8 * word));
            digits[word][half] = keep_digits(vec_load_words(base, ends, half, word), length, place,
                                             &found[half], word == 0, with_minus);
        }
    }
    UNROLLED
    for (size_t word = 0; word < words; word++)
        rows->parts[word] = vec_fold(digits[word][0], digits[word][1]);
    rows->minus = vec_narrow_flags(found[0].minus, found[1].minus);
    rows->junk = vec_narrow_flags(junk_in(found[0]), junk_in(found[1]));
}

ALWAYS_INLINE void read_quad(group *rows, const char *base, const uint32_t *ends, vec lengths,
                             size_t words, bool with_minus) {
    const vec place = vec_each64(UINT64_C(0x0102030401020304) + EACH_BYTE(8 * words));
    non_digits found = {0};
    rows->parts[words] =
        vec_fold_fours(keep_digits(vec_load_quads(base, ends, words), vec_spread_in_lanes(lengths),
                                   place, &found, true, with_minus));
    rows->minus = words ? vec_or(rows->minus, found.minus) : found.minus;
    rows->junk = words ? vec_or(rows->junk, junk_in(found)) : junk_in(found);
}

/*
 * A mask of the rows that are out of range. It compares each magnitude with the type's max a part
 * at a time, lowest first, so that nothing can overflow. A carry of -1 means "greater so far". It
 * starts at +1 for a negative row, whose limit is one more.
 */
ALWAYS_INLINE vec exceeds_type(const vec *parts, size_t count, vec signs, integer_type type) {
    vec carry = signs;
    uint64_t limit = type_max(type);
    UNROLLED
    for (size_t i = 0; i < count; i++, limit /= EIGHT_DIGITS)
        carry = vec_gt32(parts[i], vec_add32(vec_each32((int32_t)(limit % EIGHT_DIGITS)), carry));
    return carry;
}

/* Stores the sum of parts[i] * 10^(8 i), which are signed, for each row. */
ALWAYS_INLINE void store_rows(char *to, const vec *parts, size_t count, integer_type type) {
    if (type_size(type) == 2) {
        vec_store_narrowed(to, parts[0]);
    } else if (type_size(type) == 4) {
        vec_store(to,
                  count > 1 ? vec_add32(parts[0], vec_mul32(parts[1], EIGHT_DIGITS)) : parts[0]);
    } else {
        enum { FIVE_TO_THE_6 = 15625, FIVE_TO_THE_10 = 9765625 }; /* With 2^16, they make 10^16. */
        UNROLLED
        for (size_t half = 0; half < 2; half++) {
            vec sum = vec_widen(parts[0], half);
            if (count > 1)
                sum = vec_add64(sum, vec_mul_wide(parts[1], half, EIGHT_DIGITS));
            if (count > 2)
                sum =
                    vec_add64(sum, vec_times_65536(vec_mul_wide(vec_mul16(parts[2], FIVE_TO_THE_6),
                                                                half, FIVE_TO_THE_10)));
            vec_store_half(to, half, sum);
        }
    }
}

ALWAYS_INLINE group read_group(const span_block *spans, size_t row, size_t reach,
                               integer_type type) {
    const vec lengths = vec_load(spans->length + row);
    for (size_t at = 0; spans->upcoming && at < prefetch_len(reach, LANES); at += 64)
        __builtin_prefetch(spans->upcoming + row * reach + at);
    group rows = {0};
    if (reach >= 8)
        read_words(&rows, spans->base, spans->end + row, lengths, reach / 8, is_signed(type));
    if (reach % 8)
        read_quad(&rows, spans->base, spans->end + row, lengths, reach / 8, is_signed(type));
    return rows;
}

/* Returns a bit for each row that it accepts. */
ALWAYS_INLINE unsigned finish_group(group rows, vec lengths, char *to, size_t reach,
                                    integer_type type) {
    const size_t parts = (reach + 7) / 8;
    const vec positive = vec_eq32(rows.minus, vec_each32(0));
    const vec signs = is_signed(type) ? vec_add32(positive, vec_each32((int32_t)opaque(1)))
                                      : vec_each32(0); /* 1 for a row with a "-", else 0. */
    const vec has_digits = vec_gt32(lengths, signs);
    vec accepted = vec_and(vec_eq32(rows.junk, vec_each32(0)), has_digits);
    if (reach >= type_digits(type))
        accepted = vec_and_not(accepted, exceeds_type(rows.parts, parts, signs, type));

    /* -1 or 1, or 0 for a declined row. */
    const vec sign = vec_and_not(accepted, vec_and(positive, vec_each32(-2)));
    UNROLLED
    for (size_t i = 0; i < parts; i++)
        rows.parts[i] = is_signed(type) ? vec_times_sign(rows.parts[i], sign)
                                        : vec_and(rows.parts[i], accepted);
    store_rows(to, rows.parts, parts, type);
    return vec_bits32(accepted);
}

/*
 * With three parts, a row's dependency chain is longer than the CPU's out-of-order window, so
 * successive groups would hardly overlap. Splitting the work into two passes is a tenth faster.
 * With fewer parts, two passes measured up to 1.7 times as slow under gcc 12.
 */
ALWAYS_INLINE uint64_t convert_spans(const span_block *restrict spans, char *restrict values,
                                     size_t reach, integer_type type) {
    const size_t count = spans->count;
    const bool in_two_passes = reach > 16;
    group groups[BLOCK_ROWS / LANES];
    for (size_t row = 0; in_two_passes && row < count; row += LANES)
        groups[row / LANES] = read_group(spans, row, reach, type);
    uint64_t accepted = 0;
    for (size_t row = 0; row < count; row += LANES) {
        const group rows =
            // cppcheck-suppress uninitvar ; it is set whenever it is read.
            in_two_passes ? groups[row / LANES] : read_group(spans, row, reach, type);
        const uint64_t bits = finish_group(rows, vec_load(spans->length + row),
                                           values + row * type_size(type), reach, type);
        accepted |= bits << row;
    }
    return accepted;
}

#endif
