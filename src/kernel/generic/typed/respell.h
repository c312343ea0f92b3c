/*
 * Rewrites a block of dates and timestamps in ISO form, for the loops of datetimes.h:
 *
 *     31.01.2026 23:59           2026-01-31 23:59
 *     1/31/26 9:05:00 PM         2026-01-31 21:05:00
 *     2026/01/31 23:59:07 UTC    2026-01-31 23:59:07Z
 *
 * It only moves and pads the fields, and leaves it to those loops to check that they are digits. A
 * field's width varies from row to row, so fields are extracted with per-lane shifts.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_RESPELL_H
#define PGINT_KERNEL_GENERIC_TYPED_RESPELL_H

#include "../../plain_decimal.h"
#include "datetimes.h"
#include "margins.h"

/* ---- The date, in lanes ---- */

/* What is left of each row's first 16 bytes, with zeros beyond its end. */
typedef struct {
    words near, far;
    words taken; /* In bytes. */
} row_start;

/* Takes one to seven bytes. */
ALWAYS_INLINE void take_bytes(row_start *r, words count) {
    r->near = r->near >> 8 * count | r->far << (64 - 8 * count);
    r->far >>= 8 * count;
    r->taken += count;
}

typedef struct {
    words digits;  /* As characters, padded to the full width. */
    words is_full; /* A mask. */
    words next;    /* The byte that follows, which is taken too. */
} date_part;

/* Takes a day or month of two digits or one, or a year of four digits or two. 69 is 2069, 70 is
 * 1970. */
ALWAYS_INLINE date_part take_part(row_start *r, bool is_year) {
    const unsigned half = is_year ? 2 : 1;
    const words text = r->near, is_full = words_are(byte_of(text, half) & 0xF0, '0');
    const words padding = !is_year ? each_word('0')
                                   : words_select(-one_if_less(byte_of(text, 0), each_word('7')),
                                                  each_word(load16("20")), each_word(load16("19")));
    take_bytes(r, half + 1 + (is_full & half));
    const words padded = words_select(is_full, text, text << 8 * half | padding);
    return (date_part){padded & low_bits(16 * half), is_full, byte_of(padded, 2 * half)};
}

/* A block's rows after the first step, which rewrites only their dates. */
typedef struct {
    /* The date, the byte after it, and the first digit of the hour. */
    _Alignas(32) char starts[BLOCK_ROWS][16];
    uint32_t rest[BLOCK_ROWS];   /* Where the hour's second digit is in the row. */
    uint32_t length[BLOCK_ROWS]; /* As rewritten, or 0 to decline the row. */
} iso_starts;

enum { START_LEN = TIME_IN_STAMP + 1 };

ALWAYS_INLINE void respell_group(text_rows rows, unsigned order, bool is_exact, iso_starts *out,
                                 size_t row) {
    const words length = words_load32(rows.length);
    const bool starts_with_year = order != PGINT_DMY && order != PGINT_MDY;
    row_start r = {word_after(rows, 0, 0) & ~bytes_beyond(length, 0),
                   word_after(rows, 0, 1) & ~bytes_beyond(length, 8), each_word(0)};
    const date_part first = take_part(&r, starts_with_year);
    const date_part second = take_part(&r, false);
    const date_part third = take_part(&r, !starts_with_year);
    const date_part year = starts_with_year ? first : third,
                    month = order == PGINT_MDY ? first : second;
    const date_part day = starts_with_year ? third : order == PGINT_MDY ? second : first;

    /* Both separators must be the same one of "-", "." and "/", which are adjacent in ASCII. */
    words junk = (first.next ^ second.next) | words_outside(first.next, '-', '/');
    if (!order)
        junk |= ~year.is_full;
    /* For inference, 1.2.10 is a version number. Decline such rows, at the cost of a few real
     * dates, and let evidence.c decide. */
    if (is_exact)
        junk |= words_are(first.next, '.') & ~(month.is_full & day.is_full) &
                (starts_with_year ? each_word(UINT64_MAX) : ~year.is_full);

    const words has_short_hour = words_are(byte_of(r.near, 1), ':');
    const words hour = words_select(has_short_hour, each_word('0'), byte_of(r.near, 0));
    const words new_length = length + TIME_IN_STAMP - r.taken - has_short_hour;
    junk |= words_outside(new_length, DATE_LEN, MAX_TEXT_LEN);
    words_store_pairs(out->starts[row],
                      words_as_text(year.digits | month.digits << 40 | each_text("\0\0\0\0-\0\0-")),
                      words_as_text(day.digits | third.next << 16 | hour << 24));
    words_store32(out->rest + row, r.taken + 1 + has_short_hour);
    words_store32(out->length + row, new_length & words_are(junk, 0));
}

ALWAYS_INLINE void respell_starts(const text_block *text, unsigned order, bool is_exact,
                                  iso_starts *out) {
    const text_rows all = rows_of(text);
    FOR_EACH_GROUP (row, text->count)
        respell_group(rows_from(all, row), order, is_exact, out, row);
}

/* ---- The rest, row by row ---- */

/* Turns the two digits at `hour` from the 12-hour clock to the 24-hour one, if they are 0 to 12. */
ALWAYS_INLINE bool respell_hour(char *hour, size_t is_pm) {
    static const char hours[] = "000102030405060708091011121314151617181920212223";
    const size_t value = (size_t)(hour[0] == '1') * 10 + (uint8_t)(hour[1] - '0');
    if ((hour[0] | 1) != '1' || !is_digit_byte(hour[1]) || value > 12)
        return false;
    memcpy(hour, hours + 2 * (value % 12 + 12 * is_pm), 2);
    return true;
}

/* Rewrites the suffix of a timestamp of `len` bytes, and returns its new length, or 0 to decline
 * it. */
ALWAYS_INLINE size_t respell_suffix(uint32_t last_four, char *stamp, size_t len) {
    if (last_four == load32(" UTC")) {
        stamp[len - 4] = 'Z';
        return len - 3;
    }
    const size_t is_pm = opaque(last_four >> 8 == load32(" PM"));
    if (!opaque(is_pm | (last_four >> 8 == load32(" AM"))))
        return len;
    /* Only hh:mm and hh:mm:ss are accepted. That rules out a zone before AM or PM, which is
     * invalid. */
    const size_t clock_len = len - 3 - TIME_IN_STAMP;
    return (clock_len == MINUTES_LEN || clock_len == CLOCK_LEN) &&
                   respell_hour(stamp + TIME_IN_STAMP, is_pm)
               ? len - 3
               : 0;
}

static void respell_dates(const text_block *restrict text, unsigned order, bool is_exact,
                          text_block *restrict iso) {
    iso_starts half;
    if (order == PGINT_DMY)
        respell_starts(text, PGINT_DMY, is_exact, &half);
    else if (order == PGINT_MDY)
        respell_starts(text, PGINT_MDY, is_exact, &half);
    else
        respell_starts(text, order & PGINT_YMD, is_exact, &half);

    const size_t count = text->count;
    const bool has_times = text->longest > DATE_LEN;
    memset(iso->copy, 0, TEXT_MARGIN);
    memset(iso->copy + TEXT_MARGIN + count * MAX_TEXT_LEN, 0, TEXT_MARGIN);
    for (size_t row = 0; row < count; row++) {
        const char *s = address_from(text->base, (ptrdiff_t)text->begin[row]);
        char *stamp = memcpy(iso->copy + TEXT_MARGIN + row * MAX_TEXT_LEN, half.starts[row], 16);
        memcpy(stamp + START_LEN, s + half.rest[row], 32);
        if (has_times && half.length[row] > START_LEN)
            half.length[row] = (uint32_t)respell_suffix(load32(s + text->length[row] - 4), stamp,
                                                        half.length[row]);
    }
    for (size_t row = 0; row < BLOCK_ROWS; row++) {
        iso->own_begins[row] = (uint32_t)(TEXT_MARGIN + (row < count ? row : 0) * MAX_TEXT_LEN);
        iso->own_ends[row] = iso->own_begins[row] + (row < count ? half.length[row] : 0);
    }
    iso->begin = iso->own_begins;
    iso->end = iso->own_ends;
    iso->count = count;
    iso->wanted = text->wanted;
    finish_text_block(iso, iso->copy, sizeof iso->copy);
}

#endif
