/*
 * Wrappers for the calls of pgint/typed.h that take the type as an argument. In this file a time's
 * `precision` is the argument of those calls: 0 to 6, or -1 if the type declares none. That differs
 * from the public pgint_sql_type, where 0 means none and PGINT_WHOLE_SECONDS means 0.
 */
#ifndef TEST_SQL_TYPES_H
#define TEST_SQL_TYPES_H

#include <pgint.h>
#include <stdbool.h>

static inline bool is_plain_numeric(pgint_sql_type type) {
    return type.oid == PGINT_SQL_NUMERIC && !type.precision;
}

/* The bits of one value, or 0 for a type that pgint/typed.h checks but does not convert. */
static inline size_t value_bits(pgint_sql_type type) {
    switch (type.oid) {
    case PGINT_SQL_BOOL:
        return 1;
    case PGINT_SQL_FLOAT4:
    case PGINT_SQL_DATE:
        return 32;
    case PGINT_SQL_FLOAT8:
    case PGINT_SQL_TIME:
    case PGINT_SQL_TIMESTAMP:
    case PGINT_SQL_TIMESTAMPTZ:
        return 64;
    case PGINT_SQL_NUMERIC:
    case PGINT_SQL_UUID:
        return 128;
    default:
        return 0;
    }
}

/* The same for pgint_column_convert, which also converts integers. */
static inline size_t arrow_bits(pgint_sql_type type) {
    return type.oid == PGINT_SQL_INT2   ? 16
           : type.oid == PGINT_SQL_INT4 ? 32
           : type.oid == PGINT_SQL_INT8 ? 64
                                        : value_bits(type);
}

/* For an array or a vector, the type of its elements. For other types, its oid is 0. */
static inline pgint_sql_type element_type(pgint_sql_type type) {
    static const uint32_t pairs[][2] = {
        {PGINT_SQL_INT2_ARRAY, PGINT_SQL_INT2},     {PGINT_SQL_INT4_ARRAY, PGINT_SQL_INT4},
        {PGINT_SQL_INT8_ARRAY, PGINT_SQL_INT8},     {PGINT_SQL_FLOAT4_ARRAY, PGINT_SQL_FLOAT4},
        {PGINT_SQL_FLOAT8_ARRAY, PGINT_SQL_FLOAT8}, {PGINT_SQL_VECTOR, PGINT_SQL_FLOAT4}};
    pgint_sql_type element = {0, 0, 0};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        element.oid = pairs[i][0] == type.oid ? pairs[i][1] : element.oid;
    return element;
}

/* In bytes, or 0 if the type is no array or vector. */
static inline size_t element_size(pgint_sql_type type) {
    return arrow_bits(element_type(type)) / 8;
}

/* The n of vector(n), or 0. */
static inline size_t fixed_dimensions(pgint_sql_type type) {
    return type.oid == PGINT_SQL_VECTOR && type.precision > 0 ? (size_t)type.precision : 0;
}

static inline bool is_datetime(pgint_sql_type type) {
    return type.oid >= PGINT_SQL_DATE && type.oid <= PGINT_SQL_TIMESTAMPTZ;
}

/* Converts a time's precision from the public pgint_sql_type's convention to this file's. */
static inline pgint_sql_type with_precision_of_call(pgint_sql_type type) {
    if (is_datetime(type))
        type.precision = type.precision == PGINT_WHOLE_SECONDS ? 0
                         : type.precision                      ? type.precision
                                                               : -1;
    return type;
}

/* Calls the type's column function. value_bits must not be 0. Only plain numeric uses `scales`. */
static inline size_t convert_as(pgint_sql_type type, const pgint_strings *in, void *values,
                                uint16_t *scales, uint8_t *valid, uint8_t *status) {
    switch (type.oid) {
    case PGINT_SQL_BOOL:
        return pgint_column_bool(in, (uint8_t *)values, valid, status);
    case PGINT_SQL_UUID:
        return pgint_column_uuid(in, (uint8_t *)values, valid, status);
    case PGINT_SQL_FLOAT4:
        return pgint_column_f32(in, (float *)values, valid, status);
    case PGINT_SQL_FLOAT8:
        return pgint_column_f64(in, (double *)values, valid, status);
    case PGINT_SQL_DATE:
        return pgint_column_date(in, (int32_t *)values, valid, status);
    case PGINT_SQL_TIME:
        return pgint_column_time(in, type.precision, (int64_t *)values, valid, status);
    case PGINT_SQL_TIMESTAMP:
        return pgint_column_timestamp(in, type.precision, (int64_t *)values, valid, status);
    case PGINT_SQL_TIMESTAMPTZ:
        return pgint_column_timestamptz(in, type.precision, (int64_t *)values, valid, status);
    default:
        return type.precision ? pgint_column_decimal(in, type.precision, type.scale,
                                                     (pgint_decimal *)values, valid, status)
                              : pgint_column_decimal_as_written(in, (pgint_decimal *)values, scales,
                                                                valid, status);
    }
}

/* The same for one value. A boolean takes a byte. */
static inline pgint_status parse_one_as(pgint_sql_type type, const char *s, size_t len, void *out,
                                        uint16_t *scale) {
    switch (type.oid) {
    case PGINT_SQL_BOOL:
        return pgint_parse_bool(s, len, (bool *)out);
    case PGINT_SQL_UUID:
        return pgint_parse_uuid(s, len, (uint8_t *)out);
    case PGINT_SQL_FLOAT4:
        return pgint_parse_f32(s, len, (float *)out);
    case PGINT_SQL_FLOAT8:
        return pgint_parse_f64(s, len, (double *)out);
    case PGINT_SQL_DATE:
        return pgint_parse_date(s, len, (int32_t *)out);
    case PGINT_SQL_TIME:
        return pgint_parse_time(s, len, type.precision, (int64_t *)out);
    case PGINT_SQL_TIMESTAMP:
        return pgint_parse_timestamp(s, len, type.precision, (int64_t *)out);
    case PGINT_SQL_TIMESTAMPTZ:
        return pgint_parse_timestamptz(s, len, type.precision, (int64_t *)out);
    default:
        return type.precision
                   ? pgint_parse_decimal(s, len, type.precision, type.scale, (pgint_decimal *)out)
                   : pgint_parse_decimal_as_written(s, len, (pgint_decimal *)out, scale);
    }
}

#endif
