/* What a column's values show of its type, and of how the file spells NULL. */
#ifndef PGINT_CLI_EVIDENCE_H
#define PGINT_CLI_EVIDENCE_H

#include "../base/type.h"
#include "shape.h"

/* Of the ways to write a missing value. */
typedef uint32_t spelling_set;

spelling_set spelling_of(span value);
/* Null unless the set has just one, which could be a NULL marker. */
const char *only_spelling(spelling_set spellings);

enum { MOST_EXAMPLES = 3 };

/* A value that is unlike most of its column. */
typedef struct {
    uint64_t line;
    char start[31]; /* Terminated. */
    bool is_cut;
} odd_value;

/* All zero is none. */
typedef struct {
    uint64_t counts[SHAPE_COUNT];
    uint64_t possible_codes; /* Of the mended ones. */
    spelling_set spellings;
    bool needs_bigint;
    bool has_plus;
    uint8_t example_count;
    odd_value examples[MOST_EXAMPLES];
} evidence;

void evidence_add(evidence *e, span value, shape s, const number *n);
void evidence_add_example(evidence *e, span value, uint64_t line_number);
void evidence_merge(evidence *e, const evidence *other, uint64_t lines_before);
shape_set shapes_seen(const evidence *e);
uint64_t count_shapes(const evidence *e, shape_set shapes);
/* All but the missing ones. */
uint64_t count_values(const evidence *e);

/* From the sample: what the column mostly holds, or nothing if it is surely text. */
shape_set usual_shapes(const evidence *sample);

/* One, or at most one in a hundred. */
static inline bool are_few(uint64_t strays, uint64_t values) {
    return strays <= 1 || strays <= values / 100;
}

/* Groups such as 612 345 678, and none such as 1 234 to show that they are amounts. */
static inline bool has_doubtful_groups(const evidence *e) {
    return e->possible_codes && e->possible_codes == e->counts[SHAPE_MENDED];
}

/* Integers, among which there are a few stray values. */
bool is_nearly_integers(const evidence *whole);
/* The type that holds every value but the missing ones, and loses nothing. */
column_type type_shown_by(const evidence *whole, bool points_may_group);

#endif
