#include "designs.h"

#include <ctype.h>

#include "base/integer.h"
#include "general/integer.h"

ALWAYS_INLINE unsigned digit_at(const char *s) {
    return (uint8_t)(*s - '0');
}

/* Appends a digit. The value is accumulated as a negative number, since -INT_MIN would overflow. */
ALWAYS_INLINE bool append_overflows(int64_t *value, unsigned digit, pgint_type type) {
#define APPEND_AS(integer)                                                 \
    {                                                                      \
        integer next = (integer)*value;                                    \
        if (UNLIKELY(__builtin_mul_overflow(next, (integer)10, &next)) ||  \
            UNLIKELY(__builtin_sub_overflow(next, (integer)digit, &next))) \
            return true;                                                   \
        *value = next;                                                     \
        return false;                                                      \
    }
    if (type == PGINT_I16)
        APPEND_AS(int16_t)
    if (type == PGINT_I32)
        APPEND_AS(int32_t)
    APPEND_AS(int64_t)
}

ALWAYS_INLINE bool store_negated(int64_t value, bool negative, void *out, pgint_type type) {
    if (!negative) {
        if (UNLIKELY(value == -(int64_t)type_max(type) - 1))
            return false;
        value = -value;
    }
    store_integer(out, 0, (uint64_t)value, type);
    return true;
}

ALWAYS_INLINE pgint_status design_a(const char *s, void *out, pgint_type type) {
    while (isspace((uint8_t)*s))
        s++;
    const bool negative = *s == '-';
    if (negative || *s == '+')
        s++;
    if (UNLIKELY(digit_at(s) > 9))
        return PGINT_ERR_SYNTAX;
    int64_t value = 0;
    for (; digit_at(s) <= 9; s++)
        if (append_overflows(&value, digit_at(s), type))
            return PGINT_ERR_RANGE;
    while (*s && isspace((uint8_t)*s))
        s++;
    if (UNLIKELY(*s))
        return PGINT_ERR_SYNTAX;
    return store_negated(value, negative, out, type) ? PGINT_OK : PGINT_ERR_RANGE;
}

ALWAYS_INLINE pgint_status design_b(const char *s, void *out, pgint_type type) {
    return pgint_general_strtoint(s, out, type);
}

ALWAYS_INLINE pgint_status design_c(const char *s, void *out, pgint_type type) {
    const bool negative = *s == '-';
    const char *first = negative ? s + 1 : s, *at = first;
    int64_t value = 0;
    for (; digit_at(at) <= 9; at++)
        if (append_overflows(&value, digit_at(at), type))
            return design_b(s, out, type);
    if (UNLIKELY(*at || at == first || !store_negated(value, negative, out, type)))
        return design_b(s, out, type);
    return PGINT_OK;
}

ALWAYS_INLINE pgint_status design_d(const char *s, void *out, pgint_type type) {
    const bool negative = *s == '-';
    const char *at = negative ? s + 1 : s;
    uint64_t magnitude = digit_at(at++);
    if (UNLIKELY(magnitude > 9))
        return design_b(s, out, type);
    for (; digit_at(at) <= 9; at++) {
        if (UNLIKELY(magnitude > (type_max(type) + 1) / 10))
            return design_b(s, out, type);
        magnitude = magnitude * 10 + digit_at(at);
    }
    if (UNLIKELY(*at || !fits_type(magnitude, negative, type)))
        return design_b(s, out, type);
    store_integer(out, 0, negative ? -magnitude : magnitude, type);
    return PGINT_OK;
}

ALWAYS_INLINE pgint_status empty_call(const char *s, void *out, pgint_type type) {
    (void)s;
    store_integer(out, 0, 0, type);
    return PGINT_OK;
}

#define DEFINE_WIDTH(name, bits)                        \
    pgint_status name##bits(const char *s, void *out) { \
        return name(s, out, PGINT_I##bits);             \
    }
#define DEFINE_DESIGN(name) DEFINE_WIDTH(name, 16) DEFINE_WIDTH(name, 32) DEFINE_WIDTH(name, 64)

DEFINE_DESIGN(design_a)
DEFINE_DESIGN(design_b)
DEFINE_DESIGN(design_c)
DEFINE_DESIGN(design_d)
DEFINE_DESIGN(empty_call)
