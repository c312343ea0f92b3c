/*
 * Strings to decimals, floats, dates, times, booleans or UUIDs, as PostgreSQL 16 and later read
 * them: a column at a time, in Arrow's layouts, or one value at a time.
 *
 * Each row ends as a value, a NULL, an error, or PGINT_UNDECIDED. A value or an error is the one
 * that the server gives, whatever its DateStyle and time zone. Undecided is for what only a server
 * can judge ("01/02/03", "today", a zone's name) and for what the result cannot hold (a decimal's
 * NaN, a date's infinity). Later versions may decide more. If you have no server to ask, use
 * pgint_column_convert, which leaves nothing undecided.
 *
 * The column calls work like pgint_column_i32. Each returns how many rows are neither a value nor a
 * NULL, so after 0 there is no need to look at `status`.
 *
 * values  gets count values: all zero bits for a row that has none (but see PGINT_LOCAL_TIME).
 * valid   (optional) gets exactly (count + 7) / 8 bytes: a set bit for each row that has a value.
 * status  (optional) gets count bytes: PGINT_OK for a value or a NULL, PGINT_UNDECIDED, an error,
 *         or PGINT_ERR_USAGE for a span that is reversed or out of bounds.
 *
 * Outputs must not overlap inputs. Text is UTF-8, and a NUL is junk. Neither the locale nor the
 * floating-point rounding mode changes a result.
 */
#ifndef PGINT_TYPED_H
#define PGINT_TYPED_H

#include <pgint/column.h>

/* The language's own bool. <stdbool.h> could clash with a program that defines that name itself. */
#ifdef __cplusplus
#define PGINT_BOOL bool
#else
#define PGINT_BOOL _Bool
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Decimals ---- */

/*
 * Arrow's decimal128: the integer high * 2^64 + low, in this machine's byte order. It has at most
 * 38 digits, and stands for itself times 10^-scale. Never grows.
 */
typedef struct pgint_decimal {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    int64_t high;
    uint64_t low;
#else
    uint64_t low;
    int64_t high;
#endif
} pgint_decimal;

/*
 * numeric(precision, scale): rounded to the scale, halves away from zero. In numeric(5, 2), "1.005"
 * gives 101, and "1000" is PGINT_ERR_RANGE. precision is 1 to 1000 and scale is -1000 to 1000;
 * with any others, each row that is not NULL is PGINT_ERR_USAGE.
 */
PGINT_API size_t pgint_column_decimal(const pgint_strings *in, int precision, int scale,
                                      pgint_decimal *values, uint8_t *valid, uint8_t *status);

/*
 * Plain numeric. `scales` gets count scales: each row's own, as PostgreSQL would show it, or 0 if
 * it has no value. "1.50" gives 150 with scale 2, and "1.5e3" gives 1500 with scale 0.
 */
PGINT_API size_t pgint_column_decimal_as_written(const pgint_strings *in, pgint_decimal *values,
                                                 uint16_t *scales, uint8_t *valid, uint8_t *status);

/* ---- Floats ---- */

/*
 * real and double precision: bit for bit what strtof and strtod give, at any number of digits.
 * A number that would round to infinity, or to zero without being zero, is PGINT_ERR_RANGE.
 */
PGINT_API size_t pgint_column_f32(const pgint_strings *in, float *values, uint8_t *valid,
                                  uint8_t *status);
PGINT_API size_t pgint_column_f64(const pgint_strings *in, double *values, uint8_t *valid,
                                  uint8_t *status);

/*
 * ---- Dates and times ----
 *
 * In ISO form, for the years 1 to 9999: "2026-01-31", "23:59:59.5", "2026-01-31T23:59:59+01:00".
 * `precision` is the digits of a second to keep, 0 to 6, rounded as in timestamp(precision). Any
 * other number, such as a typmod of -1, means 6. "Z" is always UTC, although a server can be set up
 * to give that letter another meaning.
 */

/* date, as Arrow's date32: days since 1970-01-01. A time after the date is checked and dropped. */
PGINT_API size_t pgint_column_date(const pgint_strings *in, int32_t *values, uint8_t *valid,
                                   uint8_t *status);

/*
 * time, as Arrow's time64[us]: microseconds since midnight. An offset is checked and dropped.
 * Unlike Arrow, PostgreSQL allows "24:00:00", which gives a whole day.
 */
PGINT_API size_t pgint_column_time(const pgint_strings *in, int precision, int64_t *values,
                                   uint8_t *valid, uint8_t *status);

/*
 * timestamp, as Arrow's timestamp[us] with no zone: microseconds since 1970-01-01 00:00. An offset
 * is checked and dropped; pgint_column_timestamptz tells which rows have one.
 */
PGINT_API size_t pgint_column_timestamp(const pgint_strings *in, int precision, int64_t *values,
                                        uint8_t *valid, uint8_t *status);

/*
 * timestamptz, as Arrow's timestamp[us, UTC]: microseconds since 1970-01-01 00:00 UTC.
 *
 * A row with neither "Z" nor an offset means nothing until its zone is known. So it counts as a row
 * without a value, has a clear bit in `valid`, and gets the status PGINT_LOCAL_TIME. Its place in
 * `values` holds its local time, as pgint_column_timestamp gives it with a precision of 6. To get
 * PostgreSQL's value, subtract your zone's offset at that local time, and only then round: halves
 * go away from 2000-01-01 00:00 UTC.
 */
PGINT_API size_t pgint_column_timestamptz(const pgint_strings *in, int precision, int64_t *values,
                                          uint8_t *valid, uint8_t *status);

/* ---- Booleans and UUIDs ---- */

/* boolean, as Arrow's bitmap: `bits` gets exactly (count + 7) / 8 bytes, and true is a set bit. */
PGINT_API size_t pgint_column_bool(const pgint_strings *in, uint8_t *bits, uint8_t *valid,
                                   uint8_t *status);

/* uuid, as Arrow's fixed_size_binary[16]: `bytes` gets 16 for each row, in the order written. */
PGINT_API size_t pgint_column_uuid(const pgint_strings *in, uint8_t *bytes, uint8_t *valid,
                                   uint8_t *status);

/*
 * ---- One value ----
 *
 * Each parses all of s[0..len) and reads nothing else; s may be null if len is 0. It returns the
 * status, and stores the value, that the column call of the same name gives such a row. So *out is
 * all zero bits unless the status is PGINT_OK or PGINT_LOCAL_TIME.
 */
PGINT_API pgint_status pgint_parse_decimal(const char *s, size_t len, int precision, int scale,
                                           pgint_decimal *out);
PGINT_API pgint_status pgint_parse_decimal_as_written(const char *s, size_t len, pgint_decimal *out,
                                                      uint16_t *scale);
PGINT_API pgint_status pgint_parse_f32(const char *s, size_t len, float *out);
PGINT_API pgint_status pgint_parse_f64(const char *s, size_t len, double *out);
PGINT_API pgint_status pgint_parse_date(const char *s, size_t len, int32_t *out);
PGINT_API pgint_status pgint_parse_time(const char *s, size_t len, int precision, int64_t *out);
PGINT_API pgint_status pgint_parse_timestamp(const char *s, size_t len, int precision,
                                             int64_t *out);
PGINT_API pgint_status pgint_parse_timestamptz(const char *s, size_t len, int precision,
                                               int64_t *out);
PGINT_API pgint_status pgint_parse_bool(const char *s, size_t len, PGINT_BOOL *out);
PGINT_API pgint_status pgint_parse_uuid(const char *s, size_t len, uint8_t *out); /* 16 bytes. */

/* ---- Types that are known only at run time ---- */

/* Each is the type's OID in PostgreSQL. */
enum {
    PGINT_SQL_INFER = 0,  /* No type: the reader is to infer one. See pgint/infer.h. */
    PGINT_SQL_VECTOR = 1, /* pgvector's, whose OID differs from one database to the next. */
    PGINT_SQL_BOOL = 16,
    PGINT_SQL_INT8 = 20,
    PGINT_SQL_INT2 = 21,
    PGINT_SQL_INT4 = 23,
    PGINT_SQL_TEXT = 25,
    PGINT_SQL_FLOAT4 = 700,
    PGINT_SQL_FLOAT8 = 701,
    PGINT_SQL_INT2_ARRAY = 1005, /* For these five and vectors, see pgint/array.h. */
    PGINT_SQL_INT4_ARRAY = 1007,
    PGINT_SQL_INT8_ARRAY = 1016,
    PGINT_SQL_FLOAT4_ARRAY = 1021,
    PGINT_SQL_FLOAT8_ARRAY = 1022,
    PGINT_SQL_CHAR = 1042, /* char(n), which the catalog calls bpchar. */
    PGINT_SQL_VARCHAR = 1043,
    PGINT_SQL_DATE = 1082,
    PGINT_SQL_TIME = 1083,
    PGINT_SQL_TIMESTAMP = 1114,
    PGINT_SQL_TIMESTAMPTZ = 1184,
    PGINT_SQL_NUMERIC = 1700,
    PGINT_SQL_UUID = 2950
};

/*
 * A column's type. Precision and scale both 0 mean PostgreSQL's type without a modifier. Never
 * grows.
 */
typedef struct pgint_sql_type {
    uint32_t oid;      /* A PGINT_SQL_ constant. */
    int32_t precision; /* The p of numeric(p, s) or timestamp(p); the n of varchar or vector(n). */
    int32_t scale;     /* The s of numeric(p, s). Ignored if the precision is 0. */
} pgint_sql_type;

/* The precision to give for time(0) or timestamp(0), since a precision of 0 keeps every digit. */
enum { PGINT_WHOLE_SECONDS = 1 << 16 };

/*
 * Reads a type's name, without quotes or a schema: "int8", "NUMERIC(15, 2)", "timestamp(0) with
 * time zone", "real[]", "vector(768)".
 *
 * PGINT_ERR_UNSUPPORTED  pgint has no type of that name.
 * PGINT_ERR_USAGE        The type does not allow the modifier in parentheses.
 */
PGINT_API pgint_status pgint_type_from_name(const char *s, size_t len, pgint_sql_type *out);

/* Never grows. */
typedef struct pgint_type_info {
    const char *name;      /* One word: "int4", "float8", "numeric". */
    const char *sql_name;  /* As people write it in SQL: "integer", "double precision". */
    char modifier[16];     /* What follows either name: "(15,2)", or nothing. */
    char arrow_format[16]; /* In Arrow's C data interface: "i", "g", "d:15,2". */
    size_t bits;           /* Of one value in Arrow: 1 for a boolean, and 0 for text or a list. */
    uint32_t element_oid;  /* For an array or a vector, the type of its elements; else 0. */
    uint32_t element_bits; /* Of one such element. */
} pgint_type_info;

/* It fails as pgint_type_from_name does, and *out is then all zero. */
PGINT_API pgint_status pgint_describe_type(const pgint_sql_type *type, pgint_type_info *out);

/* The order of the numbers in 01/02/03, as in PostgreSQL's DateStyle. Each is a bit of its own. */
enum { PGINT_DMY = 1, PGINT_MDY = 2, PGINT_YMD = 4 };

/* What a server would know from its settings. Zero or null means "not given". Never grows. */
typedef struct pgint_date_style {
    uint32_t date_order;    /* PGINT_DMY, PGINT_MDY or PGINT_YMD. */
    const char *utc_offset; /* For a timestamptz that has none: "UTC", "+01", "-03:30". */
} pgint_date_style;

/*
 * Convert every string to Arrow's layout for `type`, without a server. Each row ends as a value, a
 * NULL or an error. `style` may be null, and so may `values`, to only validate. The outputs are
 * those of the type's own call above, but for these points:
 *
 *   - It also reads 31.01.2026, "Jan 31, 2026 9:05 PM GMT", BC, and years after 9999.
 *   - The infinity of a date or a timestamp is INT32_MAX or INT64_MAX, and -infinity is minus that.
 *   - Plain numeric has 38 digits and a scale of 18, and is never rounded.
 *   - In place of PGINT_UNDECIDED and PGINT_LOCAL_TIME it gives PGINT_ERR_NO_DATE_ORDER,
 *     PGINT_ERR_NO_UTC_OFFSET, PGINT_ERR_UNKNOWN_FORM, or PGINT_ERR_NO_ROOM (for a decimal's NaN
 *     or 39th digit, and for the time 24:00:00).
 *   - Text, arrays and vectors are only checked, and `values` is not written.
 *
 * With a type or a style that does not exist, each row that is not NULL is PGINT_ERR_USAGE.
 */
PGINT_API size_t pgint_column_convert(const pgint_strings *in, const pgint_sql_type *type,
                                      const pgint_date_style *style, void *values, uint8_t *valid,
                                      uint8_t *status);

/* The message for a row that pgint_column_convert refuses. Otherwise as pgint_typed_message. */
PGINT_API size_t pgint_convert_message(char *buf, size_t cap, const pgint_sql_type *type,
                                       const pgint_date_style *style, const char *s, size_t len);

/*
 * Check every string as the type's input function would, and return how many are not PGINT_OK.
 * `status` is as above, but since no value is stored, a decimal's NaN or 39th digit, a date's
 * infinity and a local time are all PGINT_OK. varchar(n) and char(n) count characters, and allow
 * spaces beyond the n-th. An array or a vector is PGINT_OK or undecided. For a type that pgint does
 * not know, every row is undecided. This call does not check that text is valid UTF-8; the reader
 * does.
 */
PGINT_API size_t pgint_column_check(const pgint_strings *in, const pgint_sql_type *type,
                                    uint8_t *status);

/*
 * Write PostgreSQL's English message for s[0..len) as `type`. It is empty unless the string is an
 * error. Truncates, terminates and counts like pgint_value_message.
 */
PGINT_API size_t pgint_typed_message(char *buf, size_t cap, const pgint_sql_type *type,
                                     const char *s, size_t len);

#ifdef __cplusplus
}
#endif

#endif
