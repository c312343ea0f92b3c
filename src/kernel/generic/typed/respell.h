/*
 * Rewrites a block of dates and timestamps in ISO form, for the loops of datetimes.h:
 *
 *     31.01.2026 23:59           2026-01-31 23:59
 *     1/31/26 9:05:00 PM         2026-01-31 21:05:00
 *     2026/01/31 23:59:07 UTC    2026-01-31 23:59:07Z
 *
 * It only moves and pads the fields, and leaves it to those loops to check that they are digits. A
 * field's width changes from row to row, so it takes no branch on that.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_RESPELL_H
#define PGINT_KERNEL_GENERIC_TYPED_RESPELL_H

#include "../../plain_decimal.h"
#include "datetimes.h"
#include "margins.h"

/* A row that is being read. It has margins, so `at` may pass `len` before that is noticed. */
typedef struct {
    const char *s;
    size_t len, at;
} date_cursor;

ALWAYS_INLINE size_t has_digit_at(const date_cursor *c, size_t ahead) {
    return opaque(is_digit_byte(c->s[c->at + ahead]) & (c->at + ahead < c->len));
}

/* One digit or two, as the characters of two. */
ALWAYS_INLINE uint64_t take_pair(date_cursor *c) {
    const size_t is_pair = has_digit_at(c, 1);
    c->at += 1 + is_pair;
    const uint64_t loaded = load16(c->s + c->at - 2), padding = (is_pair - 1) & 0xFF;
    return (loaded & ~padding) | ('0' & padding);
}

/* Two digits or four, as the characters of four. 69 is 2069, and 70 is 1970. */
ALWAYS_INLINE uint64_t take_year(date_cursor *c) {
    const uint32_t loaded = load32(c->s + c->at);
    const size_t is_full = has_digit_at(c, 2);
    c->at += 2 + 2 * is_full;
    if (LIKELY(is_full))
        return loaded;
    return (uint32_t)(load16((uint8_t)loaded < '7' ? "20" : "19") | loaded << 16);
}

/* Writes the ten bytes of an ISO date, and returns false if the row has no such shape. */
ALWAYS_INLINE bool respell_day(date_cursor *c, unsigned order, bool is_exact, char *to) {
    const bool starts_with_year = order != PGINT_DMY && order != PGINT_MDY;
    const uint64_t first = starts_with_year ? take_year(c) : take_pair(c);
    const size_t first_len = c->at;
    const char mark = c->s[c->at++];
    const uint64_t second = take_pair(c);
    const size_t second_end = c->at;
    const char same_mark = c->s[c->at++];
    const uint64_t third = starts_with_year ? take_pair(c) : take_year(c);

    const uint64_t year = starts_with_year ? first : third,
                   month = order == PGINT_MDY ? first : second;
    const uint64_t day = starts_with_year ? third : order == PGINT_MDY ? second : first;
    store64(to, year | (uint64_t)'-' << 32 | month << 40 | (uint64_t)'-' << 56);
    store64(to + 8, day);

    /* Inference takes 1.2.10 for a version. This leaves it the doubtful cases, and a few more. */
    const size_t third_len = c->at - second_end - 1, full_len = first_len == 4 ? 10 : 8;
    const bool is_doubtful =
        is_exact && (mark == '.' || order == PGINT_YMD) && third_len != 4 && c->at != full_len;
    return (mark == same_mark) & ((uint8_t)(mark - '-') <= '/' - '-') & (c->at <= c->len) &
           (order || first_len == 4) & !is_doubtful;
}

/* Turns the two digits at `hour` from the 12-hour clock to the 24-hour one, if they are 0 to 12. */
ALWAYS_INLINE bool respell_hour(char *hour, size_t is_pm) {
    static const char hours[] = "000102030405060708091011121314151617181920212223";
    const size_t value = (size_t)(hour[0] == '1') * 10 + (uint8_t)(hour[1] - '0');
    if ((hour[0] | 1) != '1' || !is_digit_byte(hour[1]) || value > 12)
        return false;
    memcpy(hour, hours + 2 * (value % 12 + 12 * is_pm), 2);
    return true;
}

/* Writes what follows the date, and returns the whole row's length, or 0 to decline it. */
ALWAYS_INLINE size_t respell_clock(date_cursor *c, char *to) {
    const size_t has_short_hour = opaque(c->s[c->at + 2] == ':');
    const size_t len = DATE_LEN + c->len - c->at + has_short_hour;
    memcpy(to + TIME_IN_STAMP, c->s + c->at + 1 - has_short_hour, 32);
    to[DATE_LEN] = c->s[c->at];
    to[TIME_IN_STAMP] = (char)(has_short_hour ? '0' : c->s[c->at + 1]);

    const uint32_t suffix = load32(c->s + c->len - 4);
    if (len > LONGEST_TEXT)
        return 0;
    if (suffix == load32(" UTC")) {
        to[len - 4] = 'Z';
        return len - 3;
    }
    const size_t is_pm = opaque(suffix >> 8 == load32(" PM"));
    if (!opaque(is_pm | (suffix >> 8 == load32(" AM"))))
        return len;
    /* These two lengths leave no room for a zone, which cannot stand before the suffix. */
    const size_t clock_len = len - 3 - TIME_IN_STAMP;
    return (clock_len == MINUTES_LEN || clock_len == CLOCK_LEN) &&
                   respell_hour(to + TIME_IN_STAMP, is_pm)
               ? len - 3
               : 0;
}

ALWAYS_INLINE void respell_rows(const text_block *restrict text, unsigned order, bool is_exact,
                                text_block *restrict iso) {
    const size_t count = text->count;
    for (size_t row = 0; row < count; row++) {
        date_cursor c = {address_from(text->base, (ptrdiff_t)text->begin[row]), text->length[row],
                         0};
        const size_t begin = TEXT_MARGIN + row * LONGEST_TEXT;
        char *to = iso->copy + begin;
        size_t len = respell_day(&c, order, is_exact, to) ? DATE_LEN : 0;
        if (len && c.at < c.len)
            len = respell_clock(&c, to);
        iso->own_begins[row] = (uint32_t)begin;
        iso->own_ends[row] = (uint32_t)(begin + len);
    }
}

static void respell_dates(const text_block *text, unsigned order, bool is_exact, text_block *iso) {
    memset(iso->copy, 0, sizeof iso->copy);
    if (order == PGINT_DMY)
        respell_rows(text, PGINT_DMY, is_exact, iso);
    else if (order == PGINT_MDY)
        respell_rows(text, PGINT_MDY, is_exact, iso);
    else
        respell_rows(text, order & PGINT_YMD, is_exact, iso);

    for (size_t row = text->count; row < BLOCK_ROWS; row++)
        iso->own_begins[row] = iso->own_ends[row] = TEXT_MARGIN;
    iso->begin = iso->own_begins;
    iso->end = iso->own_ends;
    iso->count = text->count;
    iso->wanted = text->wanted;
    give_margins(iso, iso->copy, sizeof iso->copy);
}

#endif
