/*
 * One decimal or float, in the spellings of numerals.h, reading nothing outside it. The kernel has
 * defined PIECE_BYTES, and this:
 *
 *     read_piece(s, len, has_room, &digits, &point)
 *
 * It accepts 1 to PIECE_BYTES bytes that are digits but for at most one point. `point` is that
 * one's place from the end, counted from 1, or 0. With `has_room`, it may read PIECE_BYTES whatever
 * len is.
 *
 * Most numerals are one piece, which takes no branch on the length, the sign or the point.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_NUMERAL_H
#define PGINT_KERNEL_GENERIC_TYPED_NUMERAL_H

#include "../../typed_value_table.h"
#include "../digit_words.h"
#include "nearest.h"
#include "scaling.h"

/* digits * 10^-scale. */
typedef struct {
    wide digits;
    int64_t scale;
    uint64_t negative; /* 0 or 1. */
} numeral;

/* ---- Reading ---- */

ALWAYS_INLINE bool read_short_numeral(const char *s, size_t len, numeral *n) {
    if (UNLIKELY(!len))
        return false;
    const size_t negative = opaque(s[0] == '-'), count = len - negative;
    size_t point;
    if (UNLIKELY(count - 1 >= PIECE_BYTES) ||
        UNLIKELY(!read_piece(s + negative, count, false, &n->digits.low, &point)))
        return false;
    n->digits.high = 0;
    n->scale = (int64_t)(point - (point != 0));
    n->negative = negative;
    return LIKELY(opaque(count + (size_t)n->scale - point)); /* A point alone is no numeral. */
}

/* Cuts an exponent of up to three digits off the end. Any other letter is left, to be junk. */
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

/* Up to DECIMAL_DIGITS digits and an exponent. All pieces but the first are whole. */
ALWAYS_INLINE bool read_any_numeral(const char *s, size_t len, numeral *n) {
    if (UNLIKELY(!len))
        return false;
    const int64_t exponent = cut_exponent(s, &len);
    n->negative = opaque(s[0] == '-');
    s += n->negative;
    len -= (size_t)n->negative;
    if (UNLIKELY(len - 1 > DECIMAL_DIGITS))
        return false;

    size_t at = (len - 1) % PIECE_BYTES + 1, point;
    n->digits.high = 0;
    if (UNLIKELY(len > PIECE_BYTES ? !read_piece(s, at, true, &n->digits.low, &point)
                                   : !read_piece(s, at, false, &n->digits.low, &point)))
        return false;
    size_t points = point != 0, scale = (point + len - at - 1) & -points;
    for (; at < len; at += PIECE_BYTES) {
        uint64_t digits;
        if (UNLIKELY(!read_piece(s + at, PIECE_BYTES, true, &digits, &point)))
            return false;
        const size_t has_point = opaque(point != 0);
        n->digits =
            wide_times_plus(n->digits, pgint_whole_powers[PIECE_BYTES - has_point].low, digits);
        scale += (point + len - at - PIECE_BYTES - 1) & -has_point;
        points += has_point;
    }
    n->scale = (int64_t)scale - exponent;
    return LIKELY(points <= 1 && len - points - 1 < DECIMAL_DIGITS);
}

/* ---- Floats ---- */

ALWAYS_INLINE bool accept_short_float(const char *s, size_t len, void *out, bool is_single) {
    numeral n;
    if (!read_short_numeral(s, len, &n) || UNLIKELY(n.digits.low >> 53) ||
        UNLIKELY(!division_is_nearest()))
        return false;
    const double value = (double)(int64_t)n.digits.low / power_of_ten((uint64_t)n.scale);
    const float single = (float)value;
    uint64_t bits;
    uint32_t single_bits;
    memcpy(&bits, &value, sizeof bits);
    memcpy(&single_bits, &single, sizeof single_bits);
    if (is_single && UNLIKELY((bits & low_bits(DROPPED_BITS)) == HALF_DROPPED))
        return false;
    store_float(out, is_single ? single_bits : bits, n.negative, is_single);
    return true;
}

ALWAYS_INLINE bool accept_any_float(const char *s, size_t len, void *out, bool is_single) {
    numeral n;
    return read_any_numeral(s, len, &n) &&
           store_estimate(n.digits, -n.scale, n.negative, out, is_single);
}

/* ---- Decimals ---- */

ALWAYS_INLINE bool accept_short_decimal(const char *s, size_t len, int precision, int scale,
                                        pgint_decimal *out) {
    numeral n;
    return read_short_numeral(s, len, &n) &&
           store_small_decimal(n.digits.low, n.negative, scale - n.scale, precision, out);
}

ALWAYS_INLINE bool accept_any_decimal(const char *s, size_t len, int precision, int scale,
                                      pgint_decimal *out) {
    numeral n;
    return read_any_numeral(s, len, &n) &&
           store_decimal(n.digits, n.negative, scale - n.scale, precision, out);
}

ALWAYS_INLINE bool accept_short_as_written(const char *s, size_t len, pgint_decimal *out,
                                           uint16_t *scale) {
    numeral n;
    if (!read_short_numeral(s, len, &n))
        return false;
    out->low = with_sign(n.digits.low, n.negative);
    out->high = -(int64_t)(out->low >> 63);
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
