#include "words.h"

#include "noise.h"

#include <ctype.h>
#include <stdlib.h>

row_fields fields_of(const line_judge *v, size_t index) {
    row_fields row = split_row(v->splitter, v->sample->lines[index].content);
    row.found = row.fields ? min_size(row.found, v->plan->column_count) : 0;
    return row;
}

static span value_at(row_fields row, size_t i) {
    return span_trim(field_span(&row.fields[i]));
}

size_t count_filled(const line_judge *v, size_t index) {
    const row_fields row = fields_of(v, index);
    size_t count = 0;
    for (size_t i = 0; i < row.found; i++)
        count += value_at(row, i).len > 0;
    return count;
}

/* Dates, prices and typos too. */
static bool starts_like_number(span value) {
    if (!take_prefix(&value, "$") && !take_prefix(&value, "\xE2\x82\xAC"))
        take_prefix(&value, "\xC2\xA3");
    const size_t at = value.len > 1 && span_holds(span_of("+-.("), value.bytes[0]);
    return value.len > at && is_digit(value.bytes[at]);
}

/* A code counts as a number here, and so does a date that does not exist. */
static shape rough_shape(const line_judge *v, span value) {
    number n;
    const shape s = outline(value, v->plan->marks, &n);
    return s == SHAPE_CODE ? SHAPE_INTEGER : s;
}

/* ---- What each column holds ---- */

typedef struct {
    size_t in_family, like_numbers, words;
    shape_set family;
} column_census;

/* Titles and names do not count, as each census starts at the column's first likely value. */
static void add_to_census(column_census *c, span value, shape s) {
    const shape_set family = s >= SHAPE_T && s <= SHAPE_N && !c->family ? 0 : family_of(s);
    if (family && family != c->family && c->in_family <= 1)
        *c = (column_census){.family = family, .like_numbers = c->like_numbers, .words = c->words};
    if (family && family == c->family)
        c->in_family++;
    else if (starts_like_number(value))
        c->like_numbers++;
    else if (!(ONLY(s) & MISSING_SHAPES) && c->in_family + c->like_numbers)
        c->words++;
}

static void guess_expected(line_judge *v) {
    const plan *p = v->plan;
    column_census *all = allocate(p->column_count, sizeof *all);
    for (size_t index = 0; index < v->sample->line_count; index++) {
        const row_fields row =
            line_fits(p, &v->sample->lines[index]) ? fields_of(v, index) : (row_fields){0};
        for (size_t i = 0; i < row.found; i++)
            add_to_census(&all[i], value_at(row, i), rough_shape(v, value_at(row, i)));
    }
    for (size_t i = 0; i < p->column_count; i++) {
        const column_census *c = &all[i];
        if (c->in_family + c->like_numbers >= max_size(c->words, 1))
            v->expected[i] = c->in_family >= c->like_numbers ? c->family : ONLY(SHAPE_WORD);
    }
    free(all);
}

static shape_set shapes_of_type(column_type t) {
    switch (t.sql.oid) {
    case PGINT_SQL_BOOL:
        return BOOL_SHAPES | ONLY(SHAPE_INTEGER);
    case PGINT_SQL_UUID:
        return ONLY(SHAPE_UUID) | ONLY(SHAPE_WORD);
    case PGINT_SQL_DATE:
    case PGINT_SQL_TIME:
    case PGINT_SQL_TIMESTAMP:
    case PGINT_SQL_TIMESTAMPTZ:
        return DATE_SHAPES | ONLY(SHAPE_TIME) | ONLY(SHAPE_WORD);
    default:
        return is_textual(t) ? 0 : NUMBER_SHAPES;
    }
}

line_judge line_judge_open(plan *p, const sample *s, splitter *fields) {
    line_judge v = {p, s, fields, allocate(p->column_count, sizeof(shape_set)), false};
    if (p->infers)
        guess_expected(&v);
    for (size_t i = 0; i < p->column_count; i++) {
        v.expected[i] |= shapes_of_type(p->columns[i].type);
        v.any_expected |= v.expected[i] != 0;
    }
    return v;
}

/* ---- Single lines ---- */

static bool is_year(const number *n) {
    return n->form == FORM_INTEGER && n->value >= 1800 && n->value <= 2100;
}

/* Whether 2007 - 08 count or 1st_half is rather a name than a mistyped number. */
static bool is_wordy(span value) {
    size_t letters = 0;
    for (size_t i = 0; i < value.len; i++)
        letters += (uint8_t)(to_lower(value.bytes[i]) - 'a') < 26;
    return letters >= 3;
}

typedef struct {
    size_t values, years, words, near_numbers, missing;
} line_census;

static void count_field(line_census *c, const line_judge *v, size_t i, const pgint_field *field) {
    const span value = span_trim(field_span(field));
    const shape s = rough_shape(v, value);
    const column_type given = v->plan->columns[i].type;
    if (ONLY(s) & MISSING_SHAPES) {
        c->missing += value.len || (field->kind != PGINT_FIELD_VALUE && !is_csv(&v->plan->copy));
    } else if ((s != SHAPE_WORD && ONLY(s) & v->expected[i]) ||
               (v->expected[i] & ONLY(SHAPE_WORD) && starts_like_number(value)) ||
               (!is_textual(given) && value_status(value, &given.sql) == PGINT_OK)) {
        const number n = read_number(value, v->plan->marks);
        c->values++;
        c->years += is_year(&n);
    } else if (starts_like_number(value) && !(v->plan->infers && is_wordy(value))) {
        c->near_numbers++;
    } else {
        c->words++;
    }
}

line_kind kind_of(const line_judge *v, size_t index) {
    const plan *p = v->plan;
    const line *whole = &v->sample->lines[index];
    if (whole->is_bare || (p->column_count > 1 && is_ruler(whole->content, delimiter_of(&p->copy))))
        return BARE;
    const row_fields row = fields_of(v, index);
    if (!line_fits(p, whole)) {
        for (size_t i = 0; i < row.found; i++)
            if (ONLY(rough_shape(v, value_at(row, i))) & NUMBER_SHAPES)
                return MISFIT_WITH_NUMBER;
        return MISFIT;
    }
    line_census c = {0};
    for (size_t i = 0; i < row.found; i++)
        if (v->expected[i])
            count_field(&c, v, i, &row.fields[i]);
    /* As in id,2019,2020,total. */
    const bool has_named_years = p->infers && c.words && c.years == c.values && c.years > 1;
    if (c.values && !(has_named_years && may_be_numbered_header(v, index)))
        return DATA;
    if (c.words || (p->infers && c.near_numbers > 1))
        return WORDS;
    return c.near_numbers || c.missing ? DATA : UNKNOWN;
}

/* ---- Rows that pass for headers ---- */

static bool is_placeholder(span value) {
    static const char *const words[] = {"",
                                        "-",
                                        "--",
                                        "?",
                                        "??",
                                        ".",
                                        "..",
                                        "...",
                                        "n.a.",
                                        "n.d.",
                                        "tbd",
                                        "unknown",
                                        "missing",
                                        "pending",
                                        "nil",
                                        "\xE2\x80\x93",
                                        "\xE2\x80\x94"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is_any_case(value, words[i]))
            return true;
    return is_null_word(value);
}

/* Whether another row below has the same in that column. */
static bool recurs(const line_judge *v, size_t index, size_t column) {
    text word = {0};
    const span value = value_at(fields_of(v, index), column);
    text_add(&word, value.bytes, value.len);
    bool found = false;
    for (size_t below = index + 1; below < v->sample->line_count && !found; below++) {
        const row_fields row = fields_of(v, below);
        found = column < row.found && span_is(value_at(row, column), text_string(&word)) &&
                !spell_the_same(&v->plan->copy, v->sample->lines[index].content,
                                v->sample->lines[below].content);
    }
    text_free(&word);
    return found;
}

bool has_only_placeholders(const line_judge *v, size_t index) {
    enum { MOST_SOUGHT = 8 };
    row_fields row = fields_of(v, index);
    for (size_t i = 0, sought = 0; i < row.found; i++) {
        if (!v->expected[i] || is_placeholder(value_at(row, i)))
            continue;
        if (sought++ == MOST_SOUGHT || !recurs(v, index, i))
            return false;
        row = fields_of(v, index);
    }
    return v->any_expected;
}

/* ---- Headers that the columns do not give away ---- */

static bool counts_on(const line_judge *v, size_t index) {
    const row_fields row = fields_of(v, index);
    size_t years = 0, steps = 0, numbers = 0;
    int64_t last = 0;
    for (size_t i = 0; i < row.found; i++) {
        const number n = read_number(value_at(row, i), v->plan->marks);
        if (!has_value(n))
            continue;
        years += is_year(&n) && n.value != last;
        steps += n.value == (int64_t)numbers++;
        last = n.value;
    }
    return numbers && (years == numbers || (steps == numbers && numbers > 2));
}

bool may_be_numbered_header(const line_judge *v, size_t index) {
    return index + 1 < v->sample->line_count && counts_on(v, index) && !counts_on(v, index + 1);
}

static bool is_usual_name(span value) {
    static const char *const endings[] = {
        "address", "category", "city",  "code",  "comment", "country", "date",  "description",
        "email",   "key",      "label", "name",  "note",    "remark",  "state", "status",
        "text",    "title",    "type",  "value", "url",     "id"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const size_t len = strlen(endings[i]), at = value.len - len;
        if (value.len < len || !span_is_any_case(span_after(value, at), endings[i]))
            continue;
        /* user_id and userId, but not David. */
        if (at == 0 || span_holds(span_of("_ -."), value.bytes[at - 1]) ||
            (value.bytes[at] != endings[i][0] && value.bytes[at - 1] >= 'a') ||
            strcmp(endings[i], "name") == 0)
            return value.len <= 30 && span_count(value, ' ') <= 1;
    }
    return false;
}

static bool is_capitalised(span value) {
    return value.len > 1 && isupper((uint8_t)value.bytes[0]) && !isupper((uint8_t)value.bytes[1]);
}

bool is_styled_as_row(const line_judge *v, size_t index) {
    const row_fields row = fields_of(v, index);
    size_t texts = 0;
    for (size_t i = 0; i < row.found; i++) {
        const span value = value_at(row, i);
        if (is_usual_name(value) || !(v->expected[i] ? value.len && islower((uint8_t)value.bytes[0])
                                                     : is_capitalised(value)))
            return false;
        texts += !v->expected[i];
    }
    return texts && v->any_expected;
}

/* Such as A, B, C or col1, col2, going by the first few. */
static bool is_series(row_fields row) {
    for (size_t i = 1; i < min_size(row.found, 9); i++) {
        const span a = value_at(row, i - 1), b = value_at(row, i);
        if (a.len != b.len || a.len == 0 || memcmp(a.bytes, b.bytes, a.len - 1) != 0 ||
            b.bytes[a.len - 1] != a.bytes[a.len - 1] + 1 ||
            !span_holds(span_of(a.len == 1 ? "abcdefghxyABCDEFGHXY" : "012345678"),
                        a.bytes[a.len - 1]))
            return false;
    }
    return row.found > 1;
}

static size_t count_usual_names(const line_judge *v, size_t index) {
    const row_fields row = fields_of(v, index);
    if (is_series(row))
        return row.found;
    size_t count = 0;
    for (size_t i = 0; i < row.found; i++)
        count += is_usual_name(value_at(row, i));
    return count;
}

bool sounds_like_header(const line_judge *v, size_t index) {
    const plan *p = v->plan;
    if (!line_fits(p, &v->sample->lines[index]) || count_filled(v, index) < p->column_count)
        return false;
    const size_t names = count_usual_names(v, index);
    if (3 * names < p->column_count || (index + 1 == v->sample->line_count && names < 2))
        return false;
    for (size_t below = index + 1; below < v->sample->line_count; below++)
        if (count_usual_names(v, below) >= names &&
            !spell_the_same(&p->copy, v->sample->lines[index].content,
                            v->sample->lines[below].content))
            return false;
    return true;
}
