/* The three integer types as one: pass a constant `type`, and each of these folds away. */
#ifndef PGINT_INTEGER_H
#define PGINT_INTEGER_H

#include <pgint/base.h>

#include "bits.h"

enum { INTEGER_TYPES = 3 };

ALWAYS_INLINE bool is_integer(pgint_type type) {
    return type == PGINT_I16 || type == PGINT_I32 || type == PGINT_I64;
}

/* 0, 1 or 2: an integer type's place in a table. */
ALWAYS_INLINE size_t type_index(pgint_type type) {
    return type / 4;
}

ALWAYS_INLINE uint64_t type_max(pgint_type type) {
    return UINT64_MAX >> (65 - 8 * type);
}

/* Digits in type_max. So many digits never overflow 64 bits, which keeps range tests exact. */
ALWAYS_INLINE size_t type_digits(pgint_type type) {
    return type == PGINT_I16 ? 5 : type == PGINT_I32 ? 10 : 19;
}

/* Room for one integer of any type. */
typedef union {
    int16_t i16;
    int32_t i32;
    int64_t i64;
} any_integer;

/* Stores the low bits of `bits` as element `index` of an array of `type`. */
ALWAYS_INLINE void store_integer(void *array, size_t index, uint64_t bits, pgint_type type) {
    if (type == PGINT_I16)
        ((uint16_t *)array)[index] = (uint16_t)bits;
    else if (type == PGINT_I32)
        ((uint32_t *)array)[index] = (uint32_t)bits;
    else
        ((uint64_t *)array)[index] = bits;
}

/* In these two, `negative` is 0 or 1, so that a random sign costs no branch. */
ALWAYS_INLINE bool fits_type(uint64_t magnitude, uint64_t negative, pgint_type type) {
    return magnitude <= type_max(type) + negative;
}

ALWAYS_INLINE uint64_t with_sign(uint64_t magnitude, uint64_t negative) {
    return (magnitude ^ -negative) + negative;
}

#endif
