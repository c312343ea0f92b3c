/* What stands above the rows: titles, comments and the header. In doubt, a line is data. */
#include "words.h"

#include "../io/console.h"
#include "noise.h"

#include <stdlib.h>

#define NO_LINE SIZE_MAX

static bool is_comment(const line_judge *v, size_t index) {
    return is_comment_line(v->sample->lines[index].content);
}

/* Whether the line spells the names of --columns, in their order or, if not `ordered`, in any. */
static bool has_given_names(const line_judge *v, size_t index, bool ordered) {
    const settings *s = v->plan->settings;
    if (s->column_count == 0 || !line_fits(v->plan, &v->sample->lines[index]))
        return false;
    const row_fields row = fields_of(v, index);
    if (row.found < s->column_count)
        return false;
    for (size_t i = 0; i < s->column_count; i++) {
        bool found = false;
        for (size_t j = ordered ? i : 0; !found && j < (ordered ? i + 1 : s->column_count); j++)
            found |=
                s->names[i] && span_is_any_case(span_trim(field_span(&row.fields[j])), s->names[i]);
        if (!found)
            return false;
    }
    return true;
}

/* ---- The header ---- */

static bool is_ruler_at(const line_judge *v, size_t index) {
    return index < v->sample->line_count &&
           is_ruler(v->sample->lines[index].content, delimiter_of(&v->plan->copy));
}

/* As database shells and Markdown print a header. */
static bool is_underlined(const line_judge *v, size_t index) {
    const line_kind kind = is_ruler_at(v, index + 1) ? kind_of(v, index) : BARE;
    return (kind == WORDS || (kind == UNKNOWN && !v->any_expected)) && !is_ruler_at(v, index) &&
           count_filled(v, index) >= min_size(v->plan->column_count, 2);
}

/* R names no column for its row names, which are unlike each other. */
static bool is_short_header(const line_judge *v, size_t index) {
    const line *row = &v->sample->lines[index];
    const size_t width = v->plan->column_count;
    if (row->field_count + 1 != width || (width == 2 && row->quoting != QUOTED) ||
        is_comment(v, index) || count_filled(v, index) != row->field_count ||
        kind_of(v, index) != MISFIT || index + 1 == v->sample->line_count)
        return false;
    const line_kind below = kind_of(v, index + 1);
    return below == DATA || (below == UNKNOWN && !sounds_like_header(v, index + 1));
}

/* The fullest line of words above the data. Of equals the first, unless a gap sets one apart. */
static size_t find_names(const line_judge *v) {
    enum { FURTHEST = 200 };
    size_t best = NO_LINE, best_filled = 0;
    bool after_gap = false;
    for (size_t index = 0, seen = 0; index < v->sample->line_count && seen < FURTHEST; index++) {
        const line_kind kind = kind_of(v, index);
        if (has_given_names(v, index, true) || is_underlined(v, index))
            return index;
        if (!v->any_expected && v->plan->infers && sounds_like_header(v, index))
            return index;
        const bool may_be_row =
            v->plan->column_count == 1 ? !is_comment(v, index) : count_filled(v, index) > 1;
        if (kind == DATA || (kind == UNKNOWN && !v->any_expected && may_be_row))
            break;
        if (best != NO_LINE && is_comment(v, best) && kind != BARE)
            best = NO_LINE; /* Only the last of the comments can name the columns. */
        const size_t filled = kind == WORDS ? count_filled(v, index) : 0;
        if (filled && (best == NO_LINE || filled + after_gap > best_filled)) {
            best = index;
            best_filled = filled;
        }
        after_gap = kind == BARE;
        seen += v->plan->settings->skip_given ? FURTHEST : !is_comment(v, index);
    }
    return best;
}

/* With no header below it to vouch for that. */
static bool is_title(const line_judge *v, size_t index) {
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
static size_t pass_titles(const line_judge *v) {
    const plan *p = v->plan;
    size_t passed = 0, index = 0;
    for (; index < v->sample->line_count && !p->settings->skip_given; index++) {
        const line *row = &v->sample->lines[index];
        if (is_title(v, index) || (p->column_count > 1 && is_ruler_at(v, index)) ||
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
static bool can_be_titles(const line_judge *v, size_t count) {
    enum { ALWAYS = 3, FOR_EACH_ROW = 4 };
    size_t titles = 0;
    for (size_t index = 0; index < count; index++)
        titles += !is_comment(v, index) && !v->sample->lines[index].is_bare;
    const size_t rows_below = max_size(v->sample->line_count - count, 1) - 1;
    return titles <= ALWAYS + FOR_EACH_ROW * rows_below;
}

/* Whether a trailing delimiter makes the last column. */
static bool ends_empty(const line_judge *v, size_t index) {
    while (index < v->sample->line_count && v->sample->lines[index].empty_tail)
        index++;
    return index == v->sample->line_count;
}

static preamble find_preamble(const line_judge *v, text *warnings) {
    plan *p = v->plan;
    size_t names = find_names(v), after_titles = pass_titles(v);
    if (names != NO_LINE && !can_be_titles(v, names))
        names = NO_LINE;
    if (names != NO_LINE && p->settings->header == UNSAID && !has_given_names(v, names, true) &&
        !is_underlined(v, names) && !is_comment(v, names) && has_only_placeholders(v, names)) {
        warn(warnings,
             "line %zu is read as a row that lacks values; if it is a header, give --header",
             number_of_line(v->sample, names));
        names = NO_LINE;
    }
    if (!can_be_titles(v, after_titles))
        after_titles = 0;
    if (names != NO_LINE && p->settings->header != NO)
        return (preamble){names, names + 1, false};
    const size_t last = after_titles ? after_titles - 1 : 0;
    if (p->settings->header != NO && v->sample->line_count && is_short_header(v, last))
        return (preamble){last, last + 1, !ends_empty(v, last + 1)};
    if (names != NO_LINE && names >= after_titles)
        p->unused_header_offset = offset_of_line(v->sample, names);
    if (p->settings->header != YES || v->sample->line_count == 0)
        return (preamble){NO_LINE, after_titles, false};
    /* As in COPY, a header need not have a field for each column. */
    const bool is_passed =
        after_titles == v->sample->line_count || (after_titles && kind_of(v, after_titles) == DATA);
    return (preamble){after_titles - is_passed, after_titles - is_passed + 1, false};
}

/* ---- Telling the user ---- */

/* Lines of one width, unless they are a few pairs such as Source,Census above a longer table. */
static void refuse_to_drop_table(const line_judge *v, size_t title_end, text *warnings) {
    enum { FEWEST = 3 };
    const size_t rows_below = v->sample->line_count - title_end;
    for (size_t from = 0, to; from < title_end; from = to) {
        const line *first = &v->sample->lines[from];
        const size_t width = first->field_count - first->empty_tail;
        size_t with_numbers = 0;
        for (to = from + 1; to < title_end && is_telling(&v->sample->lines[to]); to++) {
            const line *row = &v->sample->lines[to];
            if (row->field_count - row->empty_tail != width)
                break;
            const size_t last = row->content.len - row->empty_tail - 1;
            with_numbers += is_digit(row->content.bytes[last]);
        }
        const size_t count = to - from;
        if (width < 2 || count < 2 || !is_telling(first))
            continue;
        if (count >= FEWEST && (width > 2 || count >= rows_below || with_numbers == count - 1))
            fail(EXIT_USAGE,
                 "%s:%zu: this looks like a table of its own, above another on line %zu. Split the "
                 "file, or drop the first with --skip %zu",
                 v->plan->file, number_of_line(v->sample, from),
                 number_of_line(v->sample, title_end), number_of_line(v->sample, title_end) - 1);
        warn(warnings, "lines %zu to %zu are dropped as titles, but may be a table of their own",
             number_of_line(v->sample, from), number_of_line(v->sample, to - 1));
    }
}

static void account_for_titles(const line_judge *v, preamble above) {
    plan *p = v->plan;
    text dropped = {0};
    for (size_t index = 0; index < above.first_row; index++) {
        const bool is_header = index == above.header;
        if (!is_header && v->sample->lines[index].is_bare) {
            p->gap_count++;
            continue;
        }
        p->title_count += !is_header;
        text_format(&dropped, "%zu: dropped %s: ", number_of_line(v->sample, index),
                    is_header ? "the header" : "a leading line");
        text_add_brief(&dropped, v->sample->lines[index].content);
        text_add(&dropped, "", 1);
    }
    p->dropped = keep_text(&dropped);
}

static void voice_doubts(const line_judge *v, preamble above, text *warnings) {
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
    if (above.has_row_names)
        warn(warnings, "the header is one name short, so the first column is taken for row names");
    if (s->header == UNSAID && p->has_header && !p->has_ruler &&
        (!v->any_expected || is_styled_as_row(v, above.header)) &&
        !has_given_names(v, above.header, true))
        warn(warnings,
             "line %zu is taken for a header by its words alone; if it is a row, give "
             "--no-header",
             number_of_line(v->sample, above.header));
    if (!v->any_expected && p->unused_header_offset != UINT64_MAX)
        warn(warnings, "the first row looks like a header, and is read as data; give --header");
    if (s->header != UNSAID || p->has_header || above.first_row == v->sample->line_count)
        return;
    if (!v->any_expected)
        warn(warnings,
             "with no numbers to go by, line %zu is read as data; if it is a header, "
             "give --header",
             number_of_line(v->sample, above.first_row));
    else if (may_be_numbered_header(v, above.first_row))
        warn(warnings,
             "line %zu is read as data, but may be a header of years or numbers; if so, give "
             "--header",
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
    span header = {s->bytes.bytes, first_line(&p->copy, false, s->bytes).len};
    if (p->settings->repairs && above.header != NO_LINE) {
        const line *row = &s->lines[above.header];
        p->header_offset = offset_of_line(s, above.header);
        header = row->content;
        for (size_t i = p->column_count; i < row->field_count && line_fits(p, row); i++)
            while (header.bytes[--header.len] != delimiter_of(&p->copy))
                ;
    }
    p->header = (span){keep_string(header), header.len};
}

/* In a single column of text, a value may well equal the name. */
static bool cannot_be_row(const line_judge *v, size_t index) {
    const line_kind kind = kind_of(v, index);
    return kind == WORDS || kind == MISFIT ||
           (kind == UNKNOWN && !v->any_expected && v->plan->column_count > 1);
}

/* As database shells and Markdown pad their values, to line them up under a ruler. */
static void detect_alignment(plan *p, const sample *s, size_t header, text *warnings) {
    const span names = s->lines[header].content;
    const bool is_padded = p->column_count == 1 ? starts_with(names, " ")
                                                : delimiter_of(&p->copy) == '|' &&
                                                      (memmem(names.bytes, names.len, " |", 2) ||
                                                       memmem(names.bytes, names.len, "| ", 2));
    if (!is_padded || !p->settings->is_loose)
        return;
    p->trims_fields = p->settings->repairs;
    if (!p->trims_fields)
        warn(warnings, "COPY keeps the spaces that line up the columns; pgint clean trims them");
    if (starts_with(names, "|"))
        warn(warnings, "the table's left border makes an empty first column; cut -c2- removes it");
}

preamble detect_preamble(plan *p, const sample *s, splitter *fields, text *warnings) {
    const line_judge v = line_judge_open(p, s, fields);
    const preamble above = find_preamble(&v, warnings);
    p->has_header = above.header != NO_LINE || p->settings->header == YES;
    p->rows_offset = offset_of_line(s, above.first_row);
    p->lines_above_rows = number_of_line(s, above.first_row) - 1;
    const size_t table = above.header != NO_LINE ? above.header : above.first_row;
    p->lines_above_table = number_of_line(s, table) - 1;
    p->has_ruler = above.header != NO_LINE && is_ruler_at(&v, above.first_row);
    if (p->has_ruler)
        detect_alignment(p, s, above.header, warnings);
    if (above.header != NO_LINE && cannot_be_row(&v, above.header))
        p->header_as_noise =
            (span){keep_string(s->lines[table].content), s->lines[table].content.len};
    if (p->settings->repairs)
        refuse_to_drop_table(&v, table, warnings);
    if (p->settings->header_match)
        keep_header(p, s, above);
    voice_doubts(&v, above, warnings);
    account_for_titles(&v, above);
    free(v.expected);
    return above;
}
