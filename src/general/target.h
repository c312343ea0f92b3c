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
    /* These have no value of a fixed size, so pgint_column_convert only checks them. */
    TO_VARCHAR,
    TO_ARRAY,
    TO_VECTOR,
    TO_UNKNOWN,
    TO_MISUSE
} target_kind;

enum { KINDS_WITH_TYPED_LOOPS = TO_INT2 };

/* Kept to 16 bytes, so that it is passed in two registers. */
typedef struct {
    target_kind kind;
    int32_t precision; /* Digits of a decimal, digits of a second, characters, or dimensions. */
    union {
        int32_t scale;
        int32_t utc_offset;  /* Of local times, in seconds east, if has_utc_offset. */
        target_kind element; /* Of an array or a vector. */
        int32_t spelling;    /* For a boolean with is_exact: an index into boolean_words. */
    };
    /* Follow pgint_column_convert, which decides every row, rather than leaving undecided what
     * depends on a server. */
    bool is_serverless;
    /* For inference and for plain numeric. No value is rounded, and a kernel declines spellings
     * that inference takes for text. */
    bool is_exact;
    bool has_utc_offset;
    union {
        uint8_t date_order;
        bool takes_square_brackets; /* For an array: see PGINT_SQUARE_BRACKETS. */
    };
} target;

enum {
    MAX_PRECISION = 1000, /* Of numeric(p, s), and of its scale in either direction. */
    DECIMAL_DIGITS = 38,  /* The most that a pgint_decimal holds. */
    FLOAT8_DIGITS = 15,   /* Any number of this many digits round-trips through a double. */
    SECOND_DIGITS = 6,
    MAX_DIMENSIONS = 16000 /* Of a vector. */
};

/*
 * The size of a value in Arrow, in bytes. It is 0 for a boolean, which is a bit. A new size needs a
 * case in copy_value.
 */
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
        [TO_MISUSE] = 16 /* For a bad numeric(p, s): values are still zeroed. */};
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

ALWAYS_INLINE bool is_array_kind(target_kind kind) {
    return kind == TO_ARRAY || kind == TO_VECTOR;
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
