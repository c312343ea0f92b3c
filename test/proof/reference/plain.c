#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "typed.h"

parsed reference_from_chars(c_integer type, const char *s, size_t len) {
    const bool negative = type.is_signed && len > 0 && s[0] == '-';
    const uint64_t most = (UINT64_MAX >> (64 - 8 * type.size + type.is_signed)) + negative;
    uint64_t magnitude = 0;
    bool fits = true;
    size_t at = negative;
    for (; at < len && s[at] >= '0' && s[at] <= '9'; at++) {
        const unsigned digit = (unsigned)(s[at] - '0');
        fits = fits && magnitude <= (most - digit) / 10;
        magnitude = magnitude * 10 + digit;
    }
    if (at == negative)
        return (parsed){PGINT_ERR_SYNTAX, 0, 0};
    return fits ? (parsed){PGINT_OK, (int64_t)(negative ? -magnitude : magnitude), at}
                : (parsed){PGINT_ERR_RANGE, 0, at};
}

#ifdef __SIZEOF_INT128__
parsed reference_from_chars_128(bool is_signed, const char *s, size_t len, __uint128_t *value) {
    const bool negative = is_signed && len > 0 && s[0] == '-';
    const char *limit = !is_signed ? "340282366920938463463374607431768211455"
                        : negative ? "170141183460469231731687303715884105728"
                                   : "170141183460469231731687303715884105727";
    size_t end = negative, significant = 0;
    for (*value = 0; end < len && s[end] >= '0' && s[end] <= '9'; end++) {
        significant += significant || s[end] != '0';
        *value = *value * 10 + (unsigned)(s[end] - '0');
    }
    if (end == negative)
        return (parsed){PGINT_ERR_SYNTAX, 0, 0};
    const bool fits = significant == strlen(limit)
                          ? memcmp(s + end - significant, limit, significant) <= 0
                          : significant < strlen(limit);
    *value = !fits ? 0 : negative ? -*value : *value;
    return (parsed){fits ? PGINT_OK : PGINT_ERR_RANGE, 0, end};
}
#endif

static size_t end_of_run(span input, size_t at, const char *separators, bool of_separators) {
    while (at < input.len &&
           (input.bytes[at] && strchr(separators, input.bytes[at])) == of_separators)
        at++;
    return at;
}

static parsed read_integer_field(c_integer type, span field) {
    const parsed result = reference_from_chars(type, field.bytes, field.len);
    return result.used < field.len ? (parsed){PGINT_ERR_SYNTAX, 0, 0} : result;
}

/* Only the type's size counts. */
static parsed read_float_field(c_integer type, span field) {
    arena memory = {0};
    const char *text = terminated(&memory, field);
    char *end;
    const double wide = strtod(text, &end);
    const float narrow = strtof(text, NULL);
    parsed result = {PGINT_ERR_SYNTAX, 0, 0};
    if (!*end && text[0] != '+' && !strpbrk(text, "xX( \t\n\v\f\r")) {
        const pgint_sql_type real = {type.size == 4 ? PGINT_SQL_FLOAT4 : PGINT_SQL_FLOAT8, 0, 0};
        const typed_answer a = reference_typed(&memory, real, field);
        result.status = a.status == PGINT_UNDECIDED ? PGINT_OK : a.status;
        memcpy(&result.value, &a.value, type.size);
        /* A subnormal that is just above a tie, and that strtod may have rounded down. */
        if (a.status == PGINT_UNDECIDED) {
            const long double exact = strtold(text, NULL);
            const float single =
                fabsl(exact) > fabsf(narrow) ? nextafterf(narrow, copysignf(1, narrow)) : narrow;
            const double twice =
                fabsl(exact) > fabs(wide) ? nextafter(wide, copysign(1, wide)) : wide;
            memcpy(&result.value, type.size == 4 ? (const void *)&single : &twice, type.size);
        }
    }
    arena_free(&memory);
    return result;
}

static list_outcome read_list(parsed (*read_field)(c_integer, span), c_integer type, span input,
                              const char *separators, int64_t *values, size_t capacity) {
    for (size_t at = 0, count = 0;; count++) {
        at = end_of_run(input, at, separators, true);
        if (at == input.len || count == capacity)
            return (list_outcome){PGINT_OK, count, at};
        const size_t len = end_of_run(input, at, separators, false) - at;
        const parsed field = read_field(type, (span){input.bytes + at, len});
        if (field.status != PGINT_OK)
            return (list_outcome){field.status, count, at};
        values[count] = field.value;
        at += len;
    }
}

list_outcome reference_list(c_integer type, span input, const char *separators, int64_t *values,
                            size_t capacity) {
    return read_list(read_integer_field, type, input, separators, values, capacity);
}

list_outcome reference_float_list(size_t size, span input, const char *separators, int64_t *values,
                                  size_t capacity) {
    return read_list(read_float_field, (c_integer){size, true}, input, separators, values,
                     capacity);
}
