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
    if (thousands == '.' && r->worker->repairs_rows && span_holds(value, '.'))
        r->profile->traits |= !n.is_valid ? HAS_DECIMAL_POINT : n.decimal_mark ? 0 : HAS_LONE_POINT;
    if (!needs_respelling(&n))
        return false;
    count_repair(r, n.group_mark            ? REPAIR_GROUPS
                    : n.decimal_mark == ',' ? REPAIR_DECIMAL_COMMA
                                            : REPAIR_TYPESET);
    add_plain_number(r->out, &n, false);
    return true;
}

/* What stands before each value's time, and that as days since 1970 if it is a date. */
typedef struct {
    int32_t *ends, *days;
    uint8_t *statuses;
} date_parts;

static date_parts convert_date_parts(worker *w, size_t index) {
    const size_t count = w->batch->row_count;
    int32_t *ends = (void *)text_reserve(&w->scratch, count * (2 * sizeof *ends + 1));
    const date_parts d = {ends, ends + count, (uint8_t *)(ends + 2 * count)};
    pgint_strings strings = pgint_strings_from_vector(w->columns[index], count);
    for (size_t row = 0; row < count; row++) {
        span rest = span_trim(value_at(w->columns[index], row));
        while (rest.len && !is_space(rest.bytes[0]) && rest.bytes[0] != ',' && rest.bytes[0] != 'T')
            rest = span_after(rest, 1);
        ends[row] = (int32_t)(rest.bytes - strings.data);
    }
    strings.end = ends;
    pgint_column_convert(&strings, &(pgint_sql_type){.oid = PGINT_SQL_DATE},
                         &(pgint_date_style){.date_order = w->table->columns[index].date_order},
                         d.days, NULL, d.statuses);
    return d;
}

/* The time and the zone stay as they are, so nothing is rounded or lost. */
static bool respell_date(const respelling *r, const pgint_vector *in, const date_parts *d) {
    const span value = value_at(in, r->row);
    const size_t len = (size_t)(d->ends[r->row] - in->offsets[r->row]);
    if (d->statuses[r->row] != PGINT_OK || !may_need_order((span){value.bytes, len}))
        return false;
    span date = span_trim((span){value.bytes, len});
    const bool has_century =
        (date.len > 3 && is_digit(date.bytes[date.len - 3])) || take_digits(&date).len > 2;
    r->profile->traits |= has_century ? 0 : HAS_SHORT_YEAR;
    add_iso_date(r->out, d->days[r->row]);
    text_add(r->out, value.bytes + len, value.len - len);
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
    const date_parts dates = r.column->date_order ? convert_date_parts(w, index) : (date_parts){0};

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
                                        : dates.days && !is_error(statuses[r.row]) &&
                                              respell_date(&r, in, &dates))) {
            text_add(&copy->bytes, value.bytes, value.len);
        }
    }
    offsets[count] = (int32_t)copy->bytes.len;
    copy->vector = (pgint_vector){.values = text_span(&copy->bytes).bytes,
                                  .offsets = offsets,
                                  .valid = valid,
                                  .is_default = in->is_default};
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
