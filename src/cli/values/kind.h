/*
 * What a value looks like. Which type a column gets is the library's decision (pgint/infer.h). A
 * kind only tells which values are unlike the rest of their column, and which line is a header.
 */
#ifndef PGINT_CLI_KIND_H
#define PGINT_CLI_KIND_H

#include <pgint/infer.h>

#include "../base/type.h"
#include "number.h"

typedef enum {
    KIND_WORD,    /* Or any other text. */
    KIND_MISSING, /* NA, NULL, or nothing. */
    KIND_NAN,     /* Missing, except among decimals. */
    KIND_INTEGER, /* Perhaps only after a repair, as 12.0 and 1,234 are. */
    KIND_DECIMAL,
    KIND_DATE, /* Or timestamp. */
    KIND_TIME,
    KIND_UUID,
    KIND_BOOL,
    KIND_CODE,   /* A number that would lose something as one: 007, 12_3, +3545551, 7712e41. */
    KIND_DIGITS, /* It only starts like a number: $5, 12x, 2024-02-30. */
    KIND_COUNT
} value_kind;

/* Sets *n to the value as a number. */
value_kind kind_of_value(span value, char thousands, number *n);
value_kind kind_of_type(uint32_t oid);
/* Whether all the values behind the evidence are of the usual kind, and need no repair. */
bool is_usual_as_written(const pgint_evidence *evidence, value_kind usual, char thousands);

void add_evidence(pgint_evidence *evidence, span value);
void merge_evidence(pgint_evidence *evidence, const pgint_evidence *more);

static inline bool is_missing(value_kind kind) {
    return kind == KIND_MISSING || kind == KIND_NAN;
}

/* The coarse kind, for comparing lines. All numbers are KIND_DECIMAL here. */
static inline value_kind family_of(value_kind kind) {
    return kind == KIND_INTEGER || kind == KIND_CODE ? KIND_DECIMAL
           : kind == KIND_NAN                        ? KIND_MISSING
                                                     : kind;
}

/* Whether a value of this kind is usual in a column of the other. */
static inline bool belongs_with(value_kind kind, value_kind usual) {
    return kind == usual || (usual == KIND_DECIMAL && (kind == KIND_INTEGER || kind == KIND_NAN));
}

#endif
