/* Well-formed UTF-8: no overlong form, no surrogate, nothing above U+10FFFF. */
#ifndef PGINT_UTF8_H
#define PGINT_UTF8_H

#include "bits.h"

/* The length of a character according to its lead byte, without validation. */
ALWAYS_INLINE size_t utf8_lead_len(uint8_t first) {
    return first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : first < 0xF8 ? 4 : 1;
}

/* The length of the character of two or more bytes at s[0..len); 0 if it is bad or cut short. */
ALWAYS_INLINE size_t utf8_multibyte(const char *s, size_t len) {
    const uint8_t *bytes = (const uint8_t *)s, first = bytes[0];
    const size_t count = utf8_lead_len(first);
    if (first < 0xC2 || first > 0xF4 || count > len)
        return 0;
    const uint8_t min = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const uint8_t max = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < min || bytes[1] > max)
        return 0;
    for (size_t i = 2; i < count; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    return count;
}

#endif
