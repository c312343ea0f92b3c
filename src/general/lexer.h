/* A cursor over a string, for the general parsers. Only ASCII counts as letters or spaces. */
#ifndef PGINT_GENERAL_LEXER_H
#define PGINT_GENERAL_LEXER_H

#include "../base/bits.h"

typedef struct {
    const char *at;
    const char *end;
} lexer;

enum { NO_DIGIT = 0xFF };

ALWAYS_INLINE bool is_space(unsigned c) {
    return c == ' ' || c - '\t' <= '\r' - '\t';
}

ALWAYS_INLINE bool is_digit(unsigned c) {
    return c - '0' <= 9;
}

ALWAYS_INLINE bool is_letter(unsigned c) {
    return (c | 0x20) - 'a' < 26;
}

/* 0 to 15, or NO_DIGIT. */
ALWAYS_INLINE unsigned hex_value(unsigned c) {
    return is_digit(c) ? c - '0' : (c | 0x20) - 'a' < 6 ? (c | 0x20) - 'a' + 10 : NO_DIGIT;
}

ALWAYS_INLINE size_t bytes_left(const lexer *text) {
    return (size_t)(text->end - text->at);
}

/* The byte `ahead`, or NUL past the end. */
ALWAYS_INLINE unsigned look(const lexer *text, size_t ahead) {
    return bytes_left(text) > ahead ? (uint8_t)text->at[ahead] : 0;
}

ALWAYS_INLINE void take_spaces(lexer *text) {
    while (is_space(look(text, 0)))
        text->at++;
}

/* s[0..len) without the spaces around it. */
ALWAYS_INLINE lexer trimmed(const char *s, size_t len) {
    lexer text = {s, s + len};
    take_spaces(&text);
    while (text.end > text.at && is_space((uint8_t)text.end[-1]))
        text.end--;
    return text;
}

/* The take functions advance only if the text matches. */

ALWAYS_INLINE bool take(lexer *text, char c) {
    const bool found = look(text, 0) == (uint8_t)c;
    text->at += found;
    return found;
}

/* Takes "+" or "-", and returns whether it was "-". */
ALWAYS_INLINE bool take_sign(lexer *text) {
    const unsigned c = look(text, 0);
    text->at += (c == '+') | (c == '-');
    return c == '-';
}

/* Letters, given in lower case, match either case. */
ALWAYS_INLINE bool take_word(lexer *text, const char *word) {
    size_t len = 0;
    for (; word[len]; len++)
        if ((look(text, len) | 0x20) != (uint8_t)word[len])
            return false;
    text->at += len;
    return true;
}

ALWAYS_INLINE bool take_infinity(lexer *text) {
    return take_word(text, "infinity") || take_word(text, "inf");
}

/* Takes a run of digits, of which there may be none. */
ALWAYS_INLINE size_t take_digits(lexer *text) {
    const char *start = text->at;
    while (is_digit(look(text, 0)))
        text->at++;
    return (size_t)(text->at - start);
}

ALWAYS_INLINE bool is_word(lexer text, const char *word) {
    return take_word(&text, word) && !bytes_left(&text);
}

#endif
