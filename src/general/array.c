/*
 * Arrays of one dimension as PostgreSQL 18 reads them, and pgvector's vectors. Spaces may stand
 * around every part:
 *
 *     array   = "{" [ element ( "," element )* ] "}"
 *     element = number | '"' number '"' | "NULL"
 *     vector  = "[" float ( "," float )* "]"
 *
 * PostgreSQL and pgvector both read from left to right, so the first fault is the one reported.
 */
#include "array.h"

#include "binary.h"

/* ---- Vectors ---- */

/* Unlike real, a vector takes a number that is too small for a float, as zero. */
static verdict take_coordinate(lexer *text, any_value *out) {
    const verdict v = pgint_take_float(text, TO_FLOAT4, out);
    const uint64_t magnitude = out->word32 & INT32_MAX, infinity = infinity_of(FLOAT4_FORMAT);
    if (v == PGINT_ERR_SYNTAX || v == PGINT_ERR_RANGE)
        return v == PGINT_ERR_RANGE && magnitude == 0 ? PGINT_OK : v;
    return magnitude > infinity    ? VERDICT_NAN_IN_VECTOR
           : magnitude == infinity ? VERDICT_INFINITY_IN_VECTOR
                                   : v;
}

static verdict parse_vector(const target *to, lexer text, pgint_elements *out, array_fault *why) {
    if (!take(&text, '['))
        return PGINT_ERR_SYNTAX;
    take_spaces(&text);
    if (take(&text, ']'))
        return VERDICT_EMPTY_VECTOR;

    const size_t wanted = to->precision ? (size_t)to->precision : MAX_DIMENSIONS;
    size_t count = 0;
    do {
        if (count++ == MAX_DIMENSIONS)
            return PGINT_ERR_LIMIT;
        take_spaces(&text);
        any_value value;
        const char *start = text.at;
        const verdict v = take_coordinate(&text, &value);
        why->element = (lexer){start, text.at};
        if (v != PGINT_OK)
            return v;
        if (out && count <= wanted && !append_elements(out, sizeof(float), &value, 1, 0))
            return PGINT_ERR_USAGE;
        take_spaces(&text);
    } while (take(&text, ','));

    if (!take(&text, ']') || bytes_left(&text))
        return PGINT_ERR_SYNTAX;
    why->dimensions = count;
    return to->precision && count != wanted ? VERDICT_WRONG_DIMENSIONS : PGINT_OK;
}

/* ---- Arrays ---- */

/*
 * Whether the text may start with bounds, as in [0:2]={1,2,3}. The server judges a bound before
 * what follows it, so even a lone [0] or [9999999999] gets an error about bounds.
 */
static bool may_have_bounds(lexer text) {
    enum { DIGITS_THAT_FIT = 9 };
    if (!take(&text, '['))
        return false;
    const bool is_positive = !take_sign(&text) && look(&text, 0) != '0';
    const size_t digits = take_digits(&text);
    return digits > DIGITS_THAT_FIT ||
           (digits &&
            (take(&text, ':') || (take(&text, ']') && (bytes_left(&text) || !is_positive))));
}

/* Moves to the first of the bytes in `stops`, or to a backslash, or to the end. */
static void skip_to(lexer *text, const char *stops) {
    while (bytes_left(text) && *text->at != '\\' && (!*text->at || !strchr(stops, *text->at)))
        text->at++;
}

/* Takes an element and the spaces after it. *element gets its text, without quotes. */
static verdict take_element(lexer *text, const char *brackets, lexer *element, bool *is_null) {
    const bool is_quoted = take(text, '"');
    const char *start = text->at;
    skip_to(text, is_quoted ? "\"" : (const char[]){',', '"', brackets[0], brackets[1], '\0'});
    if (look(text, 0) == '\\')
        return PGINT_ERR_UNSUPPORTED;
    *element = is_quoted ? (lexer){start, text->at} : trimmed(start, (size_t)(text->at - start));
    *is_null = !is_quoted && is_word(*element, "null");
    if (is_quoted ? !take(text, '"') : text->at == start)
        return VERDICT_MALFORMED_ARRAY;
    take_spaces(text);
    const char next = (char)look(text, 0);
    return next == ',' || next == brackets[1] || (is_quoted && next == brackets[0])
               ? PGINT_OK
               : VERDICT_MALFORMED_ARRAY;
}

static verdict parse_number(const target *to, lexer number, any_value *out) {
    return pgint_general_typed(&(target){.kind = to->element}, number.at, bytes_left(&number), out);
}

static verdict parse_array(const target *to, lexer text, pgint_elements *out, array_fault *why) {
    const char *brackets = brackets_for(to, text);
    if (!take(&text, brackets[0]))
        return may_have_bounds(text) ? PGINT_ERR_UNSUPPORTED : VERDICT_MALFORMED_ARRAY;
    take_spaces(&text);
    if (take(&text, brackets[0]))
        return PGINT_ERR_UNSUPPORTED;

    for (bool more = (char)look(&text, 0) != brackets[1]; more; more = take(&text, ',')) {
        take_spaces(&text);
        any_value value = {.word64 = 0};
        bool is_null;
        verdict v = take_element(&text, brackets, &why->element, &is_null);
        if (v != PGINT_OK || (!is_null && (v = parse_number(to, why->element, &value)) != PGINT_OK))
            return v;
        if (out && !append_elements(out, value_size(to->element), &value, 1, is_null))
            return PGINT_ERR_USAGE;
    }
    return take(&text, brackets[1]) && !bytes_left(&text) ? PGINT_OK : VERDICT_MALFORMED_ARRAY;
}

/* ---- Either ---- */

verdict pgint_general_array(const target *to, const char *s, size_t len, pgint_elements *out,
                            array_fault *why) {
    const verdict v = to->kind == TO_VECTOR ? parse_vector(to, trimmed(s, len), out, why)
                                            : parse_array(to, trimmed(s, len), out, why);
    /* Versions of the server disagree on which fault they report first. */
    return v == PGINT_OK || to->is_serverless ? v : PGINT_UNDECIDED;
}

element_kind pgint_general_element(const target *to, const char *s, size_t len, any_value *out) {
    lexer text = trimmed(s, len);
    if (to->kind == TO_VECTOR)
        return take_coordinate(&text, out) == PGINT_OK && !bytes_left(&text) ? ELEMENT_VALUE
                                                                             : ELEMENT_OTHER;
    return is_word(text, "null")                     ? ELEMENT_NULL
           : parse_number(to, text, out) == PGINT_OK ? ELEMENT_VALUE
                                                     : ELEMENT_OTHER;
}
