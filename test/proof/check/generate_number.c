/* Generates decimals and floats, many of them at the points where rounding is hardest. */
#include <math.h>
#include <stdlib.h>

#include "generate_typed.h"

void add_digits(uint64_t *random, draft *t, int count) {
    static const char *const alphabets[] = {"0123456789", "0123456789", "0123456789", "0123456789",
                                            "0000000005", "9999999994", "0000045999"};
    for (const char *alphabet = PICK(random, alphabets); count > 0; count--)
        add_byte(t, alphabet[below(random, 10)]);
}

/* Draws a length. The style fixes either the length itself or only its maximum. */
static int draw_length(uint64_t *style, uint64_t *random, int most) {
    const int bound = between(style, 0, most);
    return one_in(style, 2) ? bound : between(random, bound > 0, bound);
}

void add_number(uint64_t *style, uint64_t *random, draft *t, int usual_scale) {
    static const int sizes[] = {2, 3, 4, 4, 6, 8, 10, 12, 18, 22, 45};
    static const int exponents[] = {3, 3, 25, 50, 350, 17000, 140000, 1100000000};
    if (one_in(style, 2) && one_in(random, 3))
        add_byte(t, one_in(random, 30) ? '+' : '-');
    const int whole = draw_length(style, random, PICK(style, sizes));
    const int fraction = one_in(style, 2) && usual_scale >= 0 && usual_scale < 50
                             ? usual_scale
                             : draw_length(style, random, PICK(style, sizes));
    const size_t start = t->len;
    add_digits(random, t, whole ? whole : !one_in(style, 4));
    if (!one_in(style, 3) && whole > 1 && start < t->len && t->bytes[start] == '0')
        t->bytes[start] = '1';
    if (fraction || one_in(style, 20))
        add_byte(t, '.');
    add_digits(random, t, fraction);
    if (one_in(style, 5) && (one_in(style, 2) || one_in(random, 3))) {
        const int most = PICK(style, exponents);
        add_byte(t, one_in(style, 4) ? 'E' : 'e');
        add_format(t, one_in(style, 2) ? "%+03d" : "%d",
                   between(random, 0, most) * (one_in(random, 2) ? 1 : -1));
    }
}

void add_odd_number(uint64_t *random, draft *t) {
    static const char *const words[] = {"NaN",
                                        "-nan",
                                        "+NAN",
                                        "nan(1)",
                                        "inf",
                                        "-Inf",
                                        "+infinity",
                                        "Infinity",
                                        "infinit",
                                        "abc",
                                        "",
                                        ".",
                                        "-",
                                        "-.",
                                        "-0",
                                        "-0.00",
                                        "0e0",
                                        "e5",
                                        "1e",
                                        "1e+",
                                        "0x",
                                        "0x.",
                                        "0x.8",
                                        "0x1p",
                                        "0X1.8P-1",
                                        "1_000.000_1e1_0",
                                        "0e-16383",
                                        "0e-16384",
                                        "9e131071",
                                        "1e131072",
                                        "0e1073741823",
                                        "0e1073741824",
                                        "1e99999999999999999999",
                                        "1e-99999999999999999999",
                                        "1,000",
                                        "$1.50"};
    static const unsigned bases[] = {16, 16, 8, 2};
    if (one_in(random, 2)) {
        add_text(t, PICK(random, words));
        return;
    }
    const uint64_t high = one_in(random, 3) ? random_next(random) >> below(random, 9) : 0;
    add_magnitude(t, high, random_next(random) >> below(random, 64), PICK(random, bases));
    add_digits(random, t, one_in(random, 4) ? between(random, 1, 6) : 0);
}

/* A float's mantissa and exponent, often at an end of the range or of a binade. */
static uint64_t draw_float(uint64_t *random, bool single, int *exponent) {
    const int bits = single ? 24 : 53, least = single ? -149 : -1074, most = single ? 104 : 971;
    const uint64_t top = UINT64_C(1) << (bits - 1),
                   edges[] = {top, top + 1, 2 * top - 1, 2 * top - 2};
    const int exponents[] = {least, most, between(random, least, most),
                             between(random, -bits - 20, 12)};
    *exponent = exponents[one_in(random, 2) ? 3 : below(random, 4)];
    const uint64_t mantissa =
        one_in(random, 5) ? PICK(random, edges) : top + random_below(random, top);
    return *exponent == least ? mantissa >> below(random, (size_t)bits + 1) : mantissa;
}

/*
 * Writes the exact decimal digits of odd * 2^exponent. Returns the power of ten to scale them by.
 */
static int exact_digits(draft *t, uint64_t odd, int exponent) {
    enum { BASE = 1000000000 };
    uint64_t limbs[100] = {odd % BASE, odd / BASE};
    size_t len = limbs[1] ? 2 : 1;
    for (int left = abs(exponent); left > 0;) {
        uint64_t factor = 1, carry = 0;
        for (; left > 0 && factor < BASE / 5; left--)
            factor *= exponent < 0 ? 5 : 2;
        for (size_t i = 0; i < len || carry; i++) {
            carry += limbs[i] * factor;
            limbs[i] = carry % BASE;
            carry /= BASE;
            len += i == len;
        }
    }
    for (size_t i = len; i--;)
        add_format(t, i + 1 == len ? "%u" : "%09u", (unsigned)limbs[i]);
    return exponent < 0 ? exponent : 0;
}

/* A number halfway between two floats: exact, truncated, or slightly above. */
static void add_halfway(uint64_t *random, draft *t, bool single) {
    int exponent;
    uint64_t odd = 2 * draw_float(random, single, &exponent) + 1;
    if (one_in(random, 4)) { /* Above halfway by one bit, just past a normal float's precision. */
        const int shift = (single ? 24 : 53) + between(random, 0, 1) - (63 - __builtin_clzll(odd));
        odd = odd << shift | 1;
        exponent -= shift;
    }
    if (one_in(random, 6)) {
        /* In hex, with no fraction or with one like .0001. */
        const int places = one_in(random, 2) ? 0 : between(random, 1, 17);
        add_format(t, "0x%llx.%.*dp%d", (unsigned long long)odd, places, places > 0, exponent - 1);
        return;
    }
    char room[1000];
    draft digits = {room, 0, sizeof room};
    const int power = exact_digits(&digits, odd, exponent - 1) + (int)digits.len - 1;
    const size_t kept = (size_t)between(random, single ? 7 : 15, 21);
    if (one_in(random, 2) && kept < digits.len) {
        digits.len = kept;
        room[kept - 1] = (char)(room[kept - 1] + (room[kept - 1] < '9' && one_in(random, 2)));
    } else if (one_in(random, 2)) {
        add_format(&digits, "%0*d", between(random, 1, 60), between(random, 0, 1));
    }
    const int whole = power >= 0 && power < (int)digits.len ? power + 1 : 1;
    add_format(t, "%.*s.%.*s", whole, room, (int)digits.len - whole, room + whole);
    if (whole != power + 1)
        add_format(t, "e%d", power);
}

void add_float(uint64_t *style, uint64_t *random, draft *t, bool single) {
    int exponent;
    const double mantissa = (double)draw_float(random, single, &exponent);
    if (one_in(style, 5))
        add_halfway(random, t, single);
    else if (one_in(style, 3))
        add_format(t, "%.*g", (single ? 9 : 17) - between(style, 0, 2),
                   ldexp(one_in(random, 4) ? -mantissa : mantissa, exponent));
    else
        add_number(style, random, t, -1);
}
