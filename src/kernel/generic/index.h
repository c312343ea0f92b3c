/*
 * Finds the separators of a window, a stripe of 64 bytes at a time, as one bit for each byte:
 *
 *     text         1 , " a , LF b " LF 2 2 , c LF
 *     quotes       . . x . . .  . x .  . . . . .
 *     hidden       . . x x x x  x . .  . . . . .     the running XOR of the quotes
 *     separators   . x . . . .  . . x  . . x . x     delimiters and line ends that are not hidden
 *
 * In text format it is a backslash that hides the byte after it. The index handles only the common
 * cases. At anything else (see window_index) it stops, the reader's plain path reads that row, and
 * a new window starts after it.
 */
#ifndef PGINT_KERNEL_GENERIC_INDEX_H
#define PGINT_KERNEL_GENERIC_INDEX_H

#include "../row_table.h"
#include "utf8.h"

ALWAYS_INLINE uint64_t running_xor(uint64_t bits) {
    UNROLLED
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

/*
 * Returns the bytes that are escaped. In a run of escapes, the first, third and so on each escape
 * the next byte. Adding a run's first bit to the mask clears the whole run by carrying, and that
 * picks out the runs that start on an even bit:
 *
 *     text        \ \ \ a b \ \ c
 *     even runs   x x x . . . . .
 *     acting      x . x . . x . .     the even bits of those, and the odd bits of the others
 */
ALWAYS_INLINE uint64_t find_escaped(uint64_t escapes, uint64_t *carry) {
    const uint64_t even = EACH_BYTE(0x55), unescaped = escapes & ~*carry;
    const uint64_t even_starts = unescaped & ~(unescaped << 1) & even;
    const uint64_t even_runs = unescaped & ~(unescaped + even_starts);
    return following(unescaped & (even_runs ^ ~even), carry);
}

/* What the loop carries from stripe to stripe. */
typedef struct {
    needle delimiter, quote;
    needle escape;    /* NUL if it equals the quote: a doubled quote needs no handling. */
    needle row_end;   /* The last byte of a row: LF, or CR in a CR file. */
    needle other_end; /* CR if row_end is LF, and the reverse. */
    bool has_escape, check_utf8;
    uint64_t in_quotes; /* All ones or zero. */
    uint64_t after_cr;
    uint64_t after_escape;
    utf8_carry utf8;
    uint64_t recently_rare; /* For each of the last 8 stripes, whether it had a rare byte. */
    uint64_t all_marks;
    uint16_t *next_inner_end, *last_inner_end;
} indexer;

typedef struct {
    uint64_t delimiters, row_ends, marks;
    uint64_t stops;
} stripe_masks;

/*
 * Removes the `hidden` (quoted or escaped) bytes from the masks of separators. Hidden line ends are
 * recorded in inner_ends; if that is full, the index stops there.
 */
ALWAYS_INLINE void hide(indexer *x, size_t at, uint64_t hidden, stripe_masks *m,
                        uint64_t *other_ends) {
    uint64_t inner_ends = (m->row_ends | *other_ends) & hidden;
    for (; inner_ends && x->next_inner_end < x->last_inner_end; inner_ends &= inner_ends - 1)
        *x->next_inner_end++ = (uint16_t)(at + lowest_bit(inner_ends));
    m->stops |= inner_ends;
    m->delimiters &= ~hidden;
    m->row_ends &= ~hidden;
    *other_ends &= ~hidden;
}

/*
 * Finds a stripe's separators and stops. With `rare` false, the stripe must have no NUL, no escape,
 * no non-ASCII byte and, unless `crlf`, no other_end.
 */
ALWAYS_INLINE stripe_masks classify(indexer *x, const char *stripe, size_t at, bool csv, bool crlf,
                                    bool rare) {
    stripe_masks m = {.delimiters = stripe_find(stripe, x->delimiter),
                      .row_ends = stripe_find(stripe, x->row_end)};
    uint64_t other_ends = crlf || rare ? stripe_find(stripe, x->other_end) : 0, escaped = 0;
    if (rare) {
        m.stops = stripe_find(stripe, needle_of(0));
        if (x->check_utf8)
            m.stops |= find_bad_utf8(stripe, &x->utf8);
        if (!csv || x->has_escape) {
            m.marks = stripe_find(stripe, x->escape);
            escaped = find_escaped(m.marks, &x->after_escape);
        }
    }

    if (csv) {
        const uint64_t quotes = stripe_find(stripe, x->quote);
        m.marks |= quotes;
        if (quotes | x->in_quotes) {
            const uint64_t hidden = running_xor(quotes & ~escaped) ^ x->in_quotes;
            x->in_quotes = 0 - (hidden >> 63);
            m.stops |= quotes & escaped & ~hidden; /* Outside quotes, an escape is only data. */
            hide(x, at, hidden, &m, &other_ends);
        }
    } else if (rare) { /* No branch on `escaped`: \N comes at random. */
        m.stops |= escaped & stripe_find(stripe, needle_of('.'));
        hide(x, at, escaped, &m, &other_ends);
    }
    m.stops |= crlf ? following(other_ends, &x->after_cr) ^ m.row_ends : other_ends;
    x->all_marks |= m.marks;
    return m;
}

/*
 * One test lets most stripes skip the handling of rare bytes. The eight stripes after a rare one
 * are treated as rare too. That handles any state carried over from it, and keeps the branch
 * predictable in text where such bytes are frequent.
 */
ALWAYS_INLINE stripe_masks classify_any(indexer *x, const char *stripe, size_t at, bool csv,
                                        bool crlf) {
    const uint64_t rare = stripe_any_rare(stripe, crlf ? needle_of(0) : x->other_end, x->escape);
    if (LIKELY(!(rare | x->recently_rare)))
        return classify(x, stripe, at, csv, crlf, false);
    x->recently_rare = (uint8_t)(x->recently_rare << 1 | (rare != 0));
    return classify(x, stripe, at, csv, crlf, true);
}

/* The window's rows so far. */
typedef struct {
    size_t count;
    size_t last_stripe; /* Where the last stripe with a row end starts, */
    uint64_t last_ends; /* and its row ends. */
} row_tally;

ALWAYS_INLINE void record_stripe(const window_index *index, row_tally *rows, size_t at,
                                 stripe_masks m, bool with_bitmaps) {
    rows->count += count_bits(m.row_ends);
    if (with_bitmaps) {
        store64(index->separator_bits + at / 64, m.delimiters | m.row_ends);
        store64(index->marks + at / 64, m.marks);
    } else {
        rows->last_stripe = m.row_ends ? at : rows->last_stripe;
        rows->last_ends = m.row_ends ? m.row_ends : rows->last_ends;
    }
}

ALWAYS_INLINE void index_stripes(indexer x, const char *text, size_t len, window_index *out,
                                 bool csv, bool crlf, bool with_bitmaps) {
    const window_index index = *out;
    row_tally rows = {0};
    stripe_masks m = {0};
    size_t at = 0;
    for (const size_t whole = len / 64 * 64; at < whole; at += 64) {
        m = classify_any(&x, text + at, at, csv, crlf);
        if (UNLIKELY(m.stops))
            break;
        record_stripe(&index, &rows, at, m, with_bitmaps);
    }
    if (!m.stops) { /* Padding with NULs puts a stop at the window's end. */
        char last_stripe[64] = {0};
        m = classify(&x, memcpy(last_stripe, text + at, len - at), at, csv, crlf, true);
    }

    m.delimiters &= low_bits(lowest_bit(m.stops));
    m.row_ends &= low_bits(lowest_bit(m.stops));
    record_stripe(&index, &rows, at, m, with_bitmaps);
    if (with_bitmaps) /* An unaligned load of the last marks reaches into this word. */
        index.marks[at / 64 + 1] = 0;
    *x.next_inner_end = BEFORE_WINDOW;
    out->clean = at + lowest_bit(m.stops);
    out->rows = rows.count;
    out->rows_len = rows.last_ends ? rows.last_stripe + highest_bit(rows.last_ends) + 1 : 0;
    out->any_marks = x.all_marks != 0;
}

/* One function for each format and line end, so that each loop has all the registers to itself. */
#define DEFINE_INDEX_LOOP(name, csv, crlf)                                        \
    static NEVER_INLINE void name(const indexer *x, const char *text, size_t len, \
                                  window_index *index) {                          \
        if (index->separator_bits)                                                \
            index_stripes(*x, text, len, index, csv, crlf, true);                 \
        else                                                                      \
            index_stripes(*x, text, len, index, csv, crlf, false);                \
    }

DEFINE_INDEX_LOOP(index_text, false, false)
DEFINE_INDEX_LOOP(index_text_crlf, false, true)
DEFINE_INDEX_LOOP(index_csv, true, false)
DEFINE_INDEX_LOOP(index_csv_crlf, true, true)

/*
 * For PGINT_STRICT_QUOTES: returns where the first quote in mid-field is detected, or at least
 * `len` if there is none. An opening quote must follow a border (a delimiter or a line end), and a
 * closing quote must be followed by one. If quotes are escaped by doubling, a quote is a border
 * too, since "" closes and then reopens.
 */
static NEVER_INLINE size_t find_stray_quote(const indexer *x, const char *text, size_t len) {
    char padded[64] = {0};
    uint64_t in_quotes = 0, after_escape = 0, after_close = 0, after_border = 1;
    for (size_t at = 0; at < len; at += 64) {
        const char *stripe = len - at >= 64 ? text + at : memcpy(padded, text + at, len - at);
        uint64_t quotes = stripe_find(stripe, x->quote);
        if (x->has_escape)
            quotes &= ~find_escaped(stripe_find(stripe, x->escape), &after_escape);
        const uint64_t hidden = running_xor(quotes) ^ in_quotes;
        in_quotes = 0 - (hidden >> 63);
        const uint64_t borders = stripe_find(stripe, x->delimiter) |
                                 stripe_find(stripe, x->row_end) |
                                 stripe_find(stripe, x->other_end) | (x->has_escape ? 0 : quotes);
        const uint64_t strays = (quotes & hidden & ~following(borders, &after_border)) |
                                (following(quotes & ~hidden, &after_close) & ~borders);
        if (strays)
            return at + lowest_bit(strays);
    }
    return len;
}

static void index_window(const dialect *d, line_end_style style, const char *text, size_t len,
                         window_index *index) {
    const bool has_escape = d->escape != d->quote, crlf = style == LINE_END_CRLF;
    const indexer x = {
        .delimiter = needle_of(d->delimiter),
        .quote = needle_of(d->quote),
        .escape = needle_of((char)(has_escape ? d->escape : '\0')),
        .row_end = needle_of(style == LINE_END_CR ? '\r' : '\n'),
        .other_end = needle_of(style == LINE_END_CR ? '\n' : '\r'),
        .has_escape = has_escape,
        .check_utf8 = d->check_utf8,
        .next_inner_end = index->inner_ends,
        .last_inner_end = index->inner_ends + INNER_ENDS_MAX - 1,
    };
    if (!d->csv) {
        (crlf ? index_text_crlf : index_text)(&x, text, len, index);
        return;
    }
    (crlf ? index_csv_crlf : index_csv)(&x, text, len, index);
    const size_t stray =
        d->strict_quotes && index->any_marks ? find_stray_quote(&x, text, index->clean) : len;
    if (stray < index->clean)
        (crlf ? index_csv_crlf : index_csv)(&x, text, stray, index);
}

#endif
