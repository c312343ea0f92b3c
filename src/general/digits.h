/* A decimal number of any length, read in place from the text. */
#ifndef PGINT_GENERAL_DIGITS_H
#define PGINT_GENERAL_DIGITS_H

#include "lexer.h"

/* 0.DIGITS * 10^weight. So "0012.50" has the four digits "12.50", and a weight of 2. */
typedef struct {
    const char *next; /* The first digit is not 0. Between two, there may be a "." or a "_". */
    int64_t count;    /* 0 if the number is zero. */
    int64_t weight;
} digit_string;

/* Strips the leading zeros from `count` digits at `first`, `whole` of them before the point. */
ALWAYS_INLINE digit_string significant_digits(const char *first, int64_t count, int64_t whole) {
    for (; count && (*first == '0' || !is_digit((uint8_t)*first)); first++) {
        count -= *first == '0';
        whole -= *first == '0';
    }
    return (digit_string){first, count, whole};
}

/* Removes and returns the first digit, or returns 0 if none is left. */
ALWAYS_INLINE unsigned next_digit(digit_string *number) {
    if (!number->count)
        return 0;
    number->next += !is_digit((uint8_t)*number->next);
    number->count--;
    return (unsigned)(*number->next++ - '0');
}

/* The same for up to 19 digits, as one number. */
ALWAYS_INLINE uint64_t next_digits(digit_string *number, int64_t count) {
    uint64_t value = 0;
    while (count-- > 0)
        value = value * 10 + next_digit(number);
    return value;
}

ALWAYS_INLINE bool only_zeros(digit_string number) {
    while (number.count)
        if (next_digit(&number))
            return false;
    return true;
}

#endif
