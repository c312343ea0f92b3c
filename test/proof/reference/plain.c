#include <string.h>

#include "reference.h"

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

list_outcome reference_list(c_integer type, span input, const char *separators, int64_t *values,
                            size_t capacity) {
    for (size_t at = 0, count = 0;; count++) {
        at = end_of_run(input, at, separators, true);
        if (at == input.len || count == capacity)
            return (list_outcome){PGINT_OK, count, at};
        const size_t len = end_of_run(input, at, separators, false) - at;
        const parsed field = reference_from_chars(type, input.bytes + at, len);
        if (field.used < len || field.status != PGINT_OK)
            return (list_outcome){field.used < len ? PGINT_ERR_SYNTAX : field.status, count, at};
        values[count] = field.value;
        at += len;
    }
}
