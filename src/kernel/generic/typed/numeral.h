/*
 * One decimal or float, in the spellings of numerals.h, reading nothing outside it. It is read in
 * segments of up to SEGMENT_BYTES. The kernel must have defined that constant, the type `segment`,
 * and these:
 *
 *     load_segment          the digit values of s[0..len), right-aligned after zeros
 *     load_segment_before   the same for the len bytes before `end`; may read a whole segment
 *     drop_point            removes the first point, and returns its index, or SEGMENT_BYTES
 *     fold_segment          the value of the digits; false if a byte is not a digit
 *
 * Most numerals are one segment, which takes no branch on the length, the sign or the point.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_NUMERAL_H
#define PGINT_KERNEL_GENERIC_TYPED_NUMERAL_H

#include "../../typed_value_table.h"
#include "../swar_digits.h"
#include "nearest.h"
#include "scaling.h"

/* digits * 10^-scale. */
typedef struct {
    wide digits;
    int64_t scale;
    uint64_t negative; /* 0 or 1. */
} numeral;

/* ---- Reading ---- */

/*
 * A numeral of one segment. It declines a point at the end, so that a lone "." is not taken for a
 * number. With `has_margin`, a whole segment may be read before the end.
 */
ALWAYS_INLINE bool read_short_numeral(const char *s, size_t len, bool has_margin, numeral *n) {
    if (UNLIKELY(!len))
        return false;
    const size_t negative = opaque(s[0] == '-'), count = len - negative;
    if (UNLIKELY(count - 1 >= SEGMENT_BYTES))
        return false;
    segment values =
        has_margin ? load_segment_before(s + len, count) : load_segment(s + negative, count);
    const size_t point = drop_point(&values);
    if (UNLIKELY(point == SEGMENT_BYTES - 1) || UNLIKELY(!fold_segment(values, &n->digits.low)))
        return false;
    n->digits.high = 0;
    n->scale = INDEXED_CONSTANTS->places_after[point + 16 - SEGMENT_BYTES];
    n->negative = negative;
    return true;
}

/*
 * Cuts an exponent of up to three digits off the end. Returns it, or 0 if there is none. A
 * malformed one stays, and then fails the check for digits.
 */
ALWAYS_INLINE int64_t cut_exponent(const char *s, size_t *len) {
    const uint64_t tail =
        *len >= 8 ? load64(s + *len - 8) : load_up_to_8(s, *len) << (64 - 8 * *len);
    const uint64_t letters = tail & EACH_BYTE(0x40); /* No digit, sign or point has this bit. */
    if (!letters)
        return 0;
    const size_t place = 8 - highest_bit(letters) / 8;
    const char *letter = s + *len - place;
    if (UNLIKELY(place < 2 || (*letter | 0x20) != 'e'))
        return 0;
    const size_t negative = opaque(letter[1] == '-');
    const size_t count = place - 1 - negative - opaque(letter[1] == '+');
    if (UNLIKELY(count - 1 >= 3))
        return 0;
    const uint32_t digits = (uint32_t)((tail ^ EACH_BYTE('0')) >> (64 - 8 * count))
                            << (32 - 8 * count);
    if (UNLIKELY(above_nine(digits)))
        return 0;
    *len -= place;
    return (int64_t)with_sign(fold_quad(digits), negative);
}

/* Up to DECIMAL_DIGITS digits, and an exponent. */
ALWAYS_INLINE bool read_any_numeral(const char *s, size_t len, numeral *n) {
    if (UNLIKELY(!len))
        return false;
    n->negative = opaque(s[0] == '-');
    n->scale = -cut_exponent(s, &len);
    const char *end = s + len;
    s += n->negative;
    const size_t count = (size_t)(end - s);
    if (UNLIKELY(count - 1 > DECIMAL_DIGITS))
        return false;

    segment values = LIKELY(count >= SEGMENT_BYTES)
                         ? load_segment_before(s + SEGMENT_BYTES, SEGMENT_BYTES)
                         : load_segment(s, count);
    /* The point's place from the end of what has been read, counted from 1, or 0. */
    size_t place = SEGMENT_BYTES - drop_point(&values);
    n->digits.high = 0;
    if (UNLIKELY(!fold_segment(values, &n->digits.low)))
        return false;
    UNROLLED
    for (size_t at = SEGMENT_BYTES; at <= DECIMAL_DIGITS; at += SEGMENT_BYTES) {
        if (count <= at)
            break;
        size_t more = min_size(count - at, SEGMENT_BYTES);
        values = load_segment_before(s + at + more, more);
        if (LIKELY(place)) {
            place += more;
        } else {
            place = SEGMENT_BYTES - drop_point(&values);
            more -= place != 0;
        }
        uint64_t digits;
        if (UNLIKELY(!fold_segment(values, &digits)))
            return false;
        const uint64_t factor = pgint_constants.powers_of_ten[more];
        if (at + SEGMENT_BYTES <= WORD_DIGITS)
            n->digits.low = n->digits.low * factor + digits;
        else
            n->digits = wide_times_plus(n->digits, factor, digits);
    }
    const size_t has_point = place != 0;
    n->scale += (int64_t)(place - has_point);
    return LIKELY(count - has_point - 1 < DECIMAL_DIGITS);
}

/* ---- Floats ---- */

/*
 * Clinger's fast path. It needs a numeral of up to 16 bytes, a scale of 0 to MAX_EXACT_POWER, and
 * division_is_nearest. Digits above 2^53 are safe too: they fill all 16 bytes and so have no point,
 * the divisor is 1, and only the conversion to double rounds.
 */
ALWAYS_INLINE bool store_quotient(const numeral *n, void *out, bool is_single) {
    const double value = (double)(int64_t)n->digits.low / exact_powers[n->scale];
    const float single = (float)value;
    uint64_t bits;
    uint32_t single_bits;
    memcpy(&bits, &value, sizeof bits);
    memcpy(&single_bits, &single, sizeof single_bits);
    store_float(out, is_single ? single_bits : bits, n->negative, is_single);
    return !is_single || LIKELY((bits & low_bits(DROPPED_BITS)) != HALF_DROPPED);
}

/* Only if division_is_nearest. */
ALWAYS_INLINE bool accept_short_float(const char *s, size_t len, bool has_margin, void *out,
                                      bool is_single) {
    numeral n;
    return read_short_numeral(s, len, has_margin, &n) && store_quotient(&n, out, is_single);
}

/* Choosing by the length, and not by the digits, keeps the branch predictable. */
ALWAYS_INLINE bool accept_any_float(const char *s, size_t len, void *out, bool is_single) {
    numeral n;
    if (UNLIKELY(!read_any_numeral(s, len, &n)))
        return false;
    return (len <= 16 && (uint64_t)n.scale <= MAX_EXACT_POWER && division_is_nearest() &&
            store_quotient(&n, out, is_single)) ||
           store_estimate(n.digits, -n.scale, n.negative, out, is_single);
}

/* ---- Decimals ---- */

ALWAYS_INLINE bool accept_short_decimal(const char *s, size_t len, bool has_margin, int precision,
                                        int scale, pgint_decimal *out) {
    numeral n;
    return read_short_numeral(s, len, has_margin, &n) &&
           store_small_decimal(n.digits.low, n.negative, (unsigned)scale - (unsigned)n.scale,
                               precision, out);
}

ALWAYS_INLINE bool accept_any_decimal(const char *s, size_t len, int precision, int scale,
                                      pgint_decimal *out) {
    numeral n;
    return read_any_numeral(s, len, &n) &&
           store_decimal(n.digits, n.negative, scale - n.scale, precision, out);
}

ALWAYS_INLINE bool accept_short_as_written(const char *s, size_t len, bool has_margin,
                                           pgint_decimal *out, uint16_t *scale) {
    numeral n;
    if (!read_short_numeral(s, len, has_margin, &n))
        return false;
    store_signed(n.digits.low, n.negative, out);
    *scale = (uint16_t)n.scale;
    return true;
}

ALWAYS_INLINE bool accept_any_as_written(const char *s, size_t len, pgint_decimal *out,
                                         uint16_t *scale) {
    numeral n;
    if (!read_any_numeral(s, len, &n))
        return false;
    const int64_t shown = n.scale > 0 ? n.scale : 0;
    if (!store_decimal(n.digits, n.negative, shown - n.scale, DECIMAL_DIGITS, out))
        return false;
    *scale = (uint16_t)shown;
    return true;
}

#endif
