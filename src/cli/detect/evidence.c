#include "evidence.h"

static const char *const usual_spellings[] = {"",     "NA",   "\\N",  "NULL", "null", "NaN",
                                              "nan",  "N/A",  "n/a",  "na",   "NAN",  "Null",
                                              "None", "none", "#N/A", "<NA>"};

spelling_set spelling_of(span value) {
    size_t i = 0;
    while (i < COUNT_OF(usual_spellings) && !span_is(value, usual_spellings[i]))
        i++;
    return (spelling_set)1 << i;
}

const char *only_spelling(spelling_set spellings) {
    for (size_t i = 0; i < COUNT_OF(usual_spellings); i++)
        if (spellings == (spelling_set)1 << i)
            return usual_spellings[i];
    return NULL;
}

void evidence_add(evidence *e, span value, shape s, const number *n) {
    e->counts[s]++;
    if (ONLY(s) & MISSING_SHAPES)
        e->spellings |= spelling_of(value);
    e->needs_bigint |= has_value(*n) && !fits(n->value, PGINT_I32);
    e->has_plus |= has_value(*n) && span_holds(value, '+');
    e->possible_codes += s == SHAPE_MENDED && n->may_be_code;
}

void evidence_add_example(evidence *e, span value, uint64_t line_number) {
    odd_value *example = &e->examples[e->example_count++];
    const span start = span_clip(value, sizeof example->start - 1);
    *example = (odd_value){.line = line_number, .is_cut = start.len < value.len};
    memcpy(example->start, start.bytes, start.len);
}

void evidence_merge(evidence *e, const evidence *other, uint64_t lines_before) {
    for (size_t i = 0; i < other->example_count && e->example_count < MOST_EXAMPLES; i++) {
        e->examples[e->example_count] = other->examples[i];
        e->examples[e->example_count++].line += lines_before;
    }
    for (shape s = 0; s < SHAPE_COUNT; s++)
        e->counts[s] += other->counts[s];
    e->spellings |= other->spellings;
    e->needs_bigint |= other->needs_bigint;
    e->has_plus |= other->has_plus;
    e->possible_codes += other->possible_codes;
}

shape_set shapes_seen(const evidence *e) {
    shape_set seen = 0;
    for (shape s = 0; s < SHAPE_COUNT; s++)
        seen |= e->counts[s] ? ONLY(s) : 0;
    return seen;
}

uint64_t count_shapes(const evidence *e, shape_set shapes) {
    uint64_t count = 0;
    for (shape s = 0; s < SHAPE_COUNT; s++)
        count += shapes & ONLY(s) ? e->counts[s] : 0;
    return count;
}

uint64_t count_values(const evidence *e) {
    return count_shapes(e, ~(shape_set)MISSING_SHAPES);
}

/* One fraction may be a slip. Two are a habit, and so is one beside 12.0. */
static bool may_be_integers(const evidence *e) {
    const shape_set fractions = NUMBER_SHAPES & ~(shape_set)INTEGER_SHAPES;
    const shape_set decimal_marks = fractions | ONLY(SHAPE_ZERO_FRACTION);
    return !e->counts[SHAPE_CODE] && !e->counts[SHAPE_OVERSIZED] &&
           2 * count_shapes(e, INTEGER_SHAPES) >= count_values(e) &&
           (!count_shapes(e, fractions) || count_shapes(e, decimal_marks) == 1);
}

shape_set usual_shapes(const evidence *sample) {
    if (may_be_integers(sample))
        return INTEGER_SHAPES;
    for (shape s = 0; s < SHAPE_COUNT; s++)
        if (2 * count_shapes(sample, family_of(s)) > count_values(sample))
            return family_of(s);
    return 0;
}

bool is_nearly_integers(const evidence *whole) {
    const uint64_t values = count_values(whole);
    const uint64_t strays = values - count_shapes(whole, INTEGER_SHAPES);
    return strays && may_be_integers(whole) && values > 2 && are_few(strays, values);
}

static bool is_within(shape_set seen, shape_set allowed) {
    return !(seen & ~allowed);
}

static uint32_t number_type(const evidence *e, shape_set seen, bool points_may_group) {
    const shape_set foreign =
        ONLY(SHAPE_MENDED) | ONLY(SHAPE_COMMA_OR_GROUP) | ONLY(SHAPE_FOREIGN_DECIMAL);
    const shape_set long_ones = ONLY(SHAPE_LONG_DECIMAL) | ONLY(SHAPE_OVERSIZED);
    if (is_within(seen, INTEGER_SHAPES))
        return e->needs_bigint ? PGINT_SQL_INT8 : PGINT_SQL_INT4;
    if (seen & foreign ||
        (points_may_group && is_within(seen, ONLY(SHAPE_INTEGER) | ONLY(SHAPE_POINT_OR_GROUP))))
        return PGINT_SQL_TEXT;
    /* Among integers, 1e+05 is R's way with a round one. */
    const bool is_measured = seen & ONLY(SHAPE_FLOAT) && !(seen & long_ones) && !e->needs_bigint &&
                             2 * e->counts[SHAPE_INTEGER] < count_values(e);
    return is_measured ? PGINT_SQL_FLOAT8 : PGINT_SQL_NUMERIC;
}

column_type type_shown_by(const evidence *whole, bool points_may_group) {
    const shape_set seen = shapes_seen(whole) & ~(shape_set)MISSING_SHAPES;
    if (seen && is_within(seen, NUMBER_SHAPES))
        return type_of(number_type(whole, seen, points_may_group));
    /* Half of a pair proves nothing: F may be female, and NO Norway. */
    if (is_within(seen, BOOL_SHAPES) &&
        (seen & ONLY(SHAPE_BOOL) || seen == (ONLY(SHAPE_T) | ONLY(SHAPE_F)) ||
         seen == (ONLY(SHAPE_Y) | ONLY(SHAPE_N)) || seen == (ONLY(SHAPE_YES) | ONLY(SHAPE_NO))))
        return type_of(PGINT_SQL_BOOL);
    if (seen && is_within(seen, ONLY(SHAPE_DATE) | ONLY(SHAPE_TIMESTAMP)))
        return type_of(seen & ONLY(SHAPE_TIMESTAMP) ? PGINT_SQL_TIMESTAMP : PGINT_SQL_DATE);
    /* Beside one with an offset, a local time would get the session's. */
    return type_of(seen == ONLY(SHAPE_TIMESTAMPTZ) ? PGINT_SQL_TIMESTAMPTZ
                   : seen == ONLY(SHAPE_TIME)      ? PGINT_SQL_TIME
                   : seen == ONLY(SHAPE_UUID)      ? PGINT_SQL_UUID
                                                   : PGINT_SQL_TEXT);
}
