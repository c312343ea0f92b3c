/* The delimiter, the format and the width. */
#include "detect.h"

#include "console.h"

#include <stdlib.h>

enum { MOST_TABLE_COLUMNS = 1600, MOST_TITLES = 50 };

static bool has_width(const dialect *d, const line *row, size_t width) {
    return row->field_count == width ||
           (row->field_count > width &&
            row->field_count - count_empty_tail(d, row->content) <= width);
}

bool line_fits(const layout *l, const line *row) {
    return has_width(&l->dialect, row, l->column_count);
}

static bool is_telling(const dialect *d, const line *row) {
    return !is_comment_line(row->content) && !is_bare(d, row->content);
}

/* ---- The usual field count ---- */

typedef struct {
    size_t width;
    size_t lines; /* That have it. */
} vote;

/* Of counts that are equally common the first wins, as it may be a header's. */
static vote usual_width(const sample *s, const dialect *d) {
    vote best = {1, 0};
    size_t singles = 0, leading_singles = 0;
    vote *votes = allocate(s->line_count, sizeof *votes);
    size_t kinds = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        if (!is_telling(d, row))
            continue;
        if (row->field_count == 1) {
            singles++;
            leading_singles += kinds == 0;
            continue;
        }
        size_t kind = 0;
        while (kind < kinds && votes[kind].width != row->field_count)
            kind++;
        kinds += kind == kinds;
        votes[kind] = (vote){row->field_count, votes[kind].lines + 1};
    }
    for (size_t kind = 0; kind < kinds; kind++)
        if (votes[kind].lines > best.lines)
            best = votes[kind];
    free(votes);

    /* A short table may have more lines of title than rows. */
    if (best.lines > 1 && leading_singles <= min_size(2 * best.lines, MOST_TITLES))
        singles -= leading_singles;
    return singles > best.lines ? (vote){1, singles} : best;
}

/* ---- The delimiter ---- */

typedef struct {
    char delimiter;
    size_t given_width_lines;
    size_t usual_width_lines;
    size_t integers;
} candidate;

static size_t count_integers(span content, char delimiter) {
    size_t count = 0;
    for (size_t at = 0, from = 0; at <= content.len; at++)
        if (at == content.len || content.bytes[at] == delimiter) {
            count += integer_status((span){content.bytes + from, at - from}, PGINT_I64) == PGINT_OK;
            from = at + 1;
        }
    return count;
}

/* Spaces are everywhere in text, so they part only numbers, and not groups of thousands. */
static bool spaces_part_numbers(const sample *s) {
    size_t count = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        count += count_integers(row->content, ' ') >= max_size(row->field_count - 1, 2) &&
                 !has_value(read_number(row->content, (number_marks){0}));
    }
    return 2 * count >= s->line_count;
}

static candidate try_delimiter(const layout *l, sample *s, char delimiter) {
    enum { LINES_WEIGHED = 100 };
    candidate c = {.delimiter = delimiter};
    if (!span_holds(s->bytes, delimiter))
        return c;
    dialect d = l->dialect;
    d.csv = true;
    d.delimiter = (char[]){delimiter, '\0'};
    sample_list(s, &d);

    const size_t given = l->settings->column_count;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        c.given_width_lines +=
            given && row->field_count > 1 && is_telling(&d, row) && has_width(&d, row, given);
        c.integers += i < LINES_WEIGHED ? count_integers(row->content, delimiter) : 0;
    }
    const vote usual = usual_width(s, &d);
    if (given == 1) /* Only trailing delimiters can show it, and in text they may be the value's. */
        c.given_width_lines *= is_integer_type(l->settings->types[0]) && usual.width > 1;
    else if (usual.width > 1 && (delimiter != ' ' || spaces_part_numbers(s)))
        c.usual_width_lines = usual.lines;
    return c;
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_candidates(const candidate *a, const candidate *b) {
    int order = compare_sizes(a->given_width_lines, b->given_width_lines);
    if (order == 0)
        order = compare_sizes(a->usual_width_lines, b->usual_width_lines);
    if (order == 0) /* Tabs are seldom part of a value. */
        order = (a->delimiter == '\t') - (b->delimiter == '\t');
    return order ? order : compare_sizes(a->integers, b->integers);
}

static bool is_possible(const candidate *c) {
    return c->given_width_lines || c->usual_width_lines;
}

/* 0 if the file has one column. */
static char detect_delimiter(const layout *l, sample *s) {
    candidate best = {0};
    char rival = '\0';
    for (const char *delimiter = USUAL_DELIMITERS; *delimiter; delimiter++) {
        const candidate c = try_delimiter(l, s, *delimiter);
        const int order = is_possible(&c) ? compare_candidates(&c, &best) : -1;
        if (order >= 0)
            rival = (char)(order == 0 ? c.delimiter : '\0');
        if (order > 0)
            best = c;
    }
    if (rival)
        fail(EXIT_USAGE,
             "%s: the delimiter is ambiguous: '%c' and '%c' fit equally well. "
             "Give --delimiter",
             l->file, best.delimiter, rival);
    if (!best.delimiter && l->settings->column_count != 1)
        best = try_delimiter(l, s, ' ');
    return (char)(is_possible(&best) ? best.delimiter : '\0');
}

/* ---- Text or CSV ---- */

/* The index of a line that shows each, plus one, or 0. */
typedef struct {
    size_t quoted_field;
    size_t stray_quote;
    size_t null_marker;
    size_t escape;
    size_t stray_backslash;
} signs;

static void note(size_t *sign, size_t index) {
    if (!*sign)
        *sign = index + 1;
}

static void note_quotes(signs *found, size_t index, const dialect *d, span row) {
    const char delimiter = delimiter_of(d), quote = quote_of(d);
    bool at_start = true;
    for (size_t at = 0; at < row.len; at++) {
        if (row.bytes[at] != quote) {
            at_start = row.bytes[at] == delimiter || (at_start && row.bytes[at] == ' ');
            continue;
        }
        for (at++; at_start && at < row.len; at++)
            if (row.bytes[at] == escape_of(d) && at + 1 < row.len && row.bytes[at + 1] == quote)
                at++;
            else if (row.bytes[at] == quote)
                break;
        size_t after = at + 1;
        while (after < row.len && row.bytes[after] == ' ' && delimiter != ' ')
            after++;
        if (!at_start || after > row.len || (after < row.len && row.bytes[after] != delimiter)) {
            note(&found->stray_quote, index);
            return;
        }
        note(&found->quoted_field, index);
    }
}

static void note_backslashes(signs *found, size_t index, char delimiter, span row) {
    for (size_t at = 0; at + 1 < row.len; at++) {
        if (row.bytes[at] != '\\')
            continue;
        const char next = row.bytes[++at];
        const bool is_field = (at == 1 || row.bytes[at - 2] == delimiter) &&
                              (at + 1 == row.len || row.bytes[at + 1] == delimiter);
        note(is_field && (next == 'N' || next == 'D')             ? &found->null_marker
             : next == delimiter || strchr("\\bfnrtvx0123", next) ? &found->escape
                                                                  : &found->stray_backslash,
             index);
    }
}

static signs find_signs(sample *s, dialect d) {
    d.csv = true;
    sample_list(s, &d);
    signs found = {0};
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        const bool may_be_title =
            row->field_count == 1 && s->lines[s->line_count - 1].field_count > 1;
        if (may_be_title || is_comment_line(row->content))
            continue;
        if (span_holds(row->content, quote_of(&d)))
            note_quotes(&found, i, &d, row->content);
        if (span_holds(row->content, '\\'))
            note_backslashes(&found, i, delimiter_of(&d), row->content);
    }
    return found;
}

/* For tabs, where text is the usual format. */
static bool tabs_are_csv(layout *l, const sample *s, signs found) {
    if (found.null_marker || s->has_end_marker)
        return false;
    if (found.stray_backslash && found.stray_quote)
        fail(EXIT_USAGE,
             "%s: the format is ambiguous: text would drop a backslash on line %zu, and csv a "
             "quote on line %zu. Give --format",
             l->file, number_of_line(s, found.stray_backslash - 1),
             number_of_line(s, found.stray_quote - 1));
    if (found.stray_backslash)
        return true;
    if (found.quoted_field && !found.stray_quote) {
        layout_warn(l,
                    "the quotes around a field on line %zu are taken as CSV's; "
                    "--format text keeps them",
                    number_of_line(s, found.quoted_field - 1));
        return true;
    }
    if (found.quoted_field)
        layout_warn(l,
                    "the quotes on line %zu are taken as part of the text; --format csv "
                    "removes them",
                    number_of_line(s, found.quoted_field - 1));
    if (found.escape)
        layout_warn(l, "a backslash on line %zu is taken as an escape; --format csv keeps it",
                    number_of_line(s, found.escape - 1));
    return false;
}

static void detect_format(layout *l, sample *s, bool has_one_column) {
    dialect *d = &l->dialect;
    const signs found = find_signs(s, *d);
    const bool has_backslash = found.null_marker || found.escape || found.stray_backslash;
    if (d->quote || d->escape || !strchr(USUAL_DELIMITERS " :^~", delimiter_of(d))) {
        d->csv = true;
    } else if (delimiter_of(d) == '\t' || (has_one_column && has_backslash)) {
        d->csv = tabs_are_csv(l, s, found);
    } else if (found.stray_quote && !found.quoted_field && !has_backslash) {
        layout_warn(l,
                    "a quote inside a field on line %zu is taken as part of the text; "
                    "--format csv reads it as COPY's CSV does",
                    number_of_line(s, found.stray_quote - 1));
        d->null_marker = d->null_marker ? d->null_marker : "";
    } else {
        d->csv = found.quoted_field || !(found.null_marker || s->has_end_marker);
    }
    if (d->csv && found.stray_quote)
        layout_warn(l,
                    "line %zu has a quote in mid-field, which CSV removes; if it belongs to "
                    "the text, give --escape or --quote",
                    number_of_line(s, found.stray_quote - 1));
    if (has_one_column && !d->csv && !d->null_marker)
        l->detected_delimiter[0] = '\t';
}

/* ---- The width ---- */

/* The empty fields that end every line of the usual width. */
static size_t common_empty_tail(const sample *s, const dialect *d, size_t width) {
    size_t tail = width - 1;
    for (size_t i = 0; i < s->line_count && tail; i++)
        if (s->lines[i].field_count == width && is_telling(d, &s->lines[i]))
            tail = min_size(tail, count_empty_tail(d, s->lines[i].content));
    return tail;
}

static void detect_width(layout *l, const sample *s) {
    const settings *set = l->settings;
    const size_t usual = usual_width(s, &l->dialect).width;
    const size_t tail = set->column_count ? 0 : common_empty_tail(s, &l->dialect, usual);
    l->column_count = set->column_count ? set->column_count : usual - (set->repairs ? tail : 0);
    if (tail && !set->repairs)
        layout_warn(l, "every line ends in a delimiter, which adds an empty column; "
                       "pgint clean removes it");
    if (!set->column_count && l->column_count > MOST_TABLE_COLUMNS)
        fail(EXIT_BAD_DATA, "%s: rows have %zu fields, but tables can have at most %d columns",
             l->file, l->column_count, MOST_TABLE_COLUMNS);

    size_t padded = 0, plain = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        padded += row->field_count == usual && line_fits(l, row);
        plain += row->field_count == l->column_count;
    }
    if (set->repairs && usual > l->column_count && usual <= MOST_TABLE_COLUMNS && padded >= plain &&
        padded)
        l->padding = usual - l->column_count;
}

void detect_form(layout *l, sample *s) {
    if (!l->settings->format_given) {
        bool has_one_column = false;
        if (!l->dialect.delimiter) {
            const char delimiter = (char)(s->sep ? s->sep : detect_delimiter(l, s));
            has_one_column = !delimiter;
            l->detected_delimiter[0] = (char)(delimiter ? delimiter : ',');
            l->dialect.delimiter = l->detected_delimiter;
        }
        detect_format(l, s, has_one_column);
        check_dialect(&l->dialect);
    }
    sample_list(s, &l->dialect);
    detect_width(l, s);
}
