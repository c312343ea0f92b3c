/* The delimiter and the width. */
#include "steps.h"

#include "../io/console.h"
#include "noise.h"

#include <stdlib.h>

enum { MOST_TITLES = 50 };

static bool has_width(const line *row, size_t width) {
    return row->field_count >= width && row->field_count - row->empty_tail <= width;
}

bool line_fits(const plan *p, const line *row) {
    return has_width(row, p->column_count);
}

bool is_telling(const line *row) {
    const span s = row->content;
    return !is_comment_line(s) && !row->is_bare && !is_ruler(s, '|') && !is_row_count(s) &&
           !span_is(s, (char[]){CTRL_Z, '\0'});
}

/* ---- The usual field count ---- */

typedef struct {
    size_t width;
    size_t lines; /* That have it. */
} vote;

/* Of counts that are equally common the first wins, as it may be a header's. */
static vote vote_on_width(const sample *s) {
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
            count += read_number((span){content.bytes + from, at - from}, (number_marks){0}).form ==
                     FORM_INTEGER;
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
    sample_list(s, &d, true);

    const size_t given = p->settings->column_count;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        c.given_width_lines +=
            given && row->field_count > 1 && is_telling(row) && has_width(row, given);
        c.integers += i < LINES_WEIGHED ? count_integers(row->content, delimiter) : 0;
    }
    const vote usual = vote_on_width(s);
    if (given == 1) /* Only trailing delimiters can show it, and in text they may be the value's. */
        c.given_width_lines *= !is_textual(p->settings->types[0]) && usual.width > 1;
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

/* A name, and under it lines in which each comma has a space after it and no number beside it. */
static bool is_prose(const plan *p, sample *s) {
    if (p->settings->column_count || try_delimiter(p, s, ',').integers ||
        s->lines[0].field_count > 1 || !is_telling(&s->lines[0]))
        return false;
    for (size_t i = 1; i < s->line_count; i++) {
        const span row = s->lines[i].content;
        for (size_t at = 0; at < row.len; at++)
            if (row.bytes[at] == ',' && !starts_with(span_after(row, at), ", "))
                return false;
        if (s->lines[i].is_bare || s->lines[i].quoting == SPACED)
            return false;
    }
    return true;
}

char detect_delimiter(const plan *p, sample *s, text *warnings) {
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
    if (best.delimiter == ',' && is_prose(p, s)) {
        warn(warnings, "the commas are taken as part of the text; if they part fields, give "
                       "--delimiter ,");
        return '\0';
    }
    if (!best.delimiter && p->settings->column_count != 1)
        best = try_delimiter(p, s, ' ');
    return (char)(is_possible(&best) ? best.delimiter : '\0');
}

/* ---- The width ---- */

/* Where empty fields at the end are cut off, most rows are narrower than their header. */
size_t usual_width(const sample *s, char delimiter) {
    const size_t usual = vote_on_width(s).width;
    const line *first = s->lines, *end = s->lines + s->line_count;
    while (first < end && !is_telling(first))
        first++;
    if (end - first < 2 || usual == 1 || first->field_count <= usual || first->empty_tail ||
        count_integers(first->content, delimiter) || !count_integers(first[1].content, delimiter))
        return usual;
    return first->field_count;
}

/* The empty fields that end every line of the usual width. */
static size_t common_empty_tail(const sample *s, size_t width) {
    size_t tail = width - 1;
    for (size_t i = 0; i < s->line_count && tail; i++)
        if (s->lines[i].field_count == width && is_telling(&s->lines[i]))
            tail = min_size(tail, s->lines[i].empty_tail);
    return tail;
}

/* As after --format csv for a file with tabs. */
static void doubt_one_column(const sample *s, char delimiter, text *warnings) {
    for (const char *other = USUAL_DELIMITERS; *other && s->line_count > 1; other++) {
        const size_t count = *other == delimiter ? 0 : span_count(s->lines[0].content, *other);
        size_t alike = 0;
        while (count && alike < s->line_count && s->lines[alike].quoting != QUOTED &&
               span_count(s->lines[alike].content, *other) == count)
            alike++;
        if (alike == s->line_count) {
            warn(warnings, "the file is read as one column; if it has %zu, give --delimiter '%s'",
                 count + 1, *other == '\t' ? "\\t" : (char[]){*other, '\0'});
            return;
        }
    }
}

void detect_width(plan *p, const sample *s, text *warnings) {
    const settings *set = p->settings;
    const size_t usual = usual_width(s, delimiter_of(&p->copy));
    const bool has_no_tail = set->column_count || p->signs.line[SIGN_FILLED_PADDING];
    const size_t tail = has_no_tail ? 0 : common_empty_tail(s, usual);
    p->column_count = set->column_count ? set->column_count : usual - (set->repairs ? tail : 0);
    if (tail && !set->repairs)
        warn(warnings, "every line ends in a delimiter, which adds an empty column; "
                       "pgint clean removes it");
    if (!set->column_count && usual == 1 && set->format_given && !set->copy.delimiter)
        doubt_one_column(s, delimiter_of(&p->copy), warnings);
    if (!(set->column_count && set->cleans) && p->column_count > MOST_TABLE_COLUMNS)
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
