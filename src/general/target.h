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
    /* These have loops of their own, in column_table.h. */
    TO_INT2,
    TO_INT4,
    TO_INT8,
    /* These have verdicts, but no values. */
    TO_VARCHAR,
    TO_UNKNOWN,
    TO_MISUSE
} target_kind;

enum { KINDS_WITH_TYPED_LOOPS = TO_INT2 };

/* Its 16 bytes are passed in two registers. */
typedef struct {
    target_kind kind;
    int32_t precision; /* Digits of a decimal, digits of a second, or characters. */
    union {
        int32_t scale;
        int32_t utc_offset; /* Of local times, in seconds east, if has_utc_offset. */
        int32_t spelling;   /* Of an exact boolean: an index into boolean_words. */
    };
    /* The rules of pgint_column_convert, and not only those on which every server agrees. */
    bool is_serverless;
    /* For inference and for plain numeric. No value is rounded, and a kernel declines spellings
     * that inference takes for text. */
    bool is_exact;
    bool has_utc_offset;
    uint8_t date_order;
} target;

enum {
    MAX_PRECISION = 1000, /* Of numeric(p, s), and of its scale in either direction. */
    DECIMAL_DIGITS = 38,  /* That a pgint_decimal holds. */
    FLOAT8_DIGITS = 15,   /* A double gives back any number of so many digits. */
    SECOND_DIGITS = 6
};

/* The bytes of a value in Arrow. A boolean has less than one. */
ALWAYS_INLINE size_t value_size(target_kind kind) {
    static const uint8_t sizes[TO_MISUSE + 1] = {
        [TO_UUID] = 16,
        [TO_FLOAT4] = 4,
        [TO_FLOAT8] = 8,
        [TO_DECIMAL] = 16,
        [TO_DECIMAL_AS_WRITTEN] = 16,
        [TO_DATE] = 4,
        [TO_TIME] = 8,
        [TO_TIMESTAMP] = 8,
        [TO_TIMESTAMPTZ] = 8,
        [TO_INT2] = 2,
        [TO_INT4] = 4,
        [TO_INT8] = 8,
        [TO_MISUSE] = 16 /* A decimal's call still clears its values. */};
    return sizes[kind];
}

ALWAYS_INLINE bool is_numeral_kind(target_kind kind) {
    return kind >= TO_FLOAT4 && kind <= TO_DECIMAL_AS_WRITTEN;
}

ALWAYS_INLINE bool is_datetime_kind(target_kind kind) {
    return kind >= TO_DATE && kind <= TO_TIMESTAMPTZ;
}

/* An integer's pgint_type is its value_size. */
ALWAYS_INLINE bool is_integer_kind(target_kind kind) {
    return kind >= TO_INT2 && kind <= TO_INT8;
}

ALWAYS_INLINE bool numeric_exists(int precision, int scale) {
    return precision >= 1 && precision <= MAX_PRECISION && scale >= -MAX_PRECISION &&
           scale <= MAX_PRECISION;
}

ALWAYS_INLINE target decimal_target(int precision, int scale) {
    return (target){.kind = numeric_exists(precision, scale) ? TO_DECIMAL : TO_MISUSE,
                    .precision = precision,
                    .scale = scale};
}

ALWAYS_INLINE target time_target(target_kind kind, int precision) {
    return (target){.kind = kind,
                    .precision = (unsigned)precision < SECOND_DIGITS ? precision : SECOND_DIGITS};
}

/* The usual spellings of false and true. */
static const char boolean_words[][2][8] = {{"f", "t"},        {"n", "y"},    {"no", "yes"},
                                           {"false", "true"}, {"off", "on"}, {"0", "1"}};

#endif
