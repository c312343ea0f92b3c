/* The reference for arrays and vectors. */
#include "typed.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SPACES " \t\n\v\f\r"

static typed_answer refusal(pgint_status status, span message) {
    return (typed_answer){.status = status, .checked = status, .message = message};
}

static span span_of_text(const char *text) {
    return (span){text, strlen(text)};
}

static const char *after_spaces(const char *at) {
    return at + strspn(at, SPACES);
}

/* ---- Arrays ---- */

static bool may_have_bounds(const char *at) {
    if (*at++ != '[')
        return false;
    const bool may_be_below_one = *at == '-' || at[*at == '+'] == '0';
    at += *at == '+' || *at == '-';
    const size_t digits = strspn(at, "0123456789");
    if (digits == 0 || digits > 9)
        return digits > 9;
    return at[digits] == ':' ||
           (at[digits] == ']' && (may_be_below_one || *after_spaces(at + digits + 1)));
}

/* `text` is the input as a C string, in which a NUL has become another junk byte. */
static typed_answer read_array(arena *memory, pgint_sql_type type, span input, const char *text,
                               typed_answer a) {
    const typed_answer malformed =
        refusal(PGINT_ERR_SYNTAX, quoting(memory, "malformed array literal: ", input, ""));
    const typed_answer unsupported = refusal(
        PGINT_ERR_UNSUPPORTED,
        quoting(memory, "pgint reads no array with bounds, backslashes or several dimensions: ",
                input, ""));
    const char *at = after_spaces(text);
    if (*at != '{')
        return may_have_bounds(at) ? unsupported : malformed;
    if (*after_spaces(at + 1) == '{')
        return unsupported;
    if (*after_spaces(at + 1) == '}')
        at = after_spaces(at + 1);

    /* `at` is at the brace or comma before an element. */
    while (*at != '}') {
        const char *start = after_spaces(at + 1);
        const bool is_quoted = *start == '"';
        start += is_quoted;
        size_t len = strcspn(start, is_quoted ? "\"\\" : ",{}\"\\");
        if (start[len] == '\\')
            return unsupported;
        if (!start[len] || (!is_quoted && !len))
            return malformed;
        at = after_spaces(start + len + is_quoted);
        if (!*at || !strchr(is_quoted ? ",{}" : ",}", *at))
            return malformed;
        while (!is_quoted && isspace((unsigned char)start[len - 1]))
            len--;

        const bool is_null = !is_quoted && len == 4 && strncasecmp(start, "NULL", 4) == 0;
        const typed_answer element =
            is_null ? answer_of(PGINT_OK)
                    : reference_convert(memory, element_type(type), (pgint_date_style){0},
                                        (span){input.bytes + (start - text), len});
        if (element.status != PGINT_OK || *at == '{')
            return element.status != PGINT_OK ? element : malformed;
        memcpy(a.elements + a.element_count * element_size(type), &element.value,
               element_size(type));
        a.element_is_null[a.element_count++] = is_null;
    }
    return *after_spaces(at + 1) ? malformed : a;
}

/* ---- Vectors ---- */

static typed_answer read_vector(arena *memory, pgint_sql_type type, span input, const char *text,
                                typed_answer a) {
    const typed_answer invalid = refusal(
        PGINT_ERR_SYNTAX, quoting(memory, "invalid input syntax for type vector: ", input, ""));
    const char *at = after_spaces(text);
    if (*at != '[')
        return invalid;
    if (*after_spaces(at + 1) == ']')
        return refusal(PGINT_ERR_DATA, span_of_text("vector must have at least 1 dimension"));

    while (*at != ']') {
        if (a.element_count == 16000)
            return refusal(PGINT_ERR_LIMIT,
                           span_of_text("vector cannot have more than 16000 dimensions"));
        const char *start = after_spaces(at + 1);
        char *end;
        const float value = strtof(start, &end);
        const span number = {start, (size_t)(end - start)};
        if (!number.len)
            return invalid;
        if (isnan(value))
            return refusal(PGINT_ERR_DATA, span_of_text("NaN not allowed in vector"));
        const typed_answer as_real =
            reference_convert(memory, element_type(type), (pgint_date_style){0}, number);
        if (isinf(value))
            return as_real.status == PGINT_OK
                       ? refusal(PGINT_ERR_DATA,
                                 span_of_text("infinite value not allowed in vector"))
                       : refusal(PGINT_ERR_RANGE,
                                 quoting(memory, "", number, " is out of range for type vector"));
        if (is_beyond_postgres(as_real.status))
            return as_real;
        memcpy(a.elements + a.element_count++ * sizeof value, &value, sizeof value);
        at = after_spaces(end);
        if (*at != ',' && *at != ']')
            return invalid;
    }
    if (*after_spaces(at + 1))
        return invalid;
    if (type.precision && a.element_count != (size_t)type.precision)
        return refusal(PGINT_ERR_DATA,
                       span_of_text(arena_print(memory, "expected %d dimensions, not %d",
                                                (int)type.precision, (int)a.element_count)));
    return a;
}

/* If the text is in square brackets, swaps those with braces throughout. */
static void swap_brackets(char *text, const char *bare) {
    const bool is_square = bare[0] == '[' && bare[strlen(bare) - 1] == ']';
    for (; is_square && (text = strpbrk(text, "[]{}")); text++)
        *text ^= '[' ^ '{';
}

typed_answer reference_array(arena *memory, pgint_sql_type type, span input,
                             bool takes_square_brackets) {
    if (type.oid == PGINT_SQL_VECTOR && (type.precision < 0 || type.precision > 16000))
        return refusal(PGINT_ERR_USAGE,
                       span_of_text("there is no such type, date_order or utc_offset"));
    const typed_answer empty = {.elements = arena_take(memory, input.len * element_size(type)),
                                .element_is_null = arena_take(memory, input.len)};
    char *text = terminated(memory, input);
    if (type.oid == PGINT_SQL_VECTOR)
        return read_vector(memory, type, input, text, empty);
    if (takes_square_brackets)
        swap_brackets(text, bare_text(memory, input));
    return read_array(memory, type, input, text, empty);
}
