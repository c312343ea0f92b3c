/* What a value or a column is to be converted to. */
#ifndef PGINT_GENERAL_TARGET_H
#define PGINT_GENERAL_TARGET_H

#include <pgint/typed.h>

#include "../base/bits.h"

typedef enum {
    TO_BOOL,
    TO_UUID,
    TO_FLOAT4,
    TO_FLOAT8,
    TO_DECIMAL,
    TO_DECIMAL_AS_WRITTEN,
    TO_DATE,
    TO_TIME,
    TO_TIMESTAMP,
    TO_TIMESTAMPTZ,
    /* These have verdicts, but no values. */
    TO_VARCHAR,
    TO_UNKNOWN,
    TO_MISUSE
} target_kind;

enum { KINDS_WITH_VALUES = TO_VARCHAR };

typedef struct {
    target_kind kind;
    int32_t precision; /* Digits of a decimal, digits of a second, or characters. */
    int32_t scale;
} target;

enum {
    MOST_PRECISION = 1000, /* Of numeric(p, s), and of its scale in either direction. */
    DECIMAL_DIGITS = 38,   /* That a pgint_decimal holds. */
    SECOND_DIGITS = 6
};

/* The bytes of a value in Arrow. A boolean has less than one. */
ALWAYS_INLINE size_t value_size(target_kind kind) {
    return kind == TO_BOOL                                                    ? 0
           : kind == TO_FLOAT4 || kind == TO_DATE                             ? 4
           : kind == TO_FLOAT8 || (kind >= TO_TIME && kind <= TO_TIMESTAMPTZ) ? 8
                                                                              : 16;
}

ALWAYS_INLINE bool numeric_exists(int precision, int scale) {
    return precision >= 1 && precision <= MOST_PRECISION && scale >= -MOST_PRECISION &&
           scale <= MOST_PRECISION;
}

ALWAYS_INLINE target decimal_target(int precision, int scale) {
    return (target){numeric_exists(precision, scale) ? TO_DECIMAL : TO_MISUSE, precision, scale};
}

ALWAYS_INLINE target time_target(target_kind kind, int precision) {
    return (target){kind, (unsigned)precision < SECOND_DIGITS ? precision : SECOND_DIGITS, 0};
}

/* For any type but the integers. */
target pgint_target_of(const pgint_sql_type *type);

/* PGINT_I16, PGINT_I32 or PGINT_I64; 0 for any other type. */
ALWAYS_INLINE pgint_type integer_type_of(const pgint_sql_type *type) {
    return type->oid == PGINT_SQL_INT2   ? PGINT_I16
           : type->oid == PGINT_SQL_INT4 ? PGINT_I32
           : type->oid == PGINT_SQL_INT8 ? PGINT_I64
                                         : 0;
}

#endif
