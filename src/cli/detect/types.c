/*
 * The columns' types. The library infers them, from values as clean would write them. This file
 * decides whether such rewriting is safe, which it is only if the column has one reading.
 */
#include <ctype.h>
#include <inttypes.h>

#include "steps.h"

/* ---- From the sample ---- */

/* One value with a fraction may be a mistake, unless the column also has values like 12.0. */
static bool may_be_integers(const profile *p) {
    return !(p->traits & HAS_CODE) &&
           (!p->odd_fractions || p->odd_fractions + p->zero_fractions == 1);
}

/* One, or at most one in a hundred. */
static bool are_few(uint64_t strays, uint64_t values) {
    return strays <= 1 || strays <= values / 100;
}

static const cell *data_cell(const grid *g, size_t row, size_t index) {
    const grid_row *r = &g->rows[row];
    const bool is_data = r->kind != LINE_BARE && r->kind <= LINE_UNKNOWN && index < r->count &&
                         !(r->kind != LINE_DATA && noise_of(&g->table->dialect, r->line->content));
    return is_data ? &r->cells[index] : NULL;
}

static column_tally profile_column(const grid *g, size_t first_row, size_t index,
                                   value_kind usual) {
    column_tally seen = {0};
    for (size_t row = first_row; row < g->row_count; row++) {
        const cell *c = data_cell(g, row, index);
        seen.summary.nulls += c && c->field_kind == PGINT_FIELD_NULL;
        if (c && c->field_kind == PGINT_FIELD_VALUE) {
            const number n = read_number(c->value, g->table->thousands);
            profile_add(&seen.profile, usual, c->value, c->kind, &n);
        }
    }
    return seen;
}

/* A column with no such majority is text, whatever the rest of the file holds. */
static value_kind usual_kind(const grid *g, size_t first_row, size_t index) {
    for (value_kind kind = KIND_INTEGER; kind <= KIND_BOOL; kind++) {
        const profile p = profile_column(g, first_row, index, kind).profile;
        if (kind == KIND_INTEGER ? 2 * p.odd_count <= p.value_count && may_be_integers(&p)
                                 : 2 * p.odd_count < p.value_count &&
                                       (kind != KIND_BOOL || are_few(p.odd_count, p.value_count)))
            return kind;
    }
    return KIND_WORD;
}

static bool has_unordered_dates(const grid *g, size_t first_row, size_t index) {
    const column_type *type = &g->table->columns[index].type;
    for (size_t row = first_row; row < g->row_count; row++) {
        const cell *c = data_cell(g, row, index);
        if (c && judge_value(c->value, type, 0) == PGINT_ERR_NO_DATE_ORDER)
            return true;
    }
    return false;
}

/* Where fields end in semicolons, a comma is usually the decimal mark. */
static bool may_have_decimal_commas(const detection *d) {
    const uint32_t traits = d->plan->number_traits;
    return traits & (HAS_DECIMAL_COMMA | HAS_POINT_GROUPS) ||
           (delimiter_of(&d->dialect->copy) == ';' &&
            !(traits & (HAS_COMMA_GROUPS | HAS_DECIMAL_POINT)));
}

void profile_sample(const detection *d, const grid *g, size_t first_row) {
    plan *p = d->plan;
    column_tally *sampled = allocate_for_good(d->dialect->width, sizeof *sampled);
    for (size_t i = 0; i < d->dialect->width; i++) {
        column *c = &p->table.columns[i];
        c->usual = c->is_guessed ? usual_kind(g, first_row, i) : kind_of_type(c->type.sql.oid);
        sampled[i] = profile_column(g, first_row, i, c->usual);
        /* Without repairs, a column of 12.0 is numeric. Knowing that now spares the survey work. */
        const profile *seen = &sampled[i].profile;
        if (c->is_guessed && !d->given->repairs && !d->given->thousands &&
            c->usual == KIND_INTEGER && seen->zero_fractions > 1 &&
            2 * seen->zero_fractions > seen->value_count && !seen->respelled)
            c->usual = KIND_DECIMAL;
        if (family_of(c->usual) == KIND_DECIMAL)
            p->number_traits |= sampled[i].profile.traits;
        if (is_decimal(&c->type) && !p->repairs && d->given->thousands == '.' &&
            seen->traits & HAS_POINT_GROUPS)
            warn(
                d->warnings,
                "in column \"%s\", COPY takes a point for the decimal mark; pgint clean rewrites such numbers",
                p->table.names[i]);
        const bool is_strict = p->cleans && !p->repairs;
        if (has_date(&c->type) && !(c->date_order = d->given->date_order) && !is_strict)
            p->has_unordered_dates |= has_unordered_dates(g, first_row, i);
    }
    for (size_t i = 0; i < d->dialect->width; i++)
        p->table.columns[i].joins_commas = !d->given->thousands && !may_have_decimal_commas(d);
    p->sampled = sampled;
}

/* ---- From the survey ---- */

typedef struct {
    const detection *detection;
    column *column;
    const char *name;
    const profile *profile;
    const summary *summary;
    const profile *sampled;
} inference;

static void warn_of_column(const inference *n, const char *doubt, const char *flag) {
    warn(n->detection->warnings, "column \"%s\" is %s, %s, give %s", n->name, n->column->type.name,
         doubt, flag);
}

/* A numeric with no precision keeps each value's own scale, which the library's cannot. */
static column_type type_for(const pgint_evidence *evidence, uint32_t date_order, uint32_t *orders) {
    return type_of(pgint_inferred_type(evidence, date_order, orders).oid);
}

static void explain_odd_values(const inference *n, const column_type *wanted) {
    const profile *p = n->profile;
    if (!p->example_count || 2 * p->odd_count > p->value_count || is_textual(wanted))
        return;
    text said = {0};
    text_format(&said,
                "column \"%s\" is %s, as %" PRIu64 " of its %" PRIu64 " values %s not plainly %s: ",
                n->name, n->column->type.name, p->odd_count, p->value_count,
                p->odd_count == 1 ? "is" : "are", wanted->name);
    bool may_mean_null = is_textual(&n->column->type) &&
                         (p->odd_count > 1 || !isalpha((uint8_t)p->examples[0].start[0]));
    for (const example *e = p->examples; e < p->examples + p->example_count; e++) {
        text_format(&said, "%s\"%s%s\" on line %" PRIu64, e > p->examples ? ", " : "", e->start,
                    e->is_cut ? "..." : "", e->line);
        may_mean_null &= !e->is_cut && !strpbrk(e->start, "0123456789\n\r\"'") &&
                         strcmp(e->start, p->examples[0].start) == 0;
    }
    text_format(&said, "%s. With %s, they are converted or else rejected",
                p->odd_count > p->example_count ? ", and more" : "",
                type_flag(n->name, wanted->name));
    warn(n->detection->warnings, may_mean_null ? "%s; if it means NULL, give --null '%s'" : "%s",
         keep_text(&said).bytes, p->examples[0].start);
}

static bool has_only_strays(const inference *n) {
    const profile *p = n->profile;
    return n->column->usual == KIND_INTEGER && may_be_integers(p) && p->value_count > 2 &&
           are_few(p->odd_count, p->value_count);
}

/* Makes the column text where its integers have another reading that is as likely. */
static void settle_integers(const inference *n, column_type type) {
    const detection *d = n->detection;
    const uint32_t traits = n->profile->traits;
    const bool is_unmarked = !d->given->thousands;
    column *c = n->column;
    if (traits & HAS_PLUS && n->summary->min >= 0) {
        warn_of_column(n, "as a number drops the + of its values; if that is right",
                       type_flag(n->name, type.name));
    } else if (is_unmarked && traits & HAS_DECIMAL_COMMA &&
               (traits & (HAS_LONE_COMMA | HAS_COMMA_GROUPS) ||
                delimiter_of(&d->dialect->copy) != ';')) {
        warn_of_column(n, "as values like 1,0 may be lists; if they are numbers", "--thousands .");
    } else if (is_unmarked && traits & HAS_DOUBTFUL_GROUPS && !(traits & HAS_SURE_GROUPS) &&
               (n->summary->min >= 100 || 2 * n->profile->respelled >= n->profile->value_count)) {
        warn_of_column(n, "as its groups of digits may be lists or codes; if they are thousands",
                       traits & (HAS_LONE_COMMA | HAS_COMMA_GROUPS)
                           ? "--thousands ,"
                           : type_flag(n->name, type.name));
    } else if (traits & HAS_LONE_COMMA && !(traits & HAS_COMMA_GROUPS) &&
               (may_have_decimal_commas(d) ||
                (n->profile->respelled == n->profile->value_count &&
                 !(d->plan->number_traits & (HAS_COMMA_GROUPS | HAS_DECIMAL_POINT))))) {
        warn_of_column(n, "as values like 1,234 are ambiguous; to make numbers of them",
                       "--thousands , or --thousands .");
    } else {
        c->type = type;
        c->joins_commas = is_unmarked && traits & (HAS_LONE_COMMA | HAS_COMMA_GROUPS);
    }
}

static void settle_others(const inference *n, const pgint_evidence *all) {
    const detection *d = n->detection;
    /* A column that is mostly integers has had each of its fractions looked at. */
    const uint32_t points = (n->column->usual == KIND_INTEGER ? n->profile : n->sampled)->traits;
    uint32_t orders;
    column_type type = type_for(all, d->given->date_order, &orders);
    if (type.sql.oid == PGINT_SQL_FLOAT8 && n->column->usual == KIND_INTEGER)
        type = type_of(PGINT_SQL_NUMERIC); /* 1e+05 among integers is exact. */
    const bool is_unmarked = is_decimal(&type) && !d->given->thousands;
    if (is_unmarked && n->profile->respelled) {
        warn_of_column(n, "as PostgreSQL refuses how its numbers are written; to rewrite them",
                       n->profile->traits & (HAS_DECIMAL_COMMA | HAS_POINT_GROUPS)
                           ? "--thousands ."
                           : "--thousands ,");
    } else if (is_unmarked && points & HAS_LONE_POINT && !(points & HAS_DECIMAL_POINT) &&
               may_have_decimal_commas(d)) {
        warn_of_column(n, "as values like 1.234 are ambiguous; to make numbers of them",
                       "--thousands . or --thousands ,");
    } else if (orders && is_textual(&type)) {
        warn_of_column(n,
                       d->given->date_order
                           ? "as its dates do not fit the order given; to read them"
                           : "as its dates need an order; to read them",
                       date_order_flags(orders));
    } else {
        n->column->type = type;
        n->column->date_order = orders ? d->given->date_order : 0;
    }
}

static void infer_type(const inference *n) {
    const settings *s = n->detection->given;
    const profile *p = n->profile;
    pgint_evidence usual = p->usual_evidence, all = p->odd_evidence;
    if (n->summary->integers) { /* The rest lie between these two. */
        add_evidence(&usual, span_of(formatted("%" PRId64, n->summary->min)));
        add_evidence(&usual, span_of(formatted("%" PRId64, n->summary->max)));
    }
    merge_evidence(&all, &usual);
    const column_type wanted = type_for(&usual, s->date_order, NULL);

    /* Where bad rows are reported, a few strays among integers are likelier faults than text. */
    const bool reports_strays = !s->cleans || s->rejects;
    if (is_integer(&wanted) && n->column->usual == KIND_INTEGER &&
        (!p->odd_count || (reports_strays && has_only_strays(n)))) {
        settle_integers(n, wanted);
        return;
    }
    settle_others(n, &all);
    if (is_textual(&n->column->type) ? !(p->traits & HAS_CODE) || p->odd_count == 1
                                     : has_only_strays(n))
        explain_odd_values(n, &wanted);
}

/* Without repairs, a type is no good guess if COPY would refuse what only they could mend. */
static void weaken_type(const inference *n, const column_tally *seen) {
    const settings *s = n->detection->given;
    const profile *p = n->profile;
    const column_type repaired = n->column->type;
    const uint64_t refused =
        p->respelled + (is_integer(&repaired) ? p->zero_fractions + p->odd_count : 0);
    /* With --thousands, the user has said that these are numbers. */
    if ((!s->cleans || s->rejects) &&
        (is_integer(&repaired) ? s->thousands || are_few(refused, p->value_count)
                               : s->thousands && refused))
        return;
    if (!copy_knows_nulls(n->detection, &repaired, seen) || p->respelled ||
        (is_integer(&repaired) && p->odd_count)) {
        n->column->type = type_of(PGINT_SQL_TEXT);
        warn(n->detection->warnings,
             "column \"%s\" is text to COPY, but pgint clean can make it %s", n->name,
             repaired.name);
    } else if (refused) {
        n->column->type = type_of(PGINT_SQL_NUMERIC);
    }
}

/* For a declared column. If two orders fit every date, it stays without one. */
static void settle_date_order(const inference *n) {
    const uint64_t *misfits = n->profile->date_misfits;
    size_t best = 0, fitting = 0;
    for (size_t i = 0; i < DATE_ORDERS; i++) {
        best = misfits[i] < misfits[best] ? i : best;
        fitting += misfits[i] == 0;
    }
    if (fitting > 1)
        return;
    n->column->date_order = 1U << best;
    if (fitting && !n->detection->given->cleans)
        warn(n->detection->warnings,
             "the dates of column \"%s\" fit only %s, so the load needs that DateStyle", n->name,
             date_order_flags(1U << best));
    if (!fitting)
        warn(n->detection->warnings,
             "no order fits all the dates of column \"%s\", so they are read as by %s", n->name,
             date_order_flags(1U << best));
}

static inference inference_for(const detection *d, size_t i, const column_tally *whole) {
    const plan *p = d->plan;
    return (inference){d,
                       &p->table.columns[i],
                       p->table.names[i],
                       &whole[i].profile,
                       &whole[i].summary,
                       &p->sampled[i].profile};
}

void plan_settle(plan *p, const settings *given, sample *s, const column_tally *whole) {
    const detection d = {given, s, p, &p->table.dialect, &p->warnings};
    table *t = &p->table;
    for (size_t i = 0; i < t->dialect.width; i++)
        if (family_of(t->columns[i].usual) == KIND_DECIMAL)
            p->number_traits |=
                whole[i].profile.traits & (HAS_DECIMAL_COMMA | HAS_POINT_GROUPS | HAS_COMMA_GROUPS);
    for (size_t i = 0; i < t->dialect.width; i++) {
        const inference n = inference_for(&d, i, whole);
        if (may_be_typed(n.column))
            infer_type(&n);
        else if (has_date(&n.column->type) && !given->date_order &&
                 (given->repairs || !given->cleans))
            settle_date_order(&n);
        t->date_order = t->date_order ? t->date_order : n.column->date_order;
    }
    if (!given->column_count)
        detect_null(&d, whole);
    for (size_t i = 0; i < t->dialect.width; i++) {
        const inference n = inference_for(&d, i, whole);
        if (n.column->is_guessed && !is_textual(&n.column->type) && !given->repairs)
            weaken_type(&n, &whole[i]);
        if (!given->cleans && has_date(&n.column->type)) /* COPY has one DateStyle for all. */
            n.column->date_order = t->date_order;
        n.column->usual = KIND_WORD; /* Its type is settled, so may_be_typed is now false. */
    }
}
