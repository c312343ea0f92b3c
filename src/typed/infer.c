#include "infer.h"

#include "../base/strings.h"
#include "types.h"

/* ---- From evidence to a type ---- */

/* Timestamps with and without an offset do not mix: the latter would have no known zone. */
enum {
    NUMBER_KINDS = SEEN_NUMBER | SEEN_INFINITY | SEEN_FLOAT_WORD,
    LOCAL_KINDS = SEEN_DATE | SEEN_LOCAL_STAMP | SEEN_INFINITY,
    ZONED_KINDS = SEEN_ZONED_STAMP | SEEN_INFINITY
};

enum { TRUE_AND_FALSE = 3 }; /* Its index in boolean_words. */

static bool has_only(uint64_t facts, uint64_t kinds) {
    return !(facts & SEEN_KINDS & ~kinds);
}

/* The date orders that fit every value so far, or 0 if no value depends on the order. */
static uint32_t orders_left(uint64_t facts) {
    return facts & NEEDS_ORDER ? ALL_ORDERS & ~(uint32_t)(facts >> ORDERS_RULED_OUT_SHIFT) : 0;
}

/* The index in boolean_words of the one pair that covers every value, or -1. */
static int boolean_spelling(uint64_t facts) {
    for (int i = 0; i < INFERRED_SPELLINGS && facts & SEEN_BOOLEANS; i++)
        if (has_only(facts, UINT64_C(3) << 2 * i))
            return i;
    return -1;
}

static pgint_sql_type type_with(uint32_t oid) {
    return (pgint_sql_type){.oid = oid};
}

/*
 * Numbers with fractions are numeric, unless they look like floats printed by a program: they have
 * an exponent or many digits, and their scales vary. Even then float8 is chosen only if every value
 * would print back as it was written.
 */
static pgint_sql_type number_type(const pgint_evidence *e) {
    enum { SHORT_DIGITS = 18 }; /* Many engines store a decimal of up to 18 digits in 64 bits. */
    const uint64_t facts = e->words[FACTS], scales = e->words[SCALES];
    const bool has_words = facts & (SEEN_INFINITY | SEEN_FLOAT_WORD);
    if (facts & SEEN_BARE_EXPONENT && !(facts & SEEN_EXPONENT) && scales == 1)
        return type_with(PGINT_SQL_TEXT);
    if (!has_words && !(facts & NOT_INT8))
        return type_with(facts & NOT_INT4 ? PGINT_SQL_INT8 : PGINT_SQL_INT4);

    const int32_t scale = (int32_t)highest_bit(scales | 1),
                  digits = (int32_t)highest_bit(e->words[WHOLES] | 1) + scale;
    const bool fits_numeric = !has_words && digits <= DECIMAL_DIGITS;
    const bool has_fixed_scale = scale && scales == UINT64_C(1) << scale;
    const bool looks_printed = facts & (SEEN_EXPONENT | SEEN_MANY_DIGITS) && !has_fixed_scale;
    if (!(facts & NOT_FLOAT8) && (looks_printed || !fits_numeric))
        return type_with(PGINT_SQL_FLOAT8);
    if (!fits_numeric)
        return type_with(PGINT_SQL_TEXT);
    return (pgint_sql_type){PGINT_SQL_NUMERIC,
                            digits <= SHORT_DIGITS ? SHORT_DIGITS : DECIMAL_DIGITS, scale};
}

/* The date or timestamp type, assuming that the date order fits; otherwise text. */
static uint32_t date_type(uint64_t facts) {
    if (has_only(facts, SEEN_INFINITY))
        return PGINT_SQL_TEXT;
    if (has_only(facts, LOCAL_KINDS))
        return facts & SEEN_LOCAL_STAMP ? PGINT_SQL_TIMESTAMP : PGINT_SQL_DATE;
    return has_only(facts, ZONED_KINDS) ? PGINT_SQL_TIMESTAMPTZ : PGINT_SQL_TEXT;
}

pgint_sql_type pgint_inferred_type(const pgint_evidence *evidence, uint32_t date_order,
                                   uint32_t *orders) {
    const uint64_t facts = evidence->words[FACTS], kinds = facts & SEEN_KINDS;
    const uint32_t dates = date_type(facts);
    if (orders)
        *orders = dates == PGINT_SQL_TEXT ? 0 : orders_left(facts);
    if (facts & NEEDS_ORDER && !(orders_left(facts) & date_order))
        return type_with(PGINT_SQL_TEXT);
    if (facts & SEEN_NUMBER && has_only(facts, NUMBER_KINDS))
        return number_type(evidence);

    /* Except for true/false, both words must occur: F alone may mean female, and NO Norway. */
    const int spelling = boolean_spelling(facts);
    if (spelling == TRUE_AND_FALSE || (spelling >= 0 && count_bits(kinds) == 2))
        return type_with(PGINT_SQL_BOOL);
    return type_with(kinds == SEEN_UUID   ? PGINT_SQL_UUID
                     : kinds == SEEN_TIME ? PGINT_SQL_TIME
                                          : dates);
}

/* ---- Sifting ---- */

static bool may_become_typed(uint64_t facts, const pgint_sql_type *now) {
    return now->oid != PGINT_SQL_TEXT || boolean_spelling(facts) >= 0 ||
           (has_only(facts, NUMBER_KINDS) && (!(facts & NOT_FLOAT8) || facts & SEEN_BARE_EXPONENT));
}

static uint64_t point_for(uint64_t scale) {
    return scale ? scale + 1 : 0;
}

/*
 * A number whose digit counts lie between those seen so far cannot change the type. Over 15 digits,
 * only the float8 loop checks that it prints back, so other columns send such rows to evidence.c.
 */
static number_shapes shapes_of(const pgint_evidence *e, target_kind kind) {
    const uint64_t scales = e->words[SCALES] ? e->words[SCALES] : 1,
                   whole = highest_bit(e->words[WHOLES] | 1);
    const bool is_float = kind == TO_FLOAT8;
    return (number_shapes){.max_whole = is_float ? min_size((size_t)whole, FLOAT8_DIGITS) : whole,
                           .min_point = point_for(lowest_bit(scales)),
                           .max_point = point_for(highest_bit(scales)),
                           .max_digits = is_float || e->words[FACTS] & NOT_FLOAT8 ? MAX_TEXT_LEN
                                                                                  : FLOAT8_DIGITS,
                           .are_integers = is_integer_kind(kind)};
}

sifter pgint_sifter_for(const pgint_evidence *evidence, uint32_t date_order) {
    const uint64_t facts = evidence->words[FACTS];
    const uint32_t left = orders_left(facts);
    const pgint_date_style style = {.date_order = left & date_order ? date_order : left & -left};
    const pgint_sql_type type = pgint_inferred_type(evidence, style.date_order, NULL);
    const int spelling = boolean_spelling(facts);

    target to = {.kind = TO_UNKNOWN};
    if (spelling >= 0) {
        to.kind = TO_BOOL;
        to.spelling = spelling;
    } else if (type.oid != PGINT_SQL_TEXT) {
        to = pgint_target_to_convert(&type, &style);
    }
    to.is_exact = true;
    /* Only the timestamptz loop reports which rows lack a zone. */
    to.kind = to.kind == TO_TIMESTAMP ? TO_TIMESTAMPTZ : to.kind;

    return (sifter){
        {.to = to}, facts, shapes_of(evidence, to.kind), !may_become_typed(facts, &type)};
}

static uint64_t sift_integers(const all_loops *loops, const sifter *s, const text_block *text,
                              void *values) {
    const pgint_type type = (pgint_type)value_size(s->converter.to.kind);
    span_block spans;
    describe_as_spans(text, type, &spans);
    return loops->integers.convert[type_index(type)](&spans, values);
}

/*
 * A date adds no evidence only if it is valid in every order that is still possible. The
 * converter's own order runs last, so that its values are the ones left in `out`.
 */
static uint64_t sift_dates(const typed_table *loops, sifter *s, text_block *text,
                           block_output *out) {
    uint64_t rows = UINT64_MAX;
    FOR_EACH_BIT (order, orders_left(s->facts) & ~(uint32_t)s->converter.to.date_order) {
        converter other = s->converter;
        other.to.date_order = (uint8_t)(1 << order);
        rows &= pgint_convert_block(loops, &other, text, out);
    }
    rows &= pgint_convert_block(loops, &s->converter, text, out);
    return rows & (s->facts & SEEN_LOCAL_STAMP ? out->local_times : ~out->local_times);
}

static uint64_t sift_booleans(const typed_table *loops, sifter *s, text_block *text,
                              block_output *out) {
    const uint64_t rows = pgint_convert_block(loops, &s->converter, text, out);
    const uint64_t true_rows = *(const uint64_t *)out->values,
                   seen = s->facts >> 2 * s->converter.to.spelling;
    return rows & ((seen & 1 ? ~true_rows : 0) | (seen & 2 ? true_rows : 0));
}

uint64_t pgint_sift_block(const all_loops *loops, sifter *s, text_block *text, block_output *out) {
    const target_kind kind = s->converter.to.kind;
    if (kind == TO_UNKNOWN)
        return 0;
    if (kind == TO_BOOL)
        return sift_booleans(&loops->typed, s, text, out);
    if (is_datetime_kind(kind))
        return sift_dates(&loops->typed, s, text, out);
    const uint64_t rows = is_integer_kind(kind)
                              ? sift_integers(loops, s, text, out->values)
                              : pgint_convert_block(&loops->typed, &s->converter, text, out);
    return kind == TO_UUID ? rows : rows & loops->typed.find_known_shapes(text, &s->shapes);
}

/* ---- A column of strings ---- */

void pgint_column_infer(const pgint_strings *in, pgint_evidence *evidence) {
    const all_loops loops = {pgint_typed_table(), pgint_column_table()};
    sifter s = pgint_sifter_for(evidence, 0);
    unused_output unused;
    block_output out = {.values = unused.values, .scales = unused.scales};
    for (size_t first = 0; first < in->count && !s.is_settled; first += BLOCK_ROWS) {
        const size_t count = min_size(in->count - first, BLOCK_ROWS);
        text_block text;
        text.wanted = present_rows(in, first, count);
        loops.typed.measure(in, first, count, &text);

        bool has_new_evidence = false;
        FOR_EACH_BIT (row, text.wanted & ~pgint_sift_block(&loops, &s, &text, &out)) {
            const char *value;
            size_t len;
            has_new_evidence |= string_at(in, first + (size_t)row, &value, &len)
                                    ? pgint_add_evidence(evidence, value, len)
                                    : pgint_add_evidence(evidence, "", 0);
        }
        if (has_new_evidence)
            s = pgint_sifter_for(evidence, 0);
    }
}
