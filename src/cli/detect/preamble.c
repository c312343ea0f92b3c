/* What stands above the rows: titles, comments and the header. In doubt, a line is data. */
#include "steps.h"

#include "../io/console.h"

#include <stdlib.h>

#define NO_LINE SIZE_MAX

typedef enum {
    BARE,
    DATA,    /* It fits, and has a number where one belongs. */
    WORDS,   /* It fits, and has only words there. */
    UNKNOWN, /* It fits, and has nothing there. */
    MISFIT_WITH_NUMBER,
    MISFIT
} line_kind;

typedef struct {
    plan *plan;
    const sample *sample;
    splitter *splitter;
    bool *is_numeric; /* For each column. */
    bool any_numeric;
} survey;

static row_fields fields_of(const survey *v, size_t index) {
    return split_row(v->splitter, v->sample->lines[index].content);
}

/* Dates and typos too. */
static bool starts_like_number(span value) {
    value = span_trim(value);
    const size_t at = value.len > 1 && value.bytes[0] && strchr("+-.", value.bytes[0]);
    return value.len > at && is_digit(value.bytes[at]);
}

/* ---- Which columns tell a header from data ---- */

/* Those that hold mostly numbers, from their first number on. */
static void guess_numeric_columns(survey *v) {
    const plan *p = v->plan;
    struct {
        size_t numbers, words;
    } *seen = allocate(p->column_count, sizeof *seen);
    for (size_t index = 0; index < v->sample->line_count; index++) {
        const row_fields row =
            line_fits(p, &v->sample->lines[index]) ? fields_of(v, index) : (row_fields){0};
        for (size_t i = 0; row.fields && i < min_size(row.found, p->column_count); i++) {
            const span value = field_span(&row.fields[i]);
            if (starts_like_number(value))
                seen[i].numbers++;
            else if (seen[i].numbers && read_number(value, p->marks).form == FORM_OTHER)
                seen[i].words++;
        }
    }
    for (size_t i = 0; i < p->column_count; i++)
        v->any_numeric |= v->is_numeric[i] = seen[i].numbers && seen[i].numbers >= seen[i].words;
    free(seen);
}

static void find_numeric_columns(survey *v) {
    const settings *s = v->plan->settings;
    for (size_t i = 0; i < s->column_count; i++)
        v->any_numeric |= v->is_numeric[i] = is_integer_type(s->types[i]);
    if (s->column_count == 0)
        guess_numeric_columns(v);
}

/* ---- Single lines ---- */

static line_kind kind_of(const survey *v, size_t index) {
    const plan *p = v->plan;
    const line *whole = &v->sample->lines[index];
    if (whole->is_bare)
        return BARE;
    const row_fields row = fields_of(v, index);
    const bool fitting = line_fits(p, whole);
    bool has_number = false, has_word = false, has_data = false;
    for (size_t i = 0; row.fields && i < min_size(row.found, p->column_count); i++) {
        const span value = span_trim(field_span(&row.fields[i]));
        const number_form form = read_number(value, p->marks).form;
        if (fitting && !v->is_numeric[i])
            continue;
        has_number |= form != FORM_OTHER && form != FORM_NULL_WORD;
        has_word |= form == FORM_OTHER && !starts_like_number(value);
        has_data |= value.len || (row.fields[i].kind != PGINT_FIELD_VALUE && !is_csv(&p->copy));
    }
    if (!fitting)
        return has_number ? MISFIT_WITH_NUMBER : MISFIT;
    return has_number ? DATA : has_word ? WORDS : has_data ? DATA : UNKNOWN;
}

static bool is_comment(const survey *v, size_t index) {
    return is_comment_line(v->sample->lines[index].content);
}

static size_t count_filled(const survey *v, size_t index) {
    const row_fields row = fields_of(v, index);
    size_t count = 0;
    for (size_t i = 0; row.fields && i < min_size(row.found, v->plan->column_count); i++)
        count += span_trim(field_span(&row.fields[i])).len > 0;
    return count;
}

/* Whether the line spells the names of --columns, in their order or, if not `ordered`, in any. */
static bool has_given_names(const survey *v, size_t index, bool ordered) {
    const settings *s = v->plan->settings;
    if (s->column_count == 0 || !line_fits(v->plan, &v->sample->lines[index]))
        return false;
    const row_fields row = fields_of(v, index);
    if (!row.fields || row.found < s->column_count)
        return false;
    for (size_t i = 0; i < s->column_count; i++) {
        bool found = false;
        for (size_t j = ordered ? i : 0; j < (ordered ? i + 1 : s->column_count); j++)
            found |=
                s->names[i] && span_is_any_case(span_trim(field_span(&row.fields[j])), s->names[i]);
        if (!found)
            return false;
    }
    return true;
}

/* ---- The header ---- */

/* The fullest line of words above the data. Of equals the first, unless a gap sets one apart. */
static size_t find_names(const survey *v) {
    enum { FURTHEST = 200 };
    size_t best = NO_LINE, best_filled = 0;
    bool after_gap = false;
    for (size_t index = 0, seen = 0; index < v->sample->line_count && seen < FURTHEST; index++) {
        const line_kind kind = kind_of(v, index);
        if (has_given_names(v, index, true))
            return index;
        if (kind == DATA || (kind == UNKNOWN && !v->any_numeric && count_filled(v, index) > 1))
            break;
        if (best != NO_LINE && is_comment(v, best) && kind != BARE)
            best = NO_LINE; /* Only the last of the comments can name the columns. */
        const size_t filled = kind == WORDS ? count_filled(v, index) : 0;
        if (filled && (best == NO_LINE || filled + after_gap > best_filled)) {
            best = index;
            best_filled = filled;
        }
        after_gap = kind == BARE;
        seen += !is_comment(v, index);
    }
    return best;
}

/* With no header below it to vouch for that. */
static bool is_title(const survey *v, size_t index) {
    const plan *p = v->plan;
    const line_kind kind = kind_of(v, index);
    if (kind == MISFIT || (is_comment(v, index) && kind != DATA && kind != UNKNOWN))
        return true;
    /* A spreadsheet pads a title with delimiters. */
    return (kind == WORDS || (kind == UNKNOWN && !p->settings->format_given)) &&
           p->column_count > 1 && count_filled(v, index) == 1 &&
           index + 1 < v->sample->line_count && kind_of(v, index + 1) == BARE;
}

/* The first line that is neither a title nor a gap among titles. */
static size_t pass_titles(const survey *v) {
    const plan *p = v->plan;
    size_t passed = 0, index = 0;
    for (; index < v->sample->line_count; index++) {
        const line *row = &v->sample->lines[index];
        if (is_title(v, index) ||
            (p->column_count > 1 && row->is_bare && (passed || row->content.len == 0)))
            passed = index + 1;
        else if (!row->is_bare)
            break;
    }
    /* Lines are titles only above a table. Otherwise the columns or the delimiter are wrong. */
    size_t first_fitting = index;
    while (first_fitting < v->sample->line_count && !line_fits(p, &v->sample->lines[first_fitting]))
        first_fitting++;
    const bool only_comments = passed && is_comment(v, passed - 1) && is_comment(v, 0);
    return first_fitting < v->sample->line_count || only_comments ? passed : 0;
}

/* Many lines above few rows are more likely rows too, read with the wrong options. */
static bool can_be_titles(const survey *v, size_t count) {
    enum { ALWAYS = 3, FOR_EACH_ROW = 4 };
    size_t titles = 0;
    for (size_t index = 0; index < count; index++)
        titles += !is_comment(v, index) && !v->sample->lines[index].is_bare;
    const size_t rows_below = max_size(v->sample->line_count - count, 1) - 1;
    return titles <= ALWAYS + FOR_EACH_ROW * rows_below;
}

static preamble find_preamble(const survey *v) {
    plan *p = v->plan;
    size_t names = find_names(v), after_titles = pass_titles(v);
    if (names != NO_LINE && !can_be_titles(v, names))
        names = NO_LINE;
    if (!can_be_titles(v, after_titles))
        after_titles = 0;
    if (names != NO_LINE && p->settings->header != NO)
        return (preamble){names, names + 1};
    if (names != NO_LINE && names >= after_titles)
        p->unused_header_offset = offset_of_line(v->sample, names);
    if (p->settings->header != YES || v->sample->line_count == 0)
        return (preamble){NO_LINE, after_titles};
    /* As in COPY, a header need not have a field for each column. */
    const bool is_passed =
        after_titles == v->sample->line_count || (after_titles && kind_of(v, after_titles) == DATA);
    return (preamble){after_titles - is_passed, after_titles - is_passed + 1};
}

/* ---- Telling the user ---- */

static void show_dropped(const survey *v, size_t index, const char *what) {
    text shown = {0};
    text_add_brief(&shown, v->sample->lines[index].content);
    say("%s:%zu: dropped %s: %s", v->plan->file, number_of_line(v->sample, index), what,
        text_string(&shown));
    text_free(&shown);
}

static void account_for_titles(const survey *v, preamble above) {
    plan *p = v->plan;
    for (size_t index = 0; index < above.first_row; index++) {
        const bool is_header = index == above.header;
        if (!is_header && v->sample->lines[index].is_bare) {
            p->gap_count++;
            continue;
        }
        p->title_count += !is_header;
        if (p->settings->repairs)
            show_dropped(v, index, is_header ? "the header" : "a leading line");
    }
}

static void voice_doubts(const survey *v, preamble above, text *warnings) {
    plan *p = v->plan;
    const settings *s = p->settings;
    const size_t skipped = s->repairs ? above.header : 0, last = above.first_row - 1;
    if (p->has_header && v->sample->line_count && (s->repairs || !v->sample->sep) &&
        kind_of(v, skipped) == DATA && !has_given_names(v, skipped, true))
        warn(warnings,
             "the header on line %zu looks like data, and is not loaded; if it is a "
             "row, leave out --header",
             number_of_line(v->sample, skipped));
    if (above.header != NO_LINE && !has_given_names(v, above.header, true) &&
        has_given_names(v, above.header, false))
        warn(warnings, "the header has the names of --columns in another order, and fields are "
                       "read by position");
    if (!v->any_numeric && p->unused_header_offset != UINT64_MAX)
        warn(warnings, "the first row looks like a header, and is read as data; give --header");
    if (s->header != UNSAID || p->has_header || above.first_row == v->sample->line_count)
        return;
    if (!v->any_numeric)
        warn(warnings,
             "with no numbers to go by, line %zu is read as data; if it is a header, "
             "give --header",
             number_of_line(v->sample, above.first_row));
    if (s->repairs && p->infers && above.first_row && kind_of(v, last) == MISFIT &&
        !is_comment(v, last) && count_filled(v, last) > 1)
        fail(EXIT_USAGE,
             "%s:%zu: this line is ambiguous: it may be a title, or a header of %zu "
             "fields above rows of %zu. Give --columns, --header or --no-header",
             p->file, number_of_line(v->sample, last), v->sample->lines[last].field_count,
             p->column_count);
}

/* The row that HEADER match judges: for COPY, whatever comes first. */
static void keep_header(plan *p, const sample *s, preamble above) {
    span header = {s->bytes.bytes, first_line(&p->copy, s->bytes).len};
    if (p->settings->repairs && above.header != NO_LINE) {
        const line *row = &s->lines[above.header];
        p->header_offset = offset_of_line(s, above.header);
        p->lines_above_header = number_of_line(s, above.header) - 1;
        header = row->content;
        for (size_t i = p->column_count; i < row->field_count && line_fits(p, row); i++)
            while (header.bytes[--header.len] != delimiter_of(&p->copy))
                ;
    }
    p->header = (span){keep_string(header), header.len};
}

preamble detect_preamble(plan *p, const sample *s, splitter *fields, text *warnings) {
    survey v = {p, s, fields, allocate(p->column_count, sizeof(bool)), false};
    find_numeric_columns(&v);
    const preamble above = find_preamble(&v);
    p->has_header = above.header != NO_LINE || p->settings->header == YES;
    p->rows_offset = offset_of_line(s, above.first_row);
    p->lines_above_rows = number_of_line(s, above.first_row) - 1;
    if (p->settings->header_match)
        keep_header(p, s, above);
    voice_doubts(&v, above, warnings);
    account_for_titles(&v, above);
    free(v.is_numeric);
    return above;
}
