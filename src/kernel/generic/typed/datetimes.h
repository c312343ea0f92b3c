/*
 * Dates, times and timestamps, with every field at its full width:
 *
 *     stamp = YYYY "-" MM "-" DD [ ( " " | "T" ) time ]
 *     time  = hh ":" mm [ ":" ss [ "." 1 to 9 digits ] [ zone ] ]
 *     zone  = "Z"  |  ( "+" | "-" ) hh [ [ ":" ] mm ]
 *
 * An exclusive or with a pattern turns digits into 0 to 9 and the right punctuation into 0, so one
 * comparison with limits checks all eight bytes. Then digit * 10 + next digit gives the two-digit
 * fields:
 *
 *     loaded     2  3  :  5  9  :  0  7
 *     pattern    0  0  :  0  0  :  0  0
 *     digits     2  3  0  5  9  0  0  7
 *     limits     2  9  0  5  9  0  5  9
 *     pairs     23  .  . 59  .  .  7  .
 *
 * The zone is found from the row's end, and what lies between it and the seconds is the fraction.
 * Leap seconds, "24:00" and fractions that lie halfway between two microseconds are declined.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_DATETIMES_H
#define PGINT_KERNEL_GENERIC_TYPED_DATETIMES_H

#include "../../../general/calendar.h"
#include "lanes.h"

enum { DATE_LEN = 10, TIME_IN_STAMP = DATE_LEN + 1, MINUTES_LEN = 5, CLOCK_LEN = 8 };

/*
 * Returns the digits' values, and flags a mismatch in *junk. `limits` is the pattern with the max
 * digit allowed in each place.
 */
ALWAYS_INLINE words match_digits(words text, words ignored, const char *pattern, const char *limits,
                                 words *junk) {
    const words digits = (text ^ each_text(pattern)) & ~ignored;
    *junk |= bytes_exceed(digits, each_text(limits) ^ each_text(pattern));
    return digits;
}

ALWAYS_INLINE words digit_pairs(words digits) {
    return digits * 10 + (digits >> 8);
}

/* ---- Dates ---- */

/* Days since the first of March in the year 0, as calendar.h counts them. */
ALWAYS_INLINE words read_days(text_rows rows, words *junk) {
    const words first = digit_pairs(
        match_digits(word_after(rows, 0, 0), each_word(0), "0000-00-", "9999-19-", junk));
    const words day =
        byte_of(digit_pairs(match_digits(word_after(rows, 0, 1), each_word(~0xFFFFULL), "00      ",
                                         "39      ", junk)),
                0);
    const words century = byte_of(first, 0), in_century = byte_of(first, 2);
    const words year = words_times(century, 100) + in_century, month = byte_of(first, 5);

    const words is_leap = words_are((in_century | (words_are(in_century, 0) & century)) & 3, 0);
    const words last_day = 30 + ((month ^ month >> 3) & 1) - (words_are(month, 2) & (2 + is_leap));
    *junk |= ((year - 1) | (month - 1) | (12 - month) | (day - 1) | (last_day - day)) >> 63;

    /* In these ranges, 5243 / 2^19 gives the same quotients as 1 / 100, and 979 / 32 as 153 / 5. */
    const words early = one_if_less(month, each_word(3));
    const words years = year - early, months = month - 3 + (-early & 12);
    const words centuries = words_times(years, 5243) >> 19;
    return (words_times(years, 4 * 365 + 1) >> 2) - centuries + (centuries >> 2) +
           ((words_times(months, 979) + 15) >> 5) + day - 1;
}

static uint64_t convert_bare_dates(const text_block *text, int32_t *values) {
    const text_rows all = rows_of(text);
    uint64_t accepted = 0;
    FOR_EACH_GROUP (row, text->count) {
        const text_rows rows = rows_from(all, row);
        words junk = words_load32(rows.length) ^ DATE_LEN;
        const words days = read_days(rows, &junk) - DAYS_BEFORE_1970, found = words_are(junk, 0);
        words_store32(values + row, days & found);
        accepted |= words_bits(found) << row;
    }
    return accepted;
}

/* ---- Times ---- */

typedef struct {
    words seconds, microseconds;
    words lost; /* Flags a fraction that microseconds do not hold. */
    words zone_len;
    words zone_seconds; /* East of UTC, and signed. */
} clock_words;

ALWAYS_INLINE void read_zone(text_rows rows, words has_room, clock_words *c, words *junk) {
    const words text = word_from_end(rows, 0) & has_room;
    const words minus = bytes_equal(text, each_byte('-'));
    const words sign = minus | bytes_equal(text, each_byte('+'));
    const words is_utc = words_are(text >> 56, 'Z');
    c->zone_len = is_utc & 1;
    if (!words_bits(~words_are(sign, 0)))
        return;

    /* Normalise +hh, +hhmm and +hh:mm to "hh:mm". A sign in any other place is left in the
     * fraction, which then declines the row. */
    const words is_short = words_are(sign, UINT64_C(0xFF) << 40);
    const words is_packed = words_are(sign, UINT64_C(0xFF) << 24);
    const words is_full = words_are(sign, UINT64_C(0xFF) << 16);
    const words full = (is_short & (text >> 48 | each_text("\0\0:00\0\0\0"))) |
                       (is_packed & ((text >> 32 & 0xFFFF) | ':' << 16 | text >> 48 << 24)) |
                       (is_full & text >> 24);
    const words pairs = digit_pairs(
        match_digits(full, ~(is_short | is_packed | is_full), "00:00\0\0\0", "19:59\0\0\0", junk));
    *junk |= one_if_less(each_word(MAX_ZONE_HOURS), byte_of(pairs, 0));
    const words seconds = words_times(byte_of(pairs, 0), 3600) + words_times(byte_of(pairs, 3), 60);
    c->zone_seconds = negated_if(~words_are(minus, 0), seconds);
    c->zone_len |= (is_short & 3) | (is_packed & 5) | (is_full & 6);
}

/*
 * Reads the fraction of a second, whose `length` includes the point. The seventh digit decides the
 * rounding, and the eighth and ninth matter only to break a tie.
 */
ALWAYS_INLINE words read_microseconds(text_rows rows, size_t at, words length, words *lost,
                                      words *junk) {
    const words digits = match_digits(word_after(rows, at, 1), bytes_beyond(length, 0), ".0000000",
                                      ".9999999", junk);
    *junk |= words_are(length, 1) | words_outside(length, 0, 10);
    words microseconds = words_fold(digits << 8);
    if (words_bits(~words_are(length >> 3, 0))) {
        const words rest = match_digits(word_after(rows, at, 2), bytes_beyond(length, 8),
                                        "00000000", "99999999", junk);
        microseconds += one_if_less(each_word(4), digits >> 56);
        *lost = digits >> 56 | rest << 8;
        *junk |= words_are(*lost, 5) | words_are(microseconds, SECOND);
    }
    return microseconds;
}

/* Reads the time that starts `at` bytes into each row. Rows in the mask `absent` get midnight. */
ALWAYS_INLINE clock_words read_clock(text_rows rows, size_t at, words absent, words *junk) {
    const words length = words_load32(rows.length) - at;
    const words is_short = words_are(length, MINUTES_LEN);
    const words pairs =
        digit_pairs(match_digits(word_after(rows, at, 0), absent | is_short << 8 * MINUTES_LEN,
                                 "00:00:00", "29:59:59", junk));
    *junk |= one_if_less(each_word(23), byte_of(pairs, 0));
    clock_words c = {.seconds = words_times(byte_of(pairs, 0), 3600) +
                                words_times(byte_of(pairs, 3), 60) + byte_of(pairs, 6)};

    /* The rows of a column are mostly alike, so these branches predict well. */
    const words tail = (length - CLOCK_LEN) & ~(absent | is_short), has_tail = ~words_are(tail, 0);
    if (words_bits(has_tail)) {
        read_zone(rows, has_tail, &c, junk);
        if (words_bits(~words_equal(tail, c.zone_len)))
            c.microseconds = read_microseconds(rows, at, tail - c.zone_len, &c.lost, junk);
    }
    return c;
}

/*
 * For rounding to a multiple of `unit`. It divides by multiplying with a reciprocal, which is exact
 * for dividends below 2^21.
 */
typedef struct {
    uint32_t unit, reciprocal;
    unsigned shift;
    bool is_exact;
} rounding;

ALWAYS_INLINE rounding rounding_of(const target *to) {
    const uint32_t unit = time_unit(to->precision);
    const unsigned shift = 31 + highest_bit(unit);
    return (rounding){unit, unit > 1 ? (uint32_t)((UINT64_C(1) << shift) / unit + 1) : 0, shift,
                      to->is_exact};
}

/* Rounds to a multiple of the unit. Ties go up, or down in the lanes where `down` is 1. */
ALWAYS_INLINE words rounded(words microseconds, words down, rounding r) {
    return words_times(words_times(microseconds + r.unit / 2 - down, r.reciprocal) >> r.shift,
                       r.unit);
}

ALWAYS_INLINE words read_time(text_rows rows, rounding r, words *junk) {
    const clock_words c = read_clock(rows, 0, each_word(0), junk);
    if (r.is_exact)
        *junk |= c.lost | c.zone_len;
    if (r.unit == 1)
        return words_times(c.seconds, SECOND) + c.microseconds;
    const words time = words_times(c.seconds, SECOND) + rounded(c.microseconds, each_word(0), r);
    *junk |= words_are(time, (uint64_t)DAY_SECONDS * SECOND);
    return time;
}

static uint64_t convert_times(const text_block *text, const target *to, block_output *out) {
    const text_rows all = rows_of(text);
    const rounding r = rounding_of(to);
    int64_t *values = out->values;
    uint64_t accepted = 0;
    FOR_EACH_GROUP (row, text->count) {
        words junk = {0};
        const words time = read_time(rows_from(all, row), r, &junk), found = words_are(junk, 0);
        words_store(values + row, time & found);
        accepted |= words_bits(found) << row;
    }
    return accepted;
}

/* ---- Timestamps ---- */

ALWAYS_INLINE clock_words read_clock_of_stamp(text_rows rows, words *junk) {
    const words absent = words_are(words_load32(rows.length), DATE_LEN);
    const words gap = byte_of(word_after(rows, 0, 1), 2);
    *junk |= ~(absent | words_are(gap, ' ') | words_are(gap, 'T'));
    return read_clock(rows, TIME_IN_STAMP, absent, junk);
}

/* words_times needs a 32-bit factor, so 2^13 is split off the microseconds in a day. */
ALWAYS_INLINE words microseconds_of_days(words days) {
    return words_times(days, (uint32_t)((uint64_t)DAY_SECONDS * SECOND >> 13)) << 13;
}

/* Days or microseconds since 1970. `is_local` is a mask of the timestamptz rows with no offset. */
ALWAYS_INLINE words read_stamp(text_rows rows, rounding r, target_kind kind, words *is_local,
                               words *junk) {
    const words days = read_days(rows, junk);
    const clock_words c = read_clock_of_stamp(rows, junk);
    if (r.is_exact)
        *junk |= c.lost;
    const bool is_zoned = kind == TO_TIMESTAMPTZ;
    *is_local = is_zoned ? words_are(c.zone_len, 0) : each_word(0);
    if (kind == TO_DATE)
        return days - DAYS_BEFORE_1970;

    /* Adding a day keeps the seconds positive in any zone. `origin` subtracts it again. */
    const uint64_t origin = (uint64_t)(DAYS_BEFORE_1970 + 1) * DAY_SECONDS * SECOND;
    const words seconds = DAY_SECONDS + (is_zoned ? c.seconds - c.zone_seconds : c.seconds);
    const words whole = microseconds_of_days(days) + words_times(seconds, SECOND) - origin;
    if (r.unit == 1)
        return whole + c.microseconds;
    const words down = one_if_less(whole, each_word(SERVER_EPOCH));
    return whole + words_select(*is_local, c.microseconds, rounded(c.microseconds, down, r));
}

ALWAYS_INLINE uint64_t convert_stamps(const text_block *text, const target *to, block_output *out,
                                      target_kind kind) {
    const text_rows all = rows_of(text);
    const rounding r = rounding_of(to);
    void *values = out->values;
    uint64_t accepted = 0, local_times = 0;
    FOR_EACH_GROUP (row, text->count) {
        words junk = {0}, is_local;
        const words value = read_stamp(rows_from(all, row), r, kind, &is_local, &junk);
        const words found = words_are(junk, 0);
        if (kind == TO_DATE)
            words_store32((int32_t *)values + row, value & found);
        else
            words_store((int64_t *)values + row, value & found);
        accepted |= words_bits(found) << row;
        local_times |= words_bits(is_local) << row;
    }
    out->local_times = local_times & accepted;
    return accepted;
}

static uint64_t convert_dates(const text_block *text, const target *to, block_output *out) {
    return text->longest <= DATE_LEN || to->is_exact ? convert_bare_dates(text, out->values)
                                                     : convert_stamps(text, to, out, TO_DATE);
}

static uint64_t convert_timestamps(const text_block *text, const target *to, block_output *out) {
    return convert_stamps(text, to, out, TO_TIMESTAMP);
}

static uint64_t convert_zoned_timestamps(const text_block *text, const target *to,
                                         block_output *out) {
    return convert_stamps(text, to, out, TO_TIMESTAMPTZ);
}

#endif
