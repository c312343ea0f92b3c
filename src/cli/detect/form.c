/* The delimiter, the format and the width. */
#include "steps.h"

#include "../io/console.h"

#include <stdlib.h>

enum { MOST_TABLE_COLUMNS = 1600, MOST_TITLES = 50 };

static bool has_width(const line *row, size_t width) {
    return row->field_count >= width && row->field_count - row->empty_tail <= width;
}

bool line_fits(const plan *p, const line *row) {
    return has_width(row, p->column_count);
}

static bool is_telling(const line *row) {
    return !is_comment_line(row->content) && !row->is_bare;
}

/* ---- The usual field count ---- */

typedef struct {
    size_t width;
    size_t lines; /* That have it. */
} vote;

/* Of counts that are equally common the first wins, as it may be a header's. */
static vote usual_width(const sample *s) {
    vote best = {1, 0};
    size_t singles = 0, leading_singles = 0;
    vote *votes = allocate(s->line_count, sizeof *votes);
    size_t kinds = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        if (!is_telling(row))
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

static candidate try_delimiter(const plan *p, sample *s, char delimiter) {
    enum { LINES_WEIGHED = 100 };
    candidate c = {.delimiter = delimiter};
    if (!span_holds(s->bytes, delimiter))
        return c;
    pgint_options d = p->copy;
    d.flags = PGINT_CSV;
    d.delimiter = (char[]){delimiter, '\0'};
    sample_list(s, &d);

    const size_t given = p->settings->column_count;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        c.given_width_lines +=
            given && row->field_count > 1 && is_telling(row) && has_width(row, given);
        c.integers += i < LINES_WEIGHED ? count_integers(row->content, delimiter) : 0;
    }
    const vote usual = usual_width(s);
    if (given == 1) /* Only trailing delimiters can show it, and in text they may be the value's. */
        c.given_width_lines *= is_integer_type(p->settings->types[0]) && usual.width > 1;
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
static char detect_delimiter(const plan *p, sample *s) {
    candidate best = {0};
    char rival = '\0';
    for (const char *delimiter = USUAL_DELIMITERS; *delimiter; delimiter++) {
        const candidate c = try_delimiter(p, s, *delimiter);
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
             p->file, best.delimiter, rival);
    if (!best.delimiter && p->settings->column_count != 1)
        best = try_delimiter(p, s, ' ');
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

/* A field is well quoted if it is one stretch in quotes, with at most spaces around it. */
static void note_quotes(signs *found, size_t index, const pgint_options *d, span row) {
    const char quote = quote_of(d);
    for (size_t at = 0, len; at < row.len; at += len + 1) {
        len = pgint_field_len(d, row.bytes + at, row.len - at);
        const span raw = span_trim((span){row.bytes + at, len});
        if (!span_holds(raw, quote))
            continue;
        bool is_stray = raw.len < 2 || raw.bytes[0] != quote || raw.bytes[raw.len - 1] != quote;
        for (size_t i = 1; !is_stray && i + 1 < raw.len; i++)
            if (raw.bytes[i] == (d->escape ? d->escape[0] : quote) && raw.bytes[i + 1] == quote)
                is_stray = ++i + 1 == raw.len;
            else
                is_stray = raw.bytes[i] == quote;
        note(is_stray ? &found->stray_quote : &found->quoted_field, index);
        if (is_stray)
            return;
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

static signs find_signs(sample *s, pgint_options d) {
    d.flags = PGINT_CSV;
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
static bool tabs_are_csv(const sample *s, const plan *p, signs found, text *warnings) {
    if (found.null_marker || s->has_end_marker)
        return false;
    if (found.stray_backslash && found.stray_quote)
        fail(EXIT_USAGE,
             "%s: the format is ambiguous: text would drop a backslash on line %zu, and csv a "
             "quote on line %zu. Give --format",
             p->file, number_of_line(s, found.stray_backslash - 1),
             number_of_line(s, found.stray_quote - 1));
    if (found.stray_backslash)
        return true;
    if (found.quoted_field && !found.stray_quote) {
        warn(warnings,
             "the quotes around a field on line %zu are taken as CSV's; "
             "--format text keeps them",
             number_of_line(s, found.quoted_field - 1));
        return true;
    }
    if (found.quoted_field)
        warn(warnings,
             "the quotes on line %zu are taken as part of the text; --format csv "
             "removes them",
             number_of_line(s, found.quoted_field - 1));
    if (found.escape)
        warn(warnings, "a backslash on line %zu is taken as an escape; --format csv keeps it",
             number_of_line(s, found.escape - 1));
    return false;
}

static void detect_format(plan *p, sample *s, bool has_one_column, text *warnings) {
    pgint_options *d = &p->copy;
    const signs found = find_signs(s, *d);
    const bool has_backslash = found.null_marker || found.escape || found.stray_backslash;
    if (d->quote || d->escape || !strchr(USUAL_DELIMITERS " :^~", delimiter_of(d))) {
        d->flags = PGINT_CSV;
    } else if (delimiter_of(d) == '\t' || (has_one_column && has_backslash)) {
        d->flags = tabs_are_csv(s, p, found, warnings) ? PGINT_CSV : 0;
    } else if (found.stray_quote && !found.quoted_field && !has_backslash) {
        warn(warnings,
             "a quote inside a field on line %zu is taken as part of the text; "
             "--format csv reads it as COPY's CSV does",
             number_of_line(s, found.stray_quote - 1));
        d->null_marker = d->null_marker ? d->null_marker : "";
    } else {
        d->flags = found.quoted_field || !(found.null_marker || s->has_end_marker) ? PGINT_CSV : 0;
    }
    if (is_csv(d) && found.stray_quote)
        warn(warnings,
             "line %zu has a quote in mid-field, which CSV removes; if it belongs to "
             "the text, give --escape or --quote",
             number_of_line(s, found.stray_quote - 1));
    if (has_one_column && !is_csv(d) && !d->null_marker)
        d->delimiter = "\t";
}

/* ---- The width ---- */

/* The empty fields that end every line of the usual width. */
static size_t common_empty_tail(const sample *s, size_t width) {
    size_t tail = width - 1;
    for (size_t i = 0; i < s->line_count && tail; i++)
        if (s->lines[i].field_count == width && is_telling(&s->lines[i]))
            tail = min_size(tail, s->lines[i].empty_tail);
    return tail;
}

static void detect_width(plan *p, const sample *s, text *warnings) {
    const settings *set = p->settings;
    const size_t usual = usual_width(s).width;
    const size_t tail = set->column_count ? 0 : common_empty_tail(s, usual);
    p->column_count = set->column_count ? set->column_count : usual - (set->repairs ? tail : 0);
    if (tail && !set->repairs)
        warn(warnings, "every line ends in a delimiter, which adds an empty column; "
                       "pgint clean removes it");
    if (!set->column_count && p->column_count > MOST_TABLE_COLUMNS)
        fail(EXIT_BAD_DATA, "%s: rows have %zu fields, but tables can have at most %d columns",
             p->file, p->column_count, MOST_TABLE_COLUMNS);

    size_t padded = 0, plain = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        padded += row->field_count == usual && line_fits(p, row);
        plain += row->field_count == p->column_count;
    }
    if (set->repairs && usual > p->column_count && usual <= MOST_TABLE_COLUMNS && padded >= plain &&
        padded)
        p->padding = usual - p->column_count;
}

void detect_form(plan *p, sample *s, text *warnings) {
    if (!p->settings->format_given) {
        bool has_one_column = false;
        if (!p->copy.delimiter) {
            const char delimiter = (char)(s->sep ? s->sep : detect_delimiter(p, s));
            has_one_column = !delimiter;
            p->copy.delimiter = delimiter ? keep_string((span){&delimiter, 1}) : ",";
        }
        detect_format(p, s, has_one_column, warnings);
        check_copy_options(&p->copy);
    }
    sample_list(s, &p->copy);
    detect_width(p, s, warnings);
}
