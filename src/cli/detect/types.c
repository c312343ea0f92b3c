/* The columns' types, and the spelling of NULL. */
#include "steps.h"

#include <inttypes.h>

/* ---- NULL ---- */

static bool has_textual_column(const plan *p) {
    for (size_t i = 0; i < p->column_count; i++)
        if (is_textual(p->columns[i].type))
            return true;
    return false;
}

static bool holds_nan(column_type t) {
    return t.sql.oid == PGINT_SQL_NUMERIC || t.sql.oid == PGINT_SQL_FLOAT4 ||
           t.sql.oid == PGINT_SQL_FLOAT8;
}

static spelling_set spellings_of_null(column_type t, const evidence *e) {
    const spelling_set nans =
        spelling_of(span_of("NaN")) | spelling_of(span_of("nan")) | spelling_of(span_of("NAN"));
    return is_textual(t) ? 0 : holds_nan(t) ? e->spellings & ~nans : e->spellings;
}

/* Only CSV can keep a marker away from text columns, and it reads some text files alike. */
static bool make_csv(plan *p) {
    const uint64_t *line_of = p->signs.line;
    const bool has_quote =
        line_of[SIGN_QUOTED] || line_of[SIGN_STRAY_QUOTE] || line_of[SIGN_OPEN_QUOTE];
    if (is_csv(&p->copy))
        return true;
    if (shows_backslash(&p->signs) || (has_quote && line_of[SIGN_NO_QUOTE]))
        return false;
    p->copy.flags = PGINT_CSV;
    p->copy.quote = has_quote ? NO_QUOTE : NULL;
    return true;
}

static bool can_be_marker(const plan *p, const char *spelling) {
    const pgint_options *d = &p->copy;
    return spelling && strcmp(spelling, null_marker_of(d)) != 0 &&
           !strchr(spelling, delimiter_of(d)) && !strchr(spelling, quote_of(d)) &&
           !(d->default_marker && strcmp(spelling, d->default_marker) == 0);
}

/* Whether a text column has empty fields that are NULL as long as the marker is CSV's own. */
static bool has_empty_text(const plan *p, const evidence *seen) {
    for (size_t i = 0; seen && i < p->column_count; i++)
        if (is_textual(p->columns[i].type) && seen[i].spellings & spelling_of(span_of("")))
            return true;
    return false;
}

void detect_null(plan *p, const evidence *seen, text *warnings) {
    if (p->settings->format_given || p->settings->copy.null_marker)
        return;
    spelling_set all = 0;
    for (size_t i = 0; seen && i < p->column_count; i++)
        all |= spellings_of_null(p->columns[i].type, &seen[i]);
    const char *found = p->signs.line[SIGN_NULL_MARKER] ? "\\N" : only_spelling(all);
    if (!can_be_marker(p, found))
        return;
    /* NA may be Namibia, and nothing an empty string. */
    const bool spares_text =
        strcmp(found, "\\N") != 0 && strcmp(found, "NULL") != 0 && has_textual_column(p);
    const bool empty_is_null = !null_marker_of(&p->copy)[0];
    /* Repairs read NA under any marker. Only a survey of values can rule out empty text. */
    if (spares_text && empty_is_null && p->settings->repairs &&
        (!p->infers || has_empty_text(p, seen)))
        return;
    if (spares_text && !make_csv(p))
        return;
    if (empty_is_null && strcmp(found, "\\N") != 0 && has_empty_text(p, seen))
        warn(warnings,
             "as %s is NULL, empty text fields are empty strings; pgint clean --null '' "
             "makes them NULL",
             found);
    p->null_spares_text = spares_text;
    p->detected_null = found;
    /* Repairs need no marker, and in text format another would make N of a later \N. */
    if (is_csv(&p->copy) || !p->settings->repairs || has_textual_column(p))
        p->copy.null_marker = found;
}

/* ---- Explaining ---- */

static const char *type_for_most(shape_set usual, const evidence *e) {
    evidence most = *e;
    for (shape s = 0; s < SHAPE_COUNT; s++)
        most.counts[s] = usual & ONLY(s) ? e->counts[s] : 0;
    return type_name(type_shown_by(&most, false));
}

static void explain_odd_values(const plan *p, size_t index, const evidence *e, text *warnings) {
    const planned_column *c = &p->columns[index];
    const char *wanted = type_for_most(c->usual, e);
    const uint64_t odd = count_values(e) - count_shapes(e, c->usual);
    if (!e->example_count || 2 * odd > count_values(e) || strcmp(wanted, "text") == 0)
        return;
    text said = {0};
    text_format(
        &said, "column \"%s\" is %s, as %" PRIu64 " of its %" PRIu64 " values %s not plainly %s: ",
        p->names[index], type_name(c->type), odd, count_values(e), odd == 1 ? "is" : "are", wanted);
    bool are_alike = is_textual(c->type) && !e->counts[SHAPE_CODE];
    for (const odd_value *v = e->examples; v < e->examples + e->example_count; v++) {
        text_format(&said, "%s\"%s%s\" on line %" PRIu64, v > e->examples ? ", " : "", v->start,
                    v->is_cut ? "..." : "", v->line);
        are_alike &= !v->is_cut && !strpbrk(v->start, "0123456789\n\r\"") &&
                     strcmp(v->start, e->examples[0].start) == 0;
    }
    text_put(&said, odd > e->example_count ? ", and more. With " : ". With ");
    add_type_flag(&said, p->names[index], wanted);
    text_put(&said, ", what PostgreSQL refuses is a bad row");
    if (are_alike) {
        text_put(&said, "; if it means NULL, give --null ");
        text_add_shell_word(&said, span_of(e->examples[0].start));
    }
    warn(warnings, "%s", text_string(&said));
    text_free(&said);
}

static void suggest_type(const plan *p, size_t index, const char *doubt, const char *other_type,
                         text *warnings) {
    text flag = {0};
    add_type_flag(&flag, p->names[index], other_type);
    warn(warnings, "column \"%s\" is %s, %s, give %s", p->names[index],
         type_name(p->columns[index].type), doubt, text_string(&flag));
    text_free(&flag);
}

static void explain_type(const plan *p, size_t index, const evidence *e, text *warnings) {
    const shape_set ambiguous = ONLY(SHAPE_POINT_OR_GROUP) | ONLY(SHAPE_COMMA_OR_GROUP);
    const shape_set seen = shapes_seen(e) & ~(shape_set)(MISSING_SHAPES | INTEGER_SHAPES);
    const column_type type = p->columns[index].type;
    const bool drops_marks = is_integer_type(stored_as(type));
    if (drops_marks && e->has_plus)
        suggest_type(p, index, "which drops the + of its values; to keep that", "text", warnings);
    if (drops_marks && has_doubtful_groups(e))
        suggest_type(p, index, "which joins groups of digits; if they are codes", "text", warnings);
    else if (!seen && has_doubtful_groups(e))
        suggest_type(p, index,
                     "as its groups of digits may be addresses, versions or phone numbers; if they "
                     "are thousands",
                     e->needs_bigint ? "int8" : "int4", warnings);
    else if (is_textual(type) && seen && !(seen & ~ambiguous))
        warn(warnings,
             "column \"%s\" is text, as values like 1.234 or 1,234 are ambiguous; if "
             "they are integers, give --thousands",
             p->names[index]);
    else if (is_textual(type) ? seen != ONLY(SHAPE_CODE) || e->counts[SHAPE_CODE] == 1
                              : holds_nan(type) && is_nearly_integers(e))
        explain_odd_values(p, index, e, warnings);
}

/* ---- Inferring ---- */

static bool reports_strays(const settings *s) {
    return !s->cleans || s->rejects;
}

static column_type guess_type(const plan *p, const evidence *e) {
    if (has_doubtful_groups(e) && 2 * e->possible_codes >= count_values(e))
        return type_of(PGINT_SQL_TEXT);
    if (reports_strays(p->settings) && is_nearly_integers(e))
        return type_of(e->needs_bigint ? PGINT_SQL_INT8 : PGINT_SQL_INT4);
    const bool points_may_group =
        !p->marks.thousands &&
        (p->signs.line[SIGN_POINT_GROUPS] ||
         (delimiter_of(&p->copy) == ';' && !p->signs.line[SIGN_COMMA_GROUPS]));
    return type_shown_by(e, points_may_group);
}

/* Whether COPY takes each missing value for a NULL. A quoted one it does not. */
static bool copy_knows_nulls(const plan *p, const sample *s, column_type t, const evidence *e) {
    const spelling_set spellings = spellings_of_null(t, e);
    if (!spellings || (!p->detected_null && !e->counts[SHAPE_MISSING] && !e->counts[SHAPE_NAN]))
        return true;
    if (!p->detected_null || spellings != spelling_of(span_of(p->detected_null)))
        return false;
    text quoted = {0};
    text_format(&quoted, "%c%s%c", quote_of(&p->copy), p->detected_null, quote_of(&p->copy));
    const bool is_quoted = memmem(s->bytes.bytes, s->bytes.len, quoted.bytes, quoted.len);
    text_free(&quoted);
    return !is_quoted;
}

/* Without repairs, a type is no good guess if COPY would refuse what only they could mend. */
static column_type unrepaired_type(const plan *p, const sample *s, column_type t,
                                   const evidence *e) {
    const bool is_integer = is_integer_type(stored_as(t));
    const uint64_t plain = e->counts[SHAPE_INTEGER];
    /* With --thousands, the user has said that 1.000 is an integer. */
    if (is_integer && reports_strays(p->settings) &&
        (p->marks.thousands || are_few(count_values(e) - plain, count_values(e))))
        return t;
    if (!copy_knows_nulls(p, s, t, e) ||
        (is_integer &&
         count_shapes(e, ONLY(SHAPE_INTEGER) | ONLY(SHAPE_ZERO_FRACTION)) < count_values(e)))
        return type_of(PGINT_SQL_TEXT);
    return is_integer && plain < count_values(e) ? type_of(PGINT_SQL_NUMERIC) : t;
}

void infer_types(plan *p, const sample *s, const evidence *whole, text *warnings) {
    for (size_t i = 0; i < p->column_count; i++)
        if (p->columns[i].usual)
            p->columns[i].type = guess_type(p, &whole[i]);
    detect_null(p, whole, warnings);
    for (size_t i = 0; i < p->column_count; i++) {
        planned_column *c = &p->columns[i];
        if (c->usual)
            explain_type(p, i, &whole[i], warnings);
        const column_type repaired = c->type;
        if (c->usual && !p->settings->repairs)
            c->type = unrepaired_type(p, s, repaired, &whole[i]);
        if (is_textual(c->type) && !is_textual(repaired))
            warn(warnings, "column \"%s\" is text to COPY, but pgint clean can make it %s",
                 p->names[i], type_name(repaired));
    }
}
