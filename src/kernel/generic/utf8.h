/*
 * Checks UTF-8 a stripe at a time. Each lead byte announces where its continuation bytes must be,
 * and that mask must equal the mask of actual continuation bytes:
 *
 *     bytes           61 C3 A9 E2 82 AC E2 82 20
 *     at least C0      .  x  .  x  .  .  x  .  .     announces the next byte
 *     at least E0      .  .  .  x  .  .  x  .  .     and the one after that
 *     announced        .  .  x  .  x  x  .  x  x
 *     80 to BF         .  .  x  .  x  x  .  x  .     the last character is cut short
 *
 * The lead bytes E0, ED, F0 and F4 restrict the second byte, which rules out overlong forms,
 * surrogates and all above U+10FFFF. The checks for longer characters are skipped in stripes that
 * have none.
 */
#ifndef PGINT_KERNEL_GENERIC_UTF8_H
#define PGINT_KERNEL_GENERIC_UTF8_H

#include "../primitives.h"

/* What the characters at the end of a stripe demand of the next one. */
typedef struct {
    uint64_t announced;
    uint64_t after_e0, after_ed, after_f0, after_f4;
} utf8_carry;

/* Shifts a mask to the following byte. *carry takes the top bit from one stripe to the next. */
ALWAYS_INLINE uint64_t following(uint64_t bits, uint64_t *carry) {
    const uint64_t moved = bits << 1 | *carry;
    *carry = bits >> 63;
    return moved;
}

ALWAYS_INLINE uint64_t after_byte(const char *stripe, uint8_t byte, uint64_t *carry) {
    return following(stripe_find(stripe, needle_of((char)byte)), carry);
}

/*
 * Returns 0 if the stripe is valid. Otherwise the lowest set bit is at most three bytes after the
 * start of the first bad character.
 */
ALWAYS_INLINE uint64_t find_bad_utf8(const char *stripe, utf8_carry *carry) {
    const uint64_t non_ascii = stripe_find_at_least(stripe, 0x80);
    if (!(non_ascii | carry->announced))
        return 0;

    /* C0 and C1 start only overlong forms, so they count as continuation bytes that are wrong. */
    const uint64_t two_or_more = stripe_find_at_least(stripe, 0xC2);
    const uint64_t three_or_more = stripe_find_at_least(stripe, 0xE0);
    uint64_t bad = stripe_find_at_least(stripe, 0xC0) & ~two_or_more;
    uint64_t announced = carry->announced | two_or_more << 1, left_over = two_or_more >> 63;
    if (three_or_more | carry->announced) {
        const uint64_t four = stripe_find_at_least(stripe, 0xF0);
        const uint64_t from_a0 = stripe_find_at_least(stripe, 0xA0);
        announced |= three_or_more << 2 | four << 3;
        left_over |= three_or_more >> 62 | four >> 61;
        bad |= (after_byte(stripe, 0xE0, &carry->after_e0) & ~from_a0) |
               (after_byte(stripe, 0xED, &carry->after_ed) & from_a0);
        if (four | carry->after_f0 | carry->after_f4) {
            const uint64_t from_90 = stripe_find_at_least(stripe, 0x90);
            bad |= (after_byte(stripe, 0xF0, &carry->after_f0) & ~from_90) |
                   (after_byte(stripe, 0xF4, &carry->after_f4) & from_90) |
                   stripe_find_at_least(stripe, 0xF5);
        }
    }
    carry->announced = left_over;
    return bad | (announced ^ (non_ascii & ~two_or_more));
}

#endif
