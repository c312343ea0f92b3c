/*
 * real and double precision, with any spaces around them. PostgreSQL takes what strtod takes:
 *
 *     input  = [ "+" | "-" ] ( "NaN" | "Infinity" | "inf" | number )
 *     number = ( dec+ [ "." dec* ] | "." dec+ ) [ "e" [ "+" | "-" ] dec+ ]
 *            | "0x" ( hex+ [ "." hex* ] | "." hex+ ) [ "p" [ "+" | "-" ] dec+ ]
 */
#include "binary.h"
#include "typed.h"

/* An exponent that lacks digits is no part of the number. */
static int64_t take_exponent(lexer *text, const char *letter) {
    const int64_t beyond_any_length = INT64_C(1) << 58;
    lexer ahead = *text;
    if (!take_word(&ahead, letter))
        return 0;
    const bool negative = take_sign(&ahead);
    int64_t exponent = 0;
    for (; is_digit(look(&ahead, 0)); text->at = ++ahead.at)
        if (exponent < beyond_any_length)
            exponent = exponent * 10 + (*ahead.at - '0');
    return negative ? -exponent : exponent;
}

static verdict range_verdict(uint64_t bits, float_format format) {
    if (bits & LIBC_DEPENDENT_FLOAT)
        return PGINT_UNDECIDED;
    return bits == 0 || bits == infinity_of(format) ? PGINT_ERR_RANGE : PGINT_OK;
}

static verdict take_decimal_float(lexer *text, float_format format, uint64_t *bits) {
    const char *first = text->at;
    const int64_t whole = (int64_t)take_digits(text);
    const int64_t count = whole + (take(text, '.') ? (int64_t)take_digits(text) : 0);
    if (!count)
        return PGINT_ERR_SYNTAX;
    const digit_string number = significant_digits(first, count, whole + take_exponent(text, "e"));
    *bits = pgint_nearest_to_decimal(number, format);
    return number.count ? range_verdict(*bits, format) : PGINT_OK;
}

static verdict take_hex_float(lexer *text, float_format format, uint64_t *bits) {
    uint64_t leading = 0;
    int64_t exponent = 0;
    bool after_point = false, any_digit = false, inexact = false;
    for (;; text->at++) {
        after_point = after_point || take(text, '.');
        const unsigned digit = hex_value(look(text, 0));
        if (digit == NO_DIGIT)
            break;
        const bool has_room = leading >> 60 == 0;
        leading = has_room ? leading << 4 | digit : leading;
        inexact |= !has_room && digit;
        exponent += 4 * (!has_room - after_point);
        any_digit = true;
    }
    if (!any_digit)
        return PGINT_ERR_SYNTAX;
    exponent += take_exponent(text, "p");
    *bits = leading ? pgint_nearest_to_binary(leading, inexact, exponent, format) : 0;
    return leading ? range_verdict(*bits, format) : PGINT_OK;
}

static verdict take_unsigned_float(lexer *text, float_format format, uint64_t *bits) {
    if (look(text, 0) == '0' && (look(text, 1) | 0x20) == 'x') {
        text->at += 2;
        return take_hex_float(text, format, bits);
    }
    if (!is_letter(look(text, 0)))
        return take_decimal_float(text, format, bits);
    *bits = infinity_of(format);
    if (take_infinity(text))
        return PGINT_OK;
    if (!take_word(text, "nan"))
        return PGINT_ERR_SYNTAX;
    *bits |= UINT64_C(1) << (format.fraction_bits - 1);
    /* What "NaN(1)" means is up to the server's C library. */
    return look(text, 0) == '(' ? PGINT_UNDECIDED : PGINT_OK;
}

verdict pgint_take_float(lexer *text, target_kind kind, any_value *out) {
    const float_format format = kind == TO_FLOAT4 ? FLOAT4_FORMAT : FLOAT8_FORMAT;
    const uint64_t negative = take_sign(text);
    uint64_t bits = 0;
    const verdict v = take_unsigned_float(text, format, &bits);
    bits &= ~LIBC_DEPENDENT_FLOAT;
    bits |= negative << (format.fraction_bits + format.exponent_bits);
    if (kind == TO_FLOAT4)
        out->word32 = (uint32_t)bits;
    else
        out->word64 = bits;
    return v;
}

/* The server tests the range before it looks for junk. */
verdict pgint_general_float(const target *to, const char *s, size_t len, any_value *out) {
    lexer text = trimmed(s, len);
    any_value value;
    const verdict v = pgint_take_float(&text, to->kind, &value);
    if (v != PGINT_OK)
        return v;
    if (bytes_left(&text))
        return PGINT_ERR_SYNTAX;
    copy_value(out, &value, value_size(to->kind));
    return PGINT_OK;
}
