/* What a column's values have shown. */
#ifndef PGINT_CLI_PROFILE_H
#define PGINT_CLI_PROFILE_H

#include "../base/vector.h"
#include "kind.h"

/* ---- summary.c: counts and, for integers, the minimum, maximum and exact sum ---- */

/* 128 bits in two's complement, on any compiler. */
typedef struct {
    uint64_t low, high;
} wide_sum;

/* All zero is empty. */
typedef struct {
    uint64_t non_null, nulls, defaults;
    uint64_t unchecked; /* Values that only a server can judge. */
    uint64_t unordered; /* Those of them that are dates like 01/02/2026. */
    uint64_t integers;  /* How many values the rest describes. */
    int64_t min, max;
    wide_sum sum;
} summary;

/* Adds the rows [from, to). `integer_size` is that of the values, or 0 if they are no integers. */
void summary_add_column(summary *s, const pgint_vector *column, size_t integer_size, size_t from,
                        size_t to);
void summary_add_integer(summary *s, int64_t value);
void summary_merge(summary *s, const summary *more);
/* The set bits among [from, to). */
size_t count_set_bits(const uint8_t *bitmap, size_t from, size_t to);
bool is_twice(wide_sum sum, int64_t value);
void text_add_sum(text *t, wide_sum sum);

/* ---- profile.c: types, spellings and NULLs ---- */

/* A bit for each way to write a missing value. */
typedef uint32_t spelling_set;

spelling_set spelling_of(span value);
/* Null unless the set has just one spelling, and that could be a NULL marker. */
const char *only_spelling(spelling_set spellings);

/* Bits of profile.traits. Each says that some value in the column is like its example. */
enum {
    HAS_NULL_WORD = 1 << 0,       /* NA, where that is not the NULL marker. */
    HAS_CODE = 1 << 1,            /* 007, or an integer too large for bigint. */
    HAS_PLUS = 1 << 2,            /* +354 */
    HAS_DECIMAL_POINT = 1 << 3,   /* 1.5 */
    HAS_DECIMAL_COMMA = 1 << 4,   /* 1,5 */
    HAS_LONE_POINT = 1 << 5,      /* 1.234, which may be a fraction or a group. */
    HAS_LONE_COMMA = 1 << 6,      /* 1,234, likewise. */
    HAS_COMMA_GROUPS = 1 << 7,    /* 1,234,567 or 1,234.5 */
    HAS_POINT_GROUPS = 1 << 8,    /* 1.234.567 or 1.234,5 */
    HAS_DOUBTFUL_GROUPS = 1 << 9, /* 101,205, 612 345 678 or 192.168.100.200: may be codes. */
    HAS_SURE_GROUPS = 1 << 10,    /* 1 234, 12,345 or -101,205: no code looks like that. */
    HAS_SHORT_YEAR = 1 << 11      /* 31/01/65 */
};

enum { MAX_EXAMPLES = 3, DATE_ORDERS = 3 };

typedef struct {
    uint64_t line;
    char start[31]; /* Terminated. */
    bool is_cut;
} example;

/* All zero is empty. An "odd" value is one that is not of its column's usual kind. */
typedef struct {
    pgint_evidence usual_evidence, odd_evidence;
    uint64_t value_count; /* Not counting the missing ones. */
    uint64_t odd_count;
    uint64_t odd_fractions;
    uint64_t zero_fractions; /* 12.0 */
    uint64_t respelled;      /* Numbers that COPY refuses as they are written: 1,234, or 1,5. */
    uint32_t traits;
    spelling_set null_spellings;
    /* For a declared column of dates: how many each order refuses, although another takes them. */
    uint64_t date_misfits[DATE_ORDERS];
    size_t example_count;
    example examples[MAX_EXAMPLES]; /* The first odd values. */
} profile;

typedef struct {
    summary summary;
    profile profile;
} column_tally;

uint32_t traits_of(const number *n);
/* Counts a value, but adds no evidence and no example. Returns whether it is odd. */
bool profile_add(profile *p, value_kind usual, span value, value_kind kind, const number *n);
void profile_add_example(profile *p, span value, uint64_t line_number);
void profile_merge(profile *p, const profile *more, uint64_t lines_before);

#endif
