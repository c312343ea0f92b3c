/* What a column's values have shown: of its type, of how they are spelled, and of NULL. */
#ifndef PGINT_CLI_PROFILE_H
#define PGINT_CLI_PROFILE_H

#include "kind.h"
#include "summary.h"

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
    HAS_SURE_GROUPS = 1 << 10     /* 1 234, 12,345 or -101,205: no code looks like that. */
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
