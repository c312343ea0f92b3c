/*
 * Finds the separators of a window, 64 bytes at a time, as one bit for each byte:
 *
 *     text         1 , " a , b " LF 2 2 , c LF
 *     quotes       . . x . . . x .  . . . . .
 *     inside       . . x x x x . .  . . . . .     the running XOR of the quotes
 *     separators   . x . . . . . x  . . x . x     delimiters and line ends that are not inside
 *
 * It never has to be clever. At anything that takes thought it stops, the plain path reads that
 * row, and a new window starts after it.
 */
#ifndef PGINT_KERNEL_INDEX_H
#define PGINT_KERNEL_INDEX_H

#include "../utf8.h"
#include "kernel.h"

ALWAYS_INLINE uint64_t running_xor(uint64_t bits) {
    UNROLLED
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

/* Each bit moved on to the next byte, through *carry from line to line. */
ALWAYS_INLINE uint64_t following(uint64_t bits, uint64_t *carry) {
    const uint64_t moved = bits << 1 | *carry;
    *carry = bits >> 63;
    return moved;
}

/* The bit of the line's first bad character, if any. *checked is where the last good one ended. */
ALWAYS_INLINE uint64_t find_bad_utf8(const char *text, size_t len, size_t at, uint64_t non_ascii,
                                     size_t *checked) {
    if (*checked > at)
        non_ascii &= ~low_bits(*checked - at);
    while (non_ascii) {
        const size_t first = at + lowest_bit(non_ascii), count = utf8_multibyte(text + first, len - first);
        if (!count)
            return non_ascii & -non_ascii;
        *checked = first + count;
        non_ascii &= ~(low_bits(count) << (first - at));
    }
    return 0;
}

ALWAYS_INLINE void index_lines(const dialect *d, line_end_style style, const char *text, size_t len,
                               window_index *index, bool csv, bool crlf) {
    const bool escapes_matter = !csv || d->escape != d->quote, check_utf8 = d->check_utf8;
    const needle delimiter = needle_of(d->delimiter), quote = needle_of(d->quote);
    const needle escape = needle_of(d->escape);
    const needle row_end = needle_of(style == LINE_END_CR ? '\r' : '\n');
    const needle other_end = needle_of(style == LINE_END_CR ? '\n' : '\r');
    /* Bytes that most lines lack, beside NUL: one test spares their masks. */
    const needle rare_end = crlf ? needle_of(0) : other_end;
    const needle rare_escape = escapes_matter ? escape : needle_of(0);

    uint16_t *const first_separator = index->separators, *separators = first_separator;
    uint64_t *const marks = index->marks;
    uint64_t in_quotes = 0, after_cr = 0, after_escape = 0, any_marks = 0, stop = 0;
    size_t at = 0, rows = 0, rows_len = 0, utf8_checked = 0;
    if (separators)
        *separators++ = BEFORE_WINDOW;

    char last_line[64];
    for (; !stop; at += 64) {
        const char *line = text + at;
        if (UNLIKELY(len - at < 64)) { /* Padding with NULs stops the loop at the window's end. */
            memset(last_line, 0, sizeof last_line);
            line = memcpy(last_line, line, len - at);
        }

        uint64_t delimiters = line_find(line, delimiter), row_ends = line_find(line, row_end);
        uint64_t marked = csv ? line_find(line, quote) : 0;
        if (crlf)
            stop = following(line_find(line, other_end), &after_cr) ^ row_ends;
        if (csv && (marked | in_quotes)) {
            const uint64_t inside = running_xor(marked) ^ in_quotes;
            in_quotes = 0 - (inside >> 63);
            delimiters &= ~inside;
            stop |= row_ends & inside;
        }

        if (line_has_rare(line, rare_end, rare_escape) | (after_escape != 0)) {
            stop |= line_find(line, needle_of(0)) | (crlf ? 0 : line_find(line, other_end));
            if (escapes_matter) {
                const uint64_t escapes = line_find(line, escape);
                const uint64_t structure = csv ? marked
                                               : delimiters | row_ends | line_find(line, needle_of('.')) |
                                                     (crlf ? line_find(line, other_end) : 0);
                stop |= following(escapes, &after_escape) & structure;
                marked |= escapes;
            }
            if (check_utf8)
                stop |= find_bad_utf8(text, len, at, line_find_non_ascii(line), &utf8_checked);
        }

        const uint64_t clean = (stop - 1) & ~stop;
        row_ends &= clean;
        rows += count_bits(row_ends);
        rows_len = row_ends ? at + highest_bit(row_ends) + 1 : rows_len;
        if (first_separator) {
            separators = append_positions(separators, (delimiters & clean) | row_ends, at);
            store64(marks + at / 64, marked);
            any_marks |= marked;
        }
    }

    index->clean = at - 64 + lowest_bit(stop);
    index->rows = rows;
    index->rows_len = rows_len;
    index->separator_count = first_separator ? (size_t)(separators - first_separator) - 1 : 0;
    index->any_marks = any_marks != 0;
}

static void index_window(const dialect *d, line_end_style style, const char *text, size_t len,
                         window_index *index) {
    if (d->csv && style == LINE_END_CRLF)
        index_lines(d, style, text, len, index, true, true);
    else if (d->csv)
        index_lines(d, style, text, len, index, true, false);
    else if (style == LINE_END_CRLF)
        index_lines(d, style, text, len, index, false, true);
    else
        index_lines(d, style, text, len, index, false, false);
}

#endif
