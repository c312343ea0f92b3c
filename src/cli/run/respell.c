/*
 * Rewrites the values of a column as clean writes them: integers in plain digits, and dates in ISO
 * form if their order is known. Where rows are repaired, it also makes NULL of NA, and mends
 * numbers. A value that it cannot mend stays as it is, for the library to refuse.
 */
#include "worker.h"

#include <inttypes.h>
#include <pgint/value.h>

typedef struct {
    worker *worker;
    const column *column;
    profile *profile;
    text *out;
    size_t row;
} respelling;

static void count_repair(const respelling *r, repair_kind kind) {
    r->worker->tally->repairs[kind]++;
}

static bool is_plain_integer(span value) {
    const size_t first = value.len > 1 && value.bytes[0] == '-';
    bool has_only_digits = true;
    for (size_t i = first; i < value.len; i++)
        has_only_digits &= is_digit(value.bytes[i]);
    return has_only_digits && (value.len < 2 || value.bytes[first] != '0');
}

/* For a column whose values are all integers to PostgreSQL. */
static bool are_plain_integers(const pgint_vector *values, size_t count) {
    const span all = bytes_of(values, 0, count);
    uint8_t other = all.len && !is_digit(all.bytes[all.len - 1]);
    for (size_t i = 0; i + 1 < all.len; i++)
        other |= (uint8_t)(((uint8_t)(all.bytes[i] - '0') > 9) &
                           ((all.bytes[i] != '-') | (all.bytes[i + 1] == '0')));
    for (size_t row = 0; all.len && row < count; row++) { /* Leading zeros, with no branch. */
        const span value = value_at(values, row);
        other |= (uint8_t)((value.len > 1) & (*(value.len ? value : all).bytes == '0'));
    }
    return !other;
}

static void note_traits(const respelling *r, const number *n) {
    worker *w = r->worker;
    const uint32_t traits = traits_of(n);
    r->profile->traits |= traits;
    if (traits & (HAS_DECIMAL_COMMA | HAS_POINT_GROUPS) &&
        !w->tally->clues.line[CLUE_DECIMAL_COMMA])
        w->tally->clues.line[CLUE_DECIMAL_COMMA] = original_row(w, &w->batch->rows[r->row]).line;
}

static bool respell_integer(const respelling *r, span value, bool is_valid) {
    if (is_valid && is_plain_integer(value))
        return false;
    const number n = read_number(value, r->worker->table->thousands);
    int64_t parsed;
    if (is_valid && !n.is_valid) { /* 0x1F or 1_000. */
        pgint_parse_i64(value.bytes, value.len, &parsed);
        text_format(r->out, "%" PRId64, parsed);
        return true;
    }
    if (!is_valid) {
        if (!r->worker->repairs_rows || !n.is_valid)
            return false;
        note_traits(r, &n);
        /* Where commas group thousands, 1,00 is more likely a slip than a fraction. */
        const bool joins = r->column->joins_commas;
        if (!is_whole(&n) || (n.is_ambiguous && !joins) ||
            (n.decimal_mark == ',' && !n.group_mark && joins) ||
            !(n.group_mark || n.decimal_mark || n.is_typeset))
            return false;
        count_repair(r, n.group_mark     ? REPAIR_GROUPS
                        : n.decimal_mark ? REPAIR_ZERO_FRACTION
                                         : REPAIR_TYPESET);
    }
    add_plain_number(r->out, &n, true);
    return true;
}

/* Without --thousands, the 1.799 that PostgreSQL accepts might be 1799 beside a 12,50. */
static bool respell_decimal(const respelling *r, span value) {
    const char thousands = r->worker->table->thousands;
    const number n =
        thousands && r->worker->repairs_rows ? read_number(value, thousands) : (number){0};
    if (!n.group_mark && n.decimal_mark != ',' && !n.is_typeset)
        return false;
    count_repair(r, n.group_mark            ? REPAIR_GROUPS
                    : n.decimal_mark == ',' ? REPAIR_DECIMAL_COMMA
                                            : REPAIR_TYPESET);
    add_plain_number(r->out, &n, false);
    return true;
}

typedef struct {
    int64_t *values;
    int64_t *zoned_values; /* For timestamptz, of the rows that have a zone. */
    uint8_t *statuses, *zoned_statuses;
} converted_dates;

static converted_dates convert_dates(worker *w, size_t index) {
    const column *c = &w->table->columns[index];
    const size_t count = w->batch->row_count;
    converted_dates d = {.values =
                             (void *)text_reserve(&w->scratch, 2 * count * (sizeof(int64_t) + 1))};
    d.zoned_values = d.values + count;
    d.statuses = (uint8_t *)(d.zoned_values + count);
    d.zoned_statuses = memset(d.statuses + count, PGINT_UNDECIDED, count);
    const pgint_strings strings = pgint_strings_from_vector(w->columns[index], count);
    const pgint_date_style style = {.date_order = c->date_order};
    const pgint_sql_type local = {.oid = c->type.sql.oid == PGINT_SQL_DATE ? PGINT_SQL_DATE
                                                                           : PGINT_SQL_TIMESTAMP};
    pgint_column_convert(&strings, &local, &style, d.values, NULL, d.statuses);
    if (c->type.sql.oid == PGINT_SQL_TIMESTAMPTZ)
        pgint_column_convert(&strings, &(pgint_sql_type){.oid = PGINT_SQL_TIMESTAMPTZ}, &style,
                             d.zoned_values, NULL, d.zoned_statuses);
    return d;
}

static bool respell_date(const respelling *r, span value, const converted_dates *d) {
    span rest = span_trim(value);
    const bool is_iso = take_digits(&rest).len >= 4 && starts_with(rest, "-");
    const bool is_zoned = d->zoned_statuses[r->row] == PGINT_OK;
    if (d->statuses[r->row] != PGINT_OK || is_iso ||
        to_lower(rest.len ? rest.bytes[rest.len - 1] : '\0') == 'y' /* infinity */)
        return false;
    if (r->column->type.sql.oid == PGINT_SQL_DATE)
        add_iso_date(r->out, ((const int32_t *)d->values)[r->row]);
    else
        add_iso_timestamp(r->out, (is_zoned ? d->zoned_values : d->values)[r->row], is_zoned);
    count_repair(r, REPAIR_DATE);
    return true;
}

static void rewrite_column(worker *w, size_t index) {
    const pgint_vector *in = w->columns[index];
    const size_t count = w->batch->row_count, bitmap_len = (count + 7) / 8;
    const uint8_t *statuses = statuses_of(w, index);
    respelled_column *copy = &w->respelled[index];
    respelling r = {w, &w->table->columns[index], &w->tally->columns[index].profile, &copy->bytes,
                    0};
    const column_type *type = &r.column->type;
    int32_t *offsets = (void *)text_reserve(&copy->offsets, (count + 1) * sizeof *offsets);
    uint8_t *valid = memset(text_reserve(&copy->valid, bitmap_len), 0xFF, bitmap_len);
    if (in->valid)
        memcpy(valid, in->valid, bitmap_len);
    const converted_dates dates =
        r.column->date_order ? convert_dates(w, index) : (converted_dates){0};

    for (copy->bytes.len = 0; r.row < count; r.row++) {
        const span value = value_at(in, r.row);
        const bool is_valid = statuses[r.row] == PGINT_OK;
        offsets[r.row] = (int32_t)copy->bytes.len;
        if (!bit_at(valid, r.row))
            continue;
        if (!is_valid && w->repairs_rows && is_null_word(value)) {
            valid[r.row / 8] &= (uint8_t) ~(1 << r.row % 8);
            count_repair(&r, is_integer(type) ? REPAIR_NULL_INTEGER : REPAIR_NULL_OTHER);
        } else if (!(is_integer(type)   ? respell_integer(&r, value, is_valid)
                     : is_decimal(type) ? respell_decimal(&r, value)
                                        : dates.values && respell_date(&r, value, &dates))) {
            text_add(&copy->bytes, value.bytes, value.len);
        }
    }
    offsets[count] = (int32_t)copy->bytes.len;
    copy->vector = (pgint_vector){text_span(&copy->bytes).bytes, offsets, valid, in->is_default};
    w->columns[index] = &copy->vector;
}

void respell_column(worker *w, size_t index) {
    const column *c = &w->table->columns[index];
    const bool is_valid = judge_column(w, index);
    const bool may_have_points = is_decimal(&c->type) && w->table->thousands == '.';
    if (is_textual(&c->type) ||
        (is_valid && !c->date_order && !may_have_points &&
         (!is_integer(&c->type) || are_plain_integers(w->columns[index], w->batch->row_count))))
        return;
    rewrite_column(w, index);
    judge_column(w, index);
}
