/*
 * What a value looks like. This is stricter than PostgreSQL's types are, as a type that is guessed
 * must lose nothing: date would take a timestamp and drop its time, and integer would take 12_3.
 */
#ifndef PGINT_CLI_SHAPE_H
#define PGINT_CLI_SHAPE_H

#include "number.h"

#include <pgint/typed.h>

typedef enum {
    SHAPE_MISSING, /* NA, NULL, or nothing. */
    SHAPE_NAN,     /* Missing, but a numeric can hold it. */
    SHAPE_INTEGER,
    SHAPE_ZERO_FRACTION, /* 12.0 */
    SHAPE_MENDED,        /* An integer only after another repair. */
    SHAPE_DECIMAL,
    SHAPE_POINT_OR_GROUP, /* 1.234 */
    SHAPE_COMMA_OR_GROUP,
    SHAPE_FOREIGN_DECIMAL, /* 1,5 or 1,234.5 */
    SHAPE_FLOAT,           /* 1.5e3 or Infinity. */
    SHAPE_LONG_DECIMAL,    /* More digits than a float8 keeps. */
    SHAPE_OVERSIZED,       /* For bigint. */
    SHAPE_CODE,            /* As a number it would lose something: 007, 12_3, +15551234567. */
    SHAPE_BOOL,            /* true, false */
    SHAPE_YES,
    SHAPE_NO,
    SHAPE_T,
    SHAPE_F,
    SHAPE_Y,
    SHAPE_N,
    SHAPE_DATE,
    SHAPE_TIMESTAMP,
    SHAPE_TIMESTAMPTZ,
    SHAPE_TIME,
    SHAPE_UUID,
    SHAPE_WORD,
    SHAPE_COUNT
} shape;

typedef uint32_t shape_set;

#define ONLY(s)                  ((shape_set)1 << (s))
#define SHAPES_FROM(first, last) (ONLY((last) + 1) - ONLY(first))

enum {
    MISSING_SHAPES = SHAPES_FROM(SHAPE_MISSING, SHAPE_NAN),
    INTEGER_SHAPES = SHAPES_FROM(SHAPE_INTEGER, SHAPE_MENDED),
    NUMBER_SHAPES = SHAPES_FROM(SHAPE_INTEGER, SHAPE_OVERSIZED),
    BOOL_SHAPES = SHAPES_FROM(SHAPE_BOOL, SHAPE_N),
    DATE_SHAPES = SHAPES_FROM(SHAPE_DATE, SHAPE_TIMESTAMPTZ)
};

/* The shapes that could share a column with this one. None for a word, a code or no value. */
shape_set family_of(shape s);

/* A date such as 2024-02-30 passes for one here. Sets *n to it as a number. */
shape outline(span value, number_marks marks, number *n);
/* The type that must accept a value of this outline for it to be a shape, or 0. */
uint32_t type_to_confirm(shape s);
shape shape_of(span value, number_marks marks, number *n);

#endif
