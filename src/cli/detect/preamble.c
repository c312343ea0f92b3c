/*
 * What stands above the rows: titles, comments and the header. A line is dropped without a warning
 * only if it cannot be a row, and lines that resemble each other are never dropped.
 */
#include <strings.h>

#include "steps.h"

static bool is_comment(const grid *g, size_t index) {
    return g->rows[index].line->is_comment;
}

static bool is_ruler_at(const grid *g, size_t index) {
    return index < g->row_count &&
           is_ruler(g->rows[index].line->content, delimiter_of(&g->table->dialect.copy));
}

/* Whether the line spells the names of --columns, in their order or, if not `ordered`, in any. */
static bool has_given_names(const settings *s, const grid_row *row, bool ordered) {
    if (!s->column_count || row->count < s->column_count || !has_width(row->line, s->column_count))
        return false;
    for (size_t i = 0; i < s->column_count; i++) {
        bool found = false;
        for (size_t j = ordered ? i : 0;
             s->names[i] && !found && j < (ordered ? i + 1 : s->column_count); j++) {
            const span name = span_trim(row->cells[j].value);
            found =
                name.len == strlen(s->names[i]) && !strncasecmp(name.bytes, s->names[i], name.len);
        }
        if (!found)
            return false;
    }
    return true;
}

/* ---- The header ---- */

/* As database shells and Markdown print a header. */
static bool is_underlined(const grid *g, size_t index) {
    const grid_row *row = &g->rows[index];
    return (row->kind == LINE_WORDS || (row->kind == LINE_UNKNOWN && !g->has_typed_column)) &&
           is_ruler_at(g, index + 1) && !is_ruler_at(g, index) &&
           row->filled >= min_size(g->table->dialect.width, 2);
}

/* R gives no name to the first column, if that holds its row names. */
static bool is_short_header(const grid *g, size_t index) {
    const grid_row *row = &g->rows[index];
    const size_t width = g->table->dialect.width;
    if (index + 1 >= g->row_count || row->line->field_count + 1 != width ||
        row->kind != LINE_MISFIT || (width == 2 && row->line->quoting != QUOTED) ||
        is_comment(g, index) || row->filled != row->count)
        return false;
    return row[1].kind == LINE_DATA ||
           (row[1].kind == LINE_UNKNOWN && !sounds_like_header(g, index + 1));
}

/* The fullest line of words above the data. Of equals the first, unless a gap sets one apart. */
static size_t find_names(const detection *d, const grid *g) {
    size_t best = NO_LINE, best_filled = 0;
    bool after_gap = false;
    for (size_t index = 0; index < g->row_count; index++) {
        const grid_row *row = &g->rows[index];
        if (has_given_names(d->given, row, true) || is_underlined(g, index) ||
            (!g->has_typed_column && !d->given->column_count && sounds_like_header(g, index)))
            return index;
        const bool has_values = d->dialect->width == 1 ? !is_comment(g, index) : row->filled > 1;
        if (row->kind == LINE_DATA ||
            (row->kind == LINE_UNKNOWN && !g->has_typed_column && has_values))
            break;
        if (best != NO_LINE && is_comment(g, best) && row->kind != LINE_BARE)
            best = NO_LINE; /* Only the last of the comments can name the columns. */
        if (row->kind == LINE_WORDS && (best == NO_LINE || row->filled + after_gap > best_filled)) {
            best = index;
            best_filled = row->filled;
        }
        after_gap = row->kind == LINE_BARE;
        if (d->given->skip_given)
            break;
    }
    return best;
}

/* ---- Titles ---- */

/* The end of the run of lines, from this one, that have as many fields as it has. */
static size_t end_of_run(const grid *g, size_t from, size_t end) {
    const line *first = g->rows[from].line;
    size_t to = from + 1;
    while (to < end && may_be_table_row(first) && may_be_table_row(g->rows[to].line) &&
           has_width(g->rows[to].line, first->field_count - first->empty_tail))
        to++;
    return to;
}

/* For a line with no header below it. A spreadsheet pads a title with delimiters. */
static bool is_title(const detection *d, const grid *g, size_t index) {
    const grid_row *row = &g->rows[index];
    if (is_comment(g, index) && row->kind != LINE_DATA && row->kind != LINE_UNKNOWN)
        return true;
    return row->kind == LINE_MISFIT ||
           ((row->kind == LINE_WORDS || (row->kind == LINE_UNKNOWN && !d->given->format_given)) &&
            d->dialect->width > 1 && row->filled == 1 && index + 1 < g->row_count &&
            row[1].kind == LINE_BARE);
}

/* The first line that is neither a title nor a gap among titles. */
static size_t pass_titles(const detection *d, const grid *g) {
    const size_t width = d->dialect->width;
    size_t passed = 0, first_fitting = 0;
    while (first_fitting < g->row_count && (!has_width(g->rows[first_fitting].line, width) ||
                                            !may_be_table_row(g->rows[first_fitting].line)))
        first_fitting++;
    for (size_t index = 0; index < g->row_count && !d->given->skip_given; index++) {
        const line *row = g->rows[index].line;
        /* Lines are titles only above a table. Otherwise the columns or the delimiter are wrong. */
        if (may_be_table_row(row) && index < first_fitting &&
            (first_fitting == g->row_count ||
             resemble_each_other(g, index, end_of_run(g, index, first_fitting))))
            break;
        if (is_title(d, g, index) || (width > 1 && is_ruler_at(g, index)) ||
            (width > 1 && row->is_bare && (passed || row->content.len == 0)))
            passed = index + 1;
        else if (!row->is_bare)
            break;
    }
    return passed;
}

/* Many lines above few rows are more likely rows too, read with the wrong options. */
static bool can_be_titles(const grid *g, size_t count) {
    enum { ALWAYS = 3, FOR_EACH_ROW = 4 };
    size_t titles = 0;
    for (size_t index = 0; index < count; index++)
        titles += may_be_table_row(g->rows[index].line);
    return titles <= ALWAYS + FOR_EACH_ROW * (max_size(g->row_count - count, 1) - 1);
}

static table_start find_start(const detection *d, const grid *g) {
    const choice header = d->given->header;
    size_t names = find_names(d, g);
    const size_t after_titles = pass_titles(d, g);
    if (names != NO_LINE && !can_be_titles(g, names))
        names = NO_LINE;
    if (names != NO_LINE && header == UNSAID && !has_given_names(d->given, &g->rows[names], true) &&
        !is_underlined(g, names) && !is_comment(g, names) && has_only_placeholders(g, names)) {
        warn(d->warnings,
             "line %zu is read as a row that lacks values; if it is a header, give --header",
             number_of_line(d->sample, names));
        return (table_start){NO_LINE, after_titles, false};
    }
    if (names != NO_LINE && header != NO)
        return (table_start){names, names + 1, false};
    const size_t last = after_titles ? after_titles - 1 : 0;
    if (header != NO && is_short_header(g, last))
        return (table_start){last, last + 1, !g->rows[last + 1].line->empty_tail};
    if (names != NO_LINE && names >= after_titles)
        d->plan->above.unused_header_offset = offset_of_line(d->sample, names);
    if (header != YES || g->row_count == 0)
        return (table_start){NO_LINE, after_titles, false};
    /* As in COPY, a header need not have a field for each column. So it may be the last "title". */
    const bool is_passed =
        after_titles == g->row_count || (after_titles && g->rows[after_titles].kind == LINE_DATA &&
                                         !may_be_header(g, after_titles));
    return (table_start){after_titles - is_passed, after_titles - is_passed + 1, false};
}

/* ---- Doubts ---- */

static bool is_doubtful(const detection *d, const grid *g, size_t header) {
    return d->given->header == UNSAID && !d->dialect->has_ruler &&
           !has_given_names(d->given, &g->rows[header], false) && may_be_row(g, header);
}

static void doubt_titles(const detection *d, const grid *g, table_start start, size_t end) {
    const sample *s = d->sample;
    for (size_t from = 0, to; from < end; from = to) {
        const line *first = g->rows[from].line;
        const size_t width = first->field_count - first->empty_tail;
        to = end_of_run(g, from, end);
        if (!may_be_table_row(first))
            continue;
        const bool is_text = width == 1 && g->rows[to - 1].cells[0].kind == KIND_WORD;
        if (!is_text && (resemble_each_other(g, from, to) ||
                         (to - from > 2 && (width > 2 || to - from >= g->row_count - end))))
            refuse(d, EXIT_USAGE, number_of_line(s, from),
                   "this looks like a table of its own, above another on line %zu. Split the "
                   "file, or drop the first with --skip %zu",
                   number_of_line(s, end), number_of_line(s, end) - 1);
        else if (width > 1 && to - from > 1)
            warn(d->warnings,
                 "lines %zu to %zu are dropped as titles, but may be a table of their own",
                 number_of_line(s, from), number_of_line(s, to - 1));
        else if (start.header == NO_LINE || start.has_row_names || is_doubtful(d, g, start.header))
            warn(d->warnings, "line %zu is dropped as a title; if it is a row, give --skip %zu",
                 number_of_line(s, from), number_of_line(s, from) - 1);
    }
}

static void doubt_header(const detection *d, const grid *g, table_start start) {
    const settings *s = d->given;
    const grid_row *header = &g->rows[start.header];
    /* COPY takes the first line for the header, whatever that is. */
    const size_t skipped = s->repairs ? start.header : 0;
    if ((s->repairs || !d->sample->sep) && g->rows[skipped].kind == LINE_DATA &&
        !has_given_names(s, &g->rows[skipped], true))
        warn(
            d->warnings,
            "the header on line %zu looks like data, and is not loaded; if it is a row, leave out --header",
            number_of_line(d->sample, skipped));
    if (has_given_names(s, header, true))
        return;
    if (has_given_names(s, header, false))
        warn(
            d->warnings,
            "the header has the names of --columns in another order, and fields are read by position");
    else if (start.has_row_names || is_doubtful(d, g, start.header))
        warn(d->warnings, "line %zu is taken for a header%s; if it is a row, give --no-header",
             number_of_line(d->sample, start.header),
             start.has_row_names ? " that is one name short, as above row names" : "");
}

static void doubt_first_row(const detection *d, const grid *g, size_t first_row) {
    if (!g->has_typed_column && d->plan->above.unused_header_offset != UINT64_MAX)
        warn(d->warnings, "the first row looks like a header, and is read as data; give --header");
    if (d->given->header != UNSAID || first_row == g->row_count ||
        g->rows[first_row].kind > LINE_UNKNOWN)
        return;
    const size_t line_number = number_of_line(d->sample, first_row);
    if (!g->has_typed_column)
        warn(d->warnings,
             "with no numbers to go by, line %zu is read as data; if it is a header, give --header",
             line_number);
    else if (g->rows[first_row].kind != LINE_WORDS && may_be_header(g, first_row))
        warn(d->warnings, "line %zu is read as data, but may be a header; if so, give --header",
             line_number);

    const grid_row *last = &g->rows[first_row - (first_row > 0)];
    if (d->given->repairs && !d->given->column_count && last->kind == LINE_MISFIT &&
        may_be_table_row(last->line) && last->filled > 1)
        refuse(d, EXIT_USAGE, number_of_line(d->sample, first_row - 1),
               "this line is ambiguous: it may be a title, or a header of %zu "
               "fields above rows of %zu. Give --columns, --header or --no-header",
               last->line->field_count, d->dialect->width);
}

/* ---- What the rest of the plan needs ---- */

static void list_dropped_lines(const detection *d, table_start start) {
    preamble *above = &d->plan->above;
    text dropped = {0};
    for (size_t index = 0; index < start.first_row; index++) {
        const line *row = &d->sample->lines[index];
        const bool is_header = index == start.header;
        if (!is_header && row->is_bare) {
            above->gap_count++;
            continue;
        }
        above->title_count += !is_header;
        text_format(&dropped, "%zu: dropped %s: ", number_of_line(d->sample, index),
                    is_header ? "the header" : "a leading line");
        text_add_brief(&dropped, row->content);
        text_add(&dropped, "", 1);
    }
    above->dropped = keep_text(&dropped);
}

static void keep_header_to_match(const detection *d, table_start start) {
    const sample *s = d->sample;
    span header = {s->bytes.bytes, first_line(&d->dialect->copy, false, s->bytes).len};
    if (d->given->repairs && start.header != NO_LINE) {
        const line *row = &s->lines[start.header];
        d->plan->above.header_offset = offset_of_line(s, start.header);
        header = row->content;
        for (size_t i = d->dialect->width;
             i < row->field_count && has_width(row, d->dialect->width); i++)
            while (header.bytes[--header.len] != delimiter_of(&d->dialect->copy))
                ;
    }
    d->plan->above.header = (span){keep_string(header), header.len};
}

/* As database shells and Markdown pad their values, to line them up under a ruler. */
static void detect_alignment(const detection *d, span names) {
    const bool is_padded = d->dialect->width == 1 ? starts_with(names, " ")
                                                  : delimiter_of(&d->dialect->copy) == '|' &&
                                                        (memmem(names.bytes, names.len, " |", 2) ||
                                                         memmem(names.bytes, names.len, "| ", 2));
    if (!is_padded || !d->given->is_loose)
        return;
    d->dialect->trims_fields = d->given->repairs;
    if (!d->given->repairs)
        warn(d->warnings, "COPY keeps the spaces that line up the columns; pgint clean trims them");
    if (starts_with(names, "|"))
        warn(d->warnings,
             "the table's left border makes an empty first column; cut -c2- removes it");
}

table_start detect_preamble(const detection *d, const grid *g) {
    const table_start start = find_start(d, g);
    const size_t top = min_size(start.header, start.first_row);
    dialect *rows = d->dialect;
    rows->has_header = start.header != NO_LINE || d->given->header == YES;
    rows->has_typed_column = g->has_typed_column;
    rows->rows_offset = offset_of_line(d->sample, start.first_row);
    rows->lines_above_rows = number_of_line(d->sample, start.first_row) - 1;
    d->plan->above.lines_above_table = number_of_line(d->sample, top) - 1;
    if (start.header != NO_LINE) {
        const grid_row *header = &g->rows[top];
        const span names = header->line->content;
        if ((rows->has_ruler = is_ruler_at(g, start.first_row)))
            detect_alignment(d, names);
        /* In a single column of text, a value may well equal the name. */
        if (header->kind == LINE_WORDS || header->kind == LINE_MISFIT ||
            (is_numbered(g, top) && header->cells[0].kind == KIND_WORD) ||
            (header->kind == LINE_UNKNOWN && !g->has_typed_column && rows->width > 1))
            rows->header = (span){keep_string(names), names.len};
        doubt_header(d, g, start);
    } else {
        doubt_first_row(d, g, start.first_row);
    }
    if (d->given->repairs)
        doubt_titles(d, g, start, top);
    if (d->given->header_match)
        keep_header_to_match(d, start);
    list_dropped_lines(d, start);
    return start;
}
