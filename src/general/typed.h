/*
 * The general parsers, which judge whatever a kernel declines. Each takes all of s[0..len), where s
 * is never null, and stores nothing unless it returns PGINT_OK or PGINT_LOCAL_TIME.
 */
#ifndef PGINT_GENERAL_TYPED_H
#define PGINT_GENERAL_TYPED_H

#include <pgint/typed.h>

#include "../base/integer.h"
#include "lexer.h"
#include "target.h"

/* A pgint_status, or one of these finer outcomes, which status_of maps to a public status. */
typedef unsigned verdict;
enum {
    VERDICT_NO_ROOM = 64,     /* The server takes it, but the result cannot hold it. */
    VERDICT_NUMERIC_OVERFLOW, /* Beyond any numeric, not just this column's. */
    VERDICT_MONTH_OR_DAY,     /* A month or day that is never valid: the order may be wrong. */
    VERDICT_BEYOND_CALENDAR,  /* A valid date, but outside the type's range. */
    VERDICT_MALFORMED_ARRAY,  /* The fault is in the braces, commas or quotes, not in an element. */
    VERDICT_EMPTY_VECTOR,
    VERDICT_WRONG_DIMENSIONS,
    VERDICT_NAN_IN_VECTOR,
    VERDICT_INFINITY_IN_VECTOR
};

ALWAYS_INLINE pgint_status status_of(verdict v, const target *to) {
    switch (v) {
    case VERDICT_NUMERIC_OVERFLOW:
        return PGINT_ERR_RANGE;
    case VERDICT_MONTH_OR_DAY:
    case VERDICT_BEYOND_CALENDAR:
        return PGINT_ERR_DATETIME_RANGE;
    case VERDICT_MALFORMED_ARRAY:
        return PGINT_ERR_SYNTAX;
    case VERDICT_EMPTY_VECTOR:
    case VERDICT_WRONG_DIMENSIONS:
    case VERDICT_NAN_IN_VECTOR:
    case VERDICT_INFINITY_IN_VECTOR:
        return PGINT_ERR_DATA;
    case VERDICT_NO_ROOM:
        return to->is_serverless ? PGINT_ERR_NO_ROOM : PGINT_UNDECIDED;
    case PGINT_UNDECIDED:
        return to->is_serverless ? PGINT_ERR_UNKNOWN_FORM : PGINT_UNDECIDED;
    case PGINT_LOCAL_TIME:
        return to->is_serverless ? PGINT_ERR_NO_UTC_OFFSET : PGINT_LOCAL_TIME;
    default:
        return (pgint_status)v;
    }
}

/* Room for one value of any type. */
typedef union {
    bool boolean;
    any_integer integer;
    uint32_t word32; /* A date, or the bits of a float. */
    uint64_t word64; /* A time, or the bits of a double. */
    uint8_t uuid[16];
    struct {
        pgint_decimal decimal;
        uint16_t scale;
    };
} any_value;

/*
 * Copies a value of 0, 1, 2, 4, 8 or 16 bytes. Given a variable size, gcc's memcpy uses `rep movs`,
 * which takes longer to start than a short value takes to parse.
 */
ALWAYS_INLINE void copy_value(void *out, const any_value *value, size_t size) {
    if (size == 16)
        memcpy(out, value, 16);
    else if (size == 8)
        memcpy(out, value, 8);
    else if (size == 4)
        memcpy(out, value, 4);
    else if (size == 2)
        memcpy(out, value, 2);
    else if (size == 1)
        memcpy(out, value, 1);
}

/* Calls the parser of the target's type. */
verdict pgint_general_typed(const target *to, const char *s, size_t len, any_value *out);

/*
 * As pgint_parse_f64 and the other calls for one value. Only TO_DECIMAL_AS_WRITTEN has a `scale`.
 */
pgint_status pgint_general_value(const char *s, size_t len, target to, void *out, uint16_t *scale);

verdict pgint_general_bool(const char *s, size_t len, any_value *out);
verdict pgint_general_uuid(const char *s, size_t len, any_value *out);
verdict pgint_general_decimal(const target *to, const char *s, size_t len, any_value *out);
verdict pgint_general_float(const target *to, const char *s, size_t len, any_value *out);
verdict pgint_general_datetime(const target *to, const char *s, size_t len, any_value *out);
verdict pgint_general_varchar(const target *to, const char *s, size_t len);

/* The length in bytes of the first `characters` UTF-8 characters of s[0..len). */
size_t pgint_characters_len(const char *s, size_t len, size_t characters);

/* Parses a UTC offset, written as in a timestamptz, into seconds east. */
bool pgint_read_utc_offset(const char *text, int32_t *seconds);

/*
 * Takes the longest float at the start of the text, as strtod does. If it finds a number, it stores
 * the nearest float even on an error: zero or infinity for PGINT_ERR_RANGE.
 */
verdict pgint_take_float(lexer *text, target_kind kind, any_value *out);

#endif
