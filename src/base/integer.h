/*
 * Helpers that are generic over the integer types. With a constant `type`, their tests fold away.
 */
#ifndef PGINT_INTEGER_H
#define PGINT_INTEGER_H

#include <pgint/base.h>

#include "bits.h"

/*
 * An integer type: its size in bytes, plus UNSIGNED if it is unsigned. PGINT_I16, PGINT_I32 and
 * PGINT_I64 are valid values.
 */
typedef unsigned integer_type;

enum { UNSIGNED = 16 };

/* ---- PostgreSQL's types ---- */

enum { INTEGER_TYPES = 3 };

ALWAYS_INLINE bool is_integer(pgint_type type) {
    return type == PGINT_I16 || type == PGINT_I32 || type == PGINT_I64;
}

/* 0, 1 or 2: an integer type's place in a table. */
ALWAYS_INLINE size_t type_index(pgint_type type) {
    return type / 4;
}

/* ---- Any type ---- */

/* X(name, C type, integer_type) */
#define EACH_C_INTEGER(X)          \
    X(i8, int8_t, 1)               \
    X(i16, int16_t, 2)             \
    X(i32, int32_t, 4)             \
    X(i64, int64_t, 8)             \
    X(u8, uint8_t, 1 + UNSIGNED)   \
    X(u16, uint16_t, 2 + UNSIGNED) \
    X(u32, uint32_t, 4 + UNSIGNED) \
    X(u64, uint64_t, 8 + UNSIGNED)

ALWAYS_INLINE size_t type_size(integer_type type) {
    return type % UNSIGNED;
}

ALWAYS_INLINE bool is_signed(integer_type type) {
    return type < UNSIGNED;
}

ALWAYS_INLINE uint64_t type_max(integer_type type) {
    return UINT64_MAX >> (64 - 8 * type_size(type) + is_signed(type));
}

/* Digits in type_max. Any number of that many digits fits in 64 bits, except for uint64_t's 20. */
ALWAYS_INLINE size_t type_digits(integer_type type) {
    const size_t size = type_size(type);
    return size == 1 ? 3 : size == 2 ? 5 : size == 4 ? 10 : is_signed(type) ? 19 : 20;
}

/* Room for one integer of any type. */
typedef union {
    int16_t i16;
    int32_t i32;
    int64_t i64;
} any_integer;

/* Stores the low bits of `bits` as element `index` of an array of `type`. */
ALWAYS_INLINE void store_integer(void *array, size_t index, uint64_t bits, integer_type type) {
    if (type_size(type) == 4)
        ((uint32_t *)array)[index] = (uint32_t)bits;
    else if (type_size(type) == 8)
        ((uint64_t *)array)[index] = bits;
    else if (type_size(type) == 2)
        ((uint16_t *)array)[index] = (uint16_t)bits;
    else
        ((uint8_t *)array)[index] = (uint8_t)bits;
}

/* Element `index` of an array of one of PostgreSQL's types, zero-extended. */
ALWAYS_INLINE uint64_t load_integer(const void *array, size_t index, pgint_type type) {
    return type == PGINT_I16   ? ((const uint16_t *)array)[index]
           : type == PGINT_I32 ? ((const uint32_t *)array)[index]
                               : ((const uint64_t *)array)[index];
}

/*
 * Whether `value` fits `type`, which must be narrower than 64 bits. This relies on narrowing casts
 * wrapping round, as they do in every compiler that pgint supports.
 */
ALWAYS_INLINE bool holds(integer_type type, int64_t value) {
    if (!is_signed(type))
        return (uint64_t)value <= type_max(type);
    return value == (type == 4 ? (int32_t)value : type == 2 ? (int16_t)value : (int8_t)value);
}

/*
 * The next three functions keep the sign as 0 or 1, so that random signs cause no mispredictions.
 */
ALWAYS_INLINE size_t starts_negative(const char *s, integer_type type) {
    return is_signed(type) ? opaque(s[0] == '-') : 0;
}

ALWAYS_INLINE bool fits_type(uint64_t magnitude, uint64_t negative, integer_type type) {
    return magnitude <= type_max(type) + negative;
}

ALWAYS_INLINE uint64_t with_sign(uint64_t magnitude, uint64_t negative) {
    return (magnitude ^ -negative) + negative;
}

#endif
