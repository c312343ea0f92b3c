/*
 * What values say about their column's type. Each fact is a bit that is set and never cleared, so a
 * column's evidence is the OR of that of its values, in any order and on any number of threads.
 */
#ifndef PGINT_GENERAL_EVIDENCE_H
#define PGINT_GENERAL_EVIDENCE_H

#include <pgint/infer.h>

#include "../base/bits.h"

/* The words of a pgint_evidence. */
enum {
    FACTS,
    SCALES, /* Bit n: a number has n digits after its point. Bit 63 stands for more, too. */
    WHOLES  /* The same for the digits before the point. */
};

/* How many pairs of boolean_words are inferred as booleans. On, off, 0 and 1 are not. */
enum { INFERRED_SPELLINGS = 4 };

/* The bits of FACTS. */
enum {
    /* Bit 2 * i: the false of boolean_words[i] was seen. Bit 2 * i + 1: its true was. */
    SEEN_BOOLEANS = (1 << 2 * INFERRED_SPELLINGS) - 1,
    SEEN_TEXT = 1 << 8,
    SEEN_UUID = 1 << 9,
    SEEN_TIME = 1 << 10,
    SEEN_DATE = 1 << 11,
    SEEN_LOCAL_STAMP = 1 << 12,
    SEEN_ZONED_STAMP = 1 << 13,
    SEEN_INFINITY = 1 << 14,   /* "infinity" in full, which may be a float or a date. */
    SEEN_FLOAT_WORD = 1 << 15, /* NaN or inf. */
    SEEN_NUMBER = 1 << 16,
    SEEN_KINDS = 2 * SEEN_NUMBER - 1, /* All of the above. */

    NOT_INT4 = 1 << 17,
    NOT_INT8 = 1 << 18,
    NOT_FLOAT8 = 1 << 19,
    SEEN_MANY_DIGITS = 1 << 20,   /* More than FLOAT8_DIGITS. */
    SEEN_EXPONENT = 1 << 21,      /* With a point or a sign, on a number that is not 0. */
    SEEN_BARE_EXPONENT = 1 << 22, /* Like 1e5: a number only if the column also has fractions. */

    NEEDS_ORDER = 1 << 23,
    ORDERS_RULED_OUT_SHIFT = 24 /* PGINT_DMY and the others, shifted by this. */
};

enum { ALL_ORDERS = PGINT_DMY | PGINT_MDY | PGINT_YMD };

/* Adds the facts of s[0..len), and returns whether any is new. */
bool pgint_add_evidence(pgint_evidence *evidence, const char *s, size_t len);

#endif
