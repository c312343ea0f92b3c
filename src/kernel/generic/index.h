/*
 * Finds the separators of a window, a stripe of 64 bytes at a time, as one bit for each byte:
 *
 *     text         1 , " a , b " LF 2 2 , c LF
 *     quotes       . . x . . . x .  . . . . .
 *     inside       . . x x x x . .  . . . . .     the running XOR of the quotes
 *     separators   . x . . . . . x  . . x . x     delimiters and line ends that are not inside
 *
 * It never has to be clever. At anything that takes thought it stops, the plain path reads that
 * row, and a new window starts after it.
 */
#ifndef PGINT_KERNEL_GENERIC_INDEX_H
#define PGINT_KERNEL_GENERIC_INDEX_H

#include "../../base/utf8.h"
#include "../row_table.h"
#include "positions.h"

ALWAYS_INLINE uint64_t running_xor(uint64_t bits) {
    UNROLLED
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

/* Each bit moved on to the next byte, through *carry from stripe to stripe. */
ALWAYS_INLINE uint64_t following(uint64_t bits, uint64_t *carry) {
    const uint64_t moved = bits << 1 | *carry;
    *carry = bits >> 63;
    return moved;
}

/* The bit of the stripe's first bad character, if any. *checked is after the last good one. */
ALWAYS_INLINE uint64_t find_bad_utf8(const char *text, size_t len, size_t at, uint64_t non_ascii,
                                     size_t *checked) {
    if (*checked > at)
        non_ascii &= ~low_bits(*checked - at);
    while (non_ascii) {
        const size_t first = at + lowest_bit(non_ascii),
                     count = utf8_multibyte(text + first, len - first);
        if (!count)
            return non_ascii & -non_ascii;
        *checked = first + count;
        non_ascii &= ~(low_bits(count) << (first - at));
    }
    return 0;
}

/* What the loop carries from stripe to stripe. */
typedef struct {
    needle delimiter, quote, escape;
    needle row_end;     /* The last byte of a row: LF, or CR in a CR file. */
    needle other_end;   /* The other of the two. */
    needle rare_escape; /* The escape if it can hide structure, otherwise NUL. */
    const dialect *dialect;
    const char *text;
    size_t len;
    uint64_t in_quotes; /* All ones or zero. */
    uint64_t after_cr;
    uint64_t after_escape;
    size_t utf8_checked;
    uint64_t recently_rare; /* A bit for each of the last stripes. */
} indexer;

typedef struct {
    uint64_t delimiters, row_ends, marks;
    uint64_t stops;
} stripe_masks;

/* The bytes that most stripes lack, and that one test therefore spares them. */
ALWAYS_INLINE void classify_rare(indexer *x, const char *stripe, size_t at, stripe_masks *m,
                                 bool csv, bool crlf) {
    const uint64_t other_ends = stripe_find(stripe, x->other_end);
    m->stops |= stripe_find(stripe, needle_of(0)) | (crlf ? 0 : other_ends);
    if (!csv || x->dialect->escape != x->dialect->quote) {
        const uint64_t escapes = stripe_find(stripe, x->escape);
        const uint64_t structure =
            csv ? m->marks
                : m->delimiters | m->row_ends | other_ends | stripe_find(stripe, needle_of('.'));
        m->stops |= following(escapes, &x->after_escape) & structure;
        m->marks |= escapes;
    }
    if (x->dialect->check_utf8)
        m->stops |=
            find_bad_utf8(x->text, x->len, at, stripe_find_non_ascii(stripe), &x->utf8_checked);
}

ALWAYS_INLINE stripe_masks classify(indexer *x, const char *stripe, size_t at, bool csv,
                                    bool crlf) {
    stripe_masks m = {
        .delimiters = stripe_find(stripe, x->delimiter),
        .row_ends = stripe_find(stripe, x->row_end),
        .marks = csv ? stripe_find(stripe, x->quote) : 0,
    };
    if (crlf)
        m.stops = following(stripe_find(stripe, x->other_end), &x->after_cr) ^ m.row_ends;
    if (csv && (m.marks | x->in_quotes)) {
        const uint64_t inside = running_xor(m.marks) ^ x->in_quotes;
        x->in_quotes = 0 - (inside >> 63);
        m.delimiters &= ~inside;
        m.stops |= m.row_ends & inside;
    }
    /* The eight stripes after a rare one count as rare too. So an escape that ends a stripe meets
     * the byte that it shields, and the branch stays predictable where such bytes are frequent. */
    const uint64_t rare =
        stripe_any_rare(stripe, crlf ? needle_of(0) : x->other_end, x->rare_escape);
    if (UNLIKELY(rare | x->recently_rare)) {
        x->recently_rare = (uint8_t)(x->recently_rare << 1 | (rare != 0));
        classify_rare(x, stripe, at, &m, csv, crlf);
    }
    return m;
}

/* The window's rows so far. */
typedef struct {
    size_t count;
    size_t last_stripe; /* Where the last stripe with a row end starts, */
    uint64_t last_ends; /* and its row ends. */
} row_tally;

ALWAYS_INLINE void record_stripe(const window_index *index, row_tally *rows, size_t at,
                                 stripe_masks m, bool listing) {
    rows->count += count_bits(m.row_ends);
    if (!listing) {
        rows->last_stripe = m.row_ends ? at : rows->last_stripe;
        rows->last_ends = m.row_ends ? m.row_ends : rows->last_ends;
    } else {
        store64(index->separator_bits + at / 64, m.delimiters | m.row_ends);
        store64(index->marks + at / 64, m.marks);
    }
}

ALWAYS_INLINE void classify_stripes(indexer x, window_index *out, bool csv, bool crlf,
                                    bool listing) {
    const window_index index = *out;
    row_tally rows = {0};
    stripe_masks m = {0};
    size_t at = 0;
    for (const size_t whole = x.len / 64 * 64; at < whole; at += 64) {
        m = classify(&x, x.text + at, at, csv, crlf);
        if (UNLIKELY(m.stops))
            break;
        record_stripe(&index, &rows, at, m, listing);
    }
    if (!m.stops) { /* Padding with NULs puts a stop at the window's end. */
        char last_stripe[64] = {0};
        m = classify(&x, memcpy(last_stripe, x.text + at, x.len - at), at, csv, crlf);
    }

    m.delimiters &= low_bits(lowest_bit(m.stops));
    m.row_ends &= low_bits(lowest_bit(m.stops));
    record_stripe(&index, &rows, at, m, listing);
    out->clean = at + lowest_bit(m.stops);
    out->rows = rows.count;
    out->rows_len = rows.last_ends ? rows.last_stripe + highest_bit(rows.last_ends) + 1 : 0;
}

ALWAYS_INLINE void index_stripes(indexer x, window_index *index, bool csv, bool crlf) {
    if (index->separators)
        classify_stripes(x, index, csv, crlf, true);
    else
        classify_stripes(x, index, csv, crlf, false);
}

static void index_window(const dialect *d, line_end_style style, const char *text, size_t len,
                         window_index *index) {
    const indexer x = {
        .delimiter = needle_of(d->delimiter),
        .quote = needle_of(d->quote),
        .escape = needle_of(d->escape),
        .row_end = needle_of(style == LINE_END_CR ? '\r' : '\n'),
        .other_end = needle_of(style == LINE_END_CR ? '\n' : '\r'),
        .rare_escape = needle_of((char)(d->escape == d->quote ? '\0' : d->escape)),
        .dialect = d,
        .text = text,
        .len = len,
    };
    if (d->csv && style == LINE_END_CRLF)
        index_stripes(x, index, true, true);
    else if (d->csv)
        index_stripes(x, index, true, false);
    else if (style == LINE_END_CRLF)
        index_stripes(x, index, false, true);
    else
        index_stripes(x, index, false, false);
    if (!index->separators)
        return;

    /* Searching back through the list is quicker than tracking the last row end on the way. */
    list_separators(index);
    const uint16_t *last = index->separators + index->separator_count;
    while (index->rows && text[*last] != (style == LINE_END_CR ? '\r' : '\n'))
        last--;
    index->rows_len = index->rows ? *last + 1U : 0;
}

#endif
