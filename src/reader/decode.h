/*
 * Removes the quotes and escapes from a field. The runs of bytes between them are copied by a
 * function that the caller supplies, so that the fast path can look up a run's end in its index.
 */
#ifndef PGINT_READER_DECODE_H
#define PGINT_READER_DECODE_H

#include "format.h"

/* Copies from raw[0..len) up to its first quote or escape, and returns how many bytes that is. */
typedef size_t run_copier(const void *context, const char *raw, size_t len, char *to);

typedef struct {
    size_t len;
    /* A quote is left open, or an escape has produced a NUL or a non-ASCII byte. */
    bool needs_check;
} decoding;

/* ---- Text ---- */

ALWAYS_INLINE unsigned hex_value(char c) {
    const unsigned digit = (unsigned)c - '0', letter = ((unsigned)c | 0x20) - 'a';
    return digit <= 9 ? digit : letter < 6 ? letter + 10 : 16;
}

/* Reads up to `most` digits from text[*at..len) as a byte. */
ALWAYS_INLINE char read_code(const char *text, size_t len, size_t *at, unsigned base, size_t most) {
    unsigned code = 0;
    for (; most && *at < len && hex_value(text[*at]) < base; most--)
        code = code * base + hex_value(text[(*at)++]);
    return (char)code;
}

/* Reads what follows a backslash, from text[*at..len), which is not empty. */
ALWAYS_INLINE char read_escape(const char *text, size_t len, size_t *at) {
    static const char controls[256] = {
        ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t', ['v'] = '\v'};
    const char c = text[*at];
    if (UNLIKELY(c >= '0' && c <= '7'))
        return read_code(text, len, at, 8, 3);
    ++*at;
    if (UNLIKELY(c == 'x') && *at < len && hex_value(text[*at]) < 16)
        return read_code(text, len, at, 16, 2);
    return (char)(controls[(uint8_t)c] ? controls[(uint8_t)c] : c);
}

/*
 * The byte for a backslash and three octal digits at text[0..4), or 0 if there is something else.
 * Programs escape every byte of a multibyte character, so these come in runs. The digits 0 to 7 are
 * the bytes 30 to 37, so masking off their low three bits must leave "\000".
 */
ALWAYS_INLINE uint8_t octal_escape_at(const char *text) {
    const uint32_t word = load32(text);
    const bool is_octal = (word & 0xF8F8F8FF) == ((uint32_t)'0' * 0x01010100 | '\\');
    return is_octal ? (uint8_t)((word >> 2 & 0xC0) | (word >> 13 & 0x38) | (word >> 24 & 7)) : 0;
}

/* The field must not end in an unescaped backslash. */
ALWAYS_INLINE decoding decode_text(const char *raw, size_t len, char *to, run_copier *copy_run,
                                   const void *context) {
    decoding result = {0};
    for (size_t at = 0;;) {
        const size_t run = copy_run(context, raw + at, len - at, to + result.len);
        result.len += run;
        if ((at += run + 1) > len)
            return result;
        const char c = to[result.len++] = read_escape(raw, len, &at);
        result.needs_check |= (int8_t)c <= 0;
        for (uint8_t byte; len - at >= 4 && UNLIKELY(byte = octal_escape_at(raw + at)); at += 4) {
            to[result.len++] = (char)byte;
            result.needs_check |= byte >= 0x80;
        }
    }
}

/* ---- CSV ---- */

/* Whether text[at] is an escape that makes the next byte data, given that it is inside quotes. */
ALWAYS_INLINE bool escapes_next(dialect d, const char *text, size_t len, size_t at) {
    return text[at] == d.escape && at + 1 < len &&
           (text[at + 1] == d.quote || text[at + 1] == d.escape);
}

ALWAYS_INLINE decoding decode_csv(dialect d, const char *raw, size_t len, char *to,
                                  run_copier *copy_run, const void *context) {
    size_t out = 0;
    bool in_quotes = false;
    for (size_t at = 0; at < len;) {
        if (raw[at] != d.quote && raw[at] != d.escape) {
            const size_t run = copy_run(context, raw + at, len - at, to + out);
            out += run;
            if ((at += run) == len)
                break;
        }
        if (in_quotes && escapes_next(d, raw, len, at))
            to[out++] = raw[++at];
        else if (raw[at] == d.quote)
            in_quotes = !in_quotes;
        else
            to[out++] = raw[at];
        at++;
    }
    return (decoding){out, in_quotes};
}

#endif
