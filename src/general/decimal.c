/*
 * numeric, with any spaces around it:
 *
 *     input  = "NaN" | [ "+" | "-" ] ( "Infinity" | "inf" | number )
 *     number = ( digits [ "." [ digits ] ] | "." digits ) [ "e" [ "+" | "-" ] digits ]
 *            | "0x" ( ["_"] hex )+  |  "0o" ( ["_"] oct )+  |  "0b" ( ["_"] bin )+
 *     digits = dec ( ["_"] dec )*
 */
#include "digits.h"
#include "typed.h"
#include "wide.h"

/* The limits of PostgreSQL's numeric. */
enum { MAX_WHOLE_DIGITS = 131072, MAX_SCALE = 16383, MAX_EXPONENT = INT32_MAX / 2 };

typedef struct {
    digit_string digits;
    int64_t scale; /* As written, and so perhaps negative. */
    bool negative;
} numeric;

/* Takes the grammar's `digits`, and returns their count without the underscores. */
static int64_t take_grouped_digits(lexer *text) {
    size_t count = take_digits(text);
    while (count && look(text, 0) == '_' && is_digit(look(text, 1))) {
        text->at++;
        count += take_digits(text);
    }
    return (int64_t)count;
}

/* The server gives up on an exponent as soon as it is too large, whatever follows. */
static verdict read_exponent(lexer *text, int64_t *exponent) {
    const bool negative = take_sign(text);
    const char *first = text->at;
    const int64_t count = take_grouped_digits(text);
    digit_string digits = significant_digits(first, count, count);
    const uint64_t magnitude = digits.count > 10 ? UINT64_MAX : next_digits(&digits, digits.count);
    if (magnitude > MAX_EXPONENT)
        return VERDICT_NUMERIC_OVERFLOW;
    *exponent = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return count ? PGINT_OK : PGINT_ERR_SYNTAX;
}

static verdict read_numeric(lexer text, numeric *n) {
    const char *first = text.at;
    const int64_t whole = take_grouped_digits(&text);
    const int64_t fraction = take(&text, '.') ? take_grouped_digits(&text) : 0;
    if (whole + fraction == 0)
        return PGINT_ERR_SYNTAX;

    int64_t exponent = 0;
    const verdict v = take_word(&text, "e") ? read_exponent(&text, &exponent) : PGINT_OK;
    n->digits = significant_digits(first, whole + fraction, whole + exponent);
    n->scale = fraction - exponent;
    return v == PGINT_OK && bytes_left(&text) ? PGINT_ERR_SYNTAX : v;
}

/* A hex, octal or binary integer rewritten in decimal, with as many digits as any result needs. */
typedef struct {
    char digits[DECIMAL_DIGITS + 2];
} respelling;

/* Returns VERDICT_NO_ROOM for a valid integer whose decimal digits do not fit in `room`. */
static verdict read_in_base(lexer text, unsigned base, respelling *room, numeric *n) {
    /* Up to this length even hex surely fits the server's numeric. Beyond it, only the exact
     * value would tell. */
    if (bytes_left(&text) > MAX_WHOLE_DIGITS * 3 / 4)
        return PGINT_UNDECIDED;
    memset(room->digits, '0', sizeof room->digits);
    unsigned lost = 0;
    do {
        take(&text, '_');
        unsigned carry = hex_value(look(&text, 0));
        if (carry >= base)
            return PGINT_ERR_SYNTAX;
        for (size_t i = sizeof room->digits; i-- && !lost; carry /= 10) {
            carry += (unsigned)(room->digits[i] - '0') * base;
            room->digits[i] = (char)('0' + carry % 10);
        }
        lost = lost ? lost : carry;
    } while (++text.at < text.end);
    n->digits = significant_digits(room->digits, sizeof room->digits, sizeof room->digits);
    return lost ? VERDICT_NO_ROOM : PGINT_OK;
}

/* The first `count` digits, at most DECIMAL_DIGITS, as an integer. */
static wide leading_digits(digit_string *digits, int64_t count) {
    const wide high = {.low = next_digits(digits, count - 19)};
    return wide_times_plus(high, UINT64_C(10000000000000000000),
                           next_digits(digits, count < 19 ? count : 19));
}

static bool rounds_to_one_more_digit(digit_string digits, int64_t count) {
    while (count-- > 0)
        if (next_digit(&digits) != 9)
            return false;
    return next_digit(&digits) >= 5;
}

/* Stores the number times 10^scale, rounded, if that has at most `precision` digits. */
static verdict store_scaled(numeric n, int64_t precision, int64_t scale, any_value *out) {
    const int64_t kept = n.digits.count ? n.digits.weight + scale : 0;
    const int64_t length = kept + (kept >= 0 && rounds_to_one_more_digit(n.digits, kept));
    if (length > precision)
        return PGINT_ERR_RANGE;
    if (length > DECIMAL_DIGITS)
        return VERDICT_NO_ROOM;

    wide value = leading_digits(&n.digits, kept);
    value = wide_times_plus(value, 1, kept >= 0 && next_digit(&n.digits) >= 5);
    if (n.negative)
        value = wide_times_plus((wide){~value.low, ~value.high}, 1, 1);
    out->decimal = (pgint_decimal){.low = value.low, .high = (int64_t)value.high};
    out->scale = (uint16_t)scale;
    return PGINT_OK;
}

static verdict store_as_written(numeric n, any_value *out) {
    if (n.scale > MAX_SCALE || (n.digits.count && n.digits.weight > MAX_WHOLE_DIGITS))
        return VERDICT_NUMERIC_OVERFLOW;
    return store_scaled(n, INT64_MAX, n.scale > 0 ? n.scale : 0, out);
}

/*
 * Stores a plain numeric at the column's fixed scale, unless that would round it or overflow. If
 * the server itself would report an overflow, that error comes first.
 */
static verdict store_exactly(numeric n, const target *to, any_value *out) {
    any_value as_written;
    if (store_as_written(n, &as_written) == VERDICT_NUMERIC_OVERFLOW)
        return VERDICT_NUMERIC_OVERFLOW;
    digit_string rest = n.digits;
    for (int64_t kept = rest.weight + to->scale; kept > 0 && rest.count; kept--)
        next_digit(&rest);
    return only_zeros(rest) && store_scaled(n, to->precision, to->scale, out) == PGINT_OK
               ? PGINT_OK
               : VERDICT_NO_ROOM;
}

verdict pgint_general_decimal(const target *to, const char *s, size_t len, any_value *out) {
    const bool is_plain = to->kind == TO_DECIMAL_AS_WRITTEN || to->is_exact;
    lexer text = trimmed(s, len);
    if (is_word(text, "nan"))
        return VERDICT_NO_ROOM;
    numeric n = {.negative = take_sign(&text)};
    if (take_infinity(&text))
        return bytes_left(&text) ? PGINT_ERR_SYNTAX : is_plain ? VERDICT_NO_ROOM : PGINT_ERR_RANGE;

    respelling room;
    const unsigned letter = look(&text, 0) == '0' ? look(&text, 1) | 0x20 : 0;
    const unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    const verdict v = base == 10 ? read_numeric(text, &n)
                                 : read_in_base((lexer){text.at + 2, text.end}, base, &room, &n);
    if (v == VERDICT_NO_ROOM && !is_plain)
        return to->precision - to->scale <= (int)sizeof room ? PGINT_ERR_RANGE : PGINT_UNDECIDED;
    if (v != PGINT_OK)
        return v;
    if (to->is_exact)
        return store_exactly(n, to, out);
    return is_plain ? store_as_written(n, out) : store_scaled(n, to->precision, to->scale, out);
}
