#include "weigh.h"

#include "../base/cpu.h"

/* A column whose type was given can still show how NULL is spelled. */
static bool is_weighed(const planned_column *c) {
    return c->usual || !is_textual(c->type);
}

static void weigh_value(worker *w, size_t index, span value, shape s, const number *n,
                        uint64_t line_number) {
    tally *t = &w->harvest->tally;
    evidence *e = &t->evidence[index];
    evidence_add(e, value, s, n);
    if (has_value(*n))
        summary_add_integer(&t->summaries[index], n->value);
    else
        t->summaries[index].non_null++;
    if (n->implied_group)
        note_sign(&t->signs, sign_of_group(n->implied_group), line_number);
    if (!(ONLY(s) & (w->plan->columns[index].usual | MISSING_SHAPES)) &&
        e->example_count < MOST_EXAMPLES)
        evidence_add_example(e, value, line_number);
}

static void note_null(worker *w, size_t index) {
    w->harvest->tally.evidence[index].spellings |=
        spelling_of(span_of(null_marker_of(&w->plan->copy)));
}

void weigh_row(worker *w, const pgint_field *fields, uint64_t line_number) {
    const plan *p = w->plan;
    for (size_t i = 0; i < p->column_count; i++) {
        if (fields[i].kind == PGINT_FIELD_NULL)
            note_null(w, i);
        if (fields[i].kind != PGINT_FIELD_VALUE || !is_weighed(&p->columns[i]))
            continue;
        number n;
        const shape s = shape_of(field_span(&fields[i]), p->marks, &n);
        weigh_value(w, i, field_span(&fields[i]), s, &n, line_number);
    }
}

/* ---- A column at a time ---- */

static void add_integers(worker *w, size_t index, const pgint_vector *column, size_t from,
                         size_t to) {
    tally *t = &w->harvest->tally;
    summary some = {0};
    summary_add_column(&some, column, PGINT_I64, from, to);
    summary_merge(&t->summaries[index], &some);
    t->evidence[index].counts[SHAPE_INTEGER] += some.non_null;
    t->evidence[index].needs_bigint |=
        some.non_null && !(fits(some.min, PGINT_I32) && fits(some.max, PGINT_I32));
}

static bool are_plain_integers(const pgint_vector *column, size_t from, size_t to) {
    const span all = bytes_of(column, from, to);
    uint8_t other = 0;
    for (size_t i = 0; i < all.len; i++)
        other |= (uint8_t)(((uint8_t)(all.bytes[i] - '0') > 9) & (all.bytes[i] != '-'));
    for (size_t row = from; row < to && !other; row++) {
        const span value = bytes_of(column, row, row + 1);
        if (value.len > 1) {
            const size_t first = value.bytes[0] == '-';
            other = (value.bytes[first] == '0') & (value.len > first + 1);
        }
    }
    return !other;
}

/* False, and nothing is added, unless each value is an integer as programs write one. */
static bool weigh_integers(worker *w, size_t index, const pgint_vector *column, size_t from,
                           size_t to) {
    const size_t count = to - from;
    if (!are_plain_integers(column, from, to))
        return false;
    int64_t *values = (void *)text_reserve(&w->numbers, count * sizeof *values + count / 8 + 1);
    uint8_t *valid = (uint8_t *)(values + count);
    const pgint_strings strings = pgint_strings_from_rows(column, from, to - from);
    if (pgint_column_i64(&strings, values, valid, NULL))
        return false;
    const pgint_vector parsed = {.values = values, .valid = column->valid ? valid : NULL};
    add_integers(w, index, &parsed, 0, count);
    return true;
}

static void weigh_values(worker *w, size_t index, const pgint_batch *batch, size_t from,
                         size_t to) {
    const pgint_vector *column = batch->columns[index];
    const pgint_strings strings = pgint_strings_from_rows(column, from, to - from);
    uint8_t *statuses = (uint8_t *)text_reserve(&w->statuses, to - from);
    uint32_t checked_as = 0;
    for (size_t row = from; row < to; row++) {
        if (kind_at(column, row) != PGINT_FIELD_VALUE)
            continue;
        const span value = bytes_of(column, row, row + 1);
        number n;
        const shape s = outline(value, w->plan->marks, &n);
        const pgint_sql_type type = {.oid = type_to_confirm(s)};
        if (type.oid && !checked_as) {
            checked_as = type.oid;
            pgint_column_check(&strings, &type, statuses);
        }
        const bool is_confirmed =
            !type.oid || (type.oid == checked_as ? statuses[row - from]
                                                 : value_status(value, &type)) == PGINT_OK;
        weigh_value(w, index, value, is_confirmed ? s : SHAPE_WORD, &n, batch->rows[row].line);
    }
}

void weigh_rows(worker *w, const pgint_batch *batch, size_t from, size_t to) {
    const plan *p = w->plan;
    for (size_t i = 0; i < p->column_count; i++) {
        const pgint_vector *values = batch->columns[i];
        const size_t defaults = values->is_default ? count_bits(values->is_default, from, to) : 0;
        if (values->valid && count_bits(values->valid, from, to) + defaults < to - from)
            note_null(w, i);
        w->harvest->tally.summaries[i].has_defaults |= defaults > 0;
        if (!batch->rows)
            add_integers(w, i, values, from, to);
        else if (!is_weighed(&p->columns[i]))
            summary_add_column(&w->harvest->tally.summaries[i], values, PGINT_BYTES, from, to);
        else if (!(p->columns[i].usual & ONLY(SHAPE_INTEGER)) ||
                 !weigh_integers(w, i, values, from, to))
            weigh_values(w, i, batch, from, to);
    }
}

ALWAYS_INLINE bool seek_code(const plan *p, span rows) {
    const uint8_t *b = (const uint8_t *)rows.bytes, delimiter = (uint8_t)delimiter_of(&p->copy);
    const uint8_t quote = is_csv(&p->copy) ? (uint8_t)quote_of(&p->copy) : '+';
    if (rows.len < 2 || b[0] == '+' || b[0] == '\\' || b[0] == quote || b[0] == '0')
        return true;
    uint8_t found = 0;
    for (size_t i = 1; i + 1 < rows.len; i++) {
        const uint8_t leads = (uint8_t)(b[i - 1] - '0') > 9;
        found |= (uint8_t)((leads & (b[i] == '0') & (b[i + 1] >= '0') & (b[i + 1] != delimiter)) |
                           (b[i] == '_') | (b[i] == '+') | (b[i] == quote) |
                           ((b[i] == '\\') & (b[i + 1] != 'N')));
    }
    return found;
}

FOR_AVX2 static bool seek_code_avx2(const plan *p, span rows) {
    return seek_code(p, rows);
}

bool may_hold_code(const plan *p, span rows) {
    return has_avx2() ? seek_code_avx2(p, rows) : seek_code(p, rows);
}
