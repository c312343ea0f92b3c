/* The general parser for arrays and vectors, and how their elements are stored. */
#ifndef PGINT_GENERAL_ARRAY_H
#define PGINT_GENERAL_ARRAY_H

#include <pgint/array.h>

#include "typed.h"

/* What an error's message needs to know. */
typedef struct {
    lexer element;     /* The element that was read last. */
    size_t dimensions; /* For VERDICT_WRONG_DIMENSIONS. */
} array_fault;

/*
 * Parses an array or a vector, and appends its elements to `out` unless that is null. After an
 * error some of them may have been appended.
 */
verdict pgint_general_array(const target *to, const char *s, size_t len, pgint_elements *out,
                            array_fault *why);

/* The opening and the closing bracket that `text`, which has no spaces around it, should have. */
ALWAYS_INLINE const char *brackets_for(const target *to, lexer text) {
    const bool is_square =
        to->takes_square_brackets && look(&text, 0) == '[' && text.end[-1] == ']';
    return to->kind == TO_VECTOR || is_square ? "[]" : "{}";
}

typedef enum { ELEMENT_VALUE, ELEMENT_NULL, ELEMENT_OTHER } element_kind;

/*
 * Parses what stands between two commas. ELEMENT_OTHER means that only pgint_general_array can
 * judge it, since it is in quotes, say, or is bad. An ELEMENT_NULL leaves *out alone.
 */
element_kind pgint_general_element(const target *to, const char *s, size_t len, any_value *out);

/*
 * Appends `count` elements of `size` bytes, or zeros if `values` is null. Bit i of `nulls` makes
 * the i-th a NULL. False if they do not fit.
 */
static inline bool append_elements(pgint_elements *out, size_t size, const void *values,
                                   size_t count, uint64_t nulls) {
    const size_t first = out->count, room = min_size(out->capacity, INT32_MAX);
    if (first > room || count > room - first)
        return false;
    if (out->values && values)
        memcpy((char *)out->values + first * size, values, count * size);
    else if (out->values)
        memset((char *)out->values + first * size, 0, count * size);
    if (out->valid && count) {
        uint8_t *bytes = out->valid + first / 8;
        const unsigned earlier = first % 8 ? bytes[0] : 0;
        memset(bytes, 0xFF, (first % 8 + count + 7) / 8);
        bytes[0] = (uint8_t)(earlier | 0xFFU << first % 8);
        FOR_EACH_BIT (i, nulls)
            bytes[(first % 8 + i) / 8] ^= (uint8_t)(1 << (first + i) % 8);
    }
    out->count += count;
    return true;
}

#endif
