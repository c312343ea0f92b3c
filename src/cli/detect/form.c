/* The delimiter and the width. */
#include "steps.h"

#include "../io/console.h"
#include "noise.h"

#include <ctype.h>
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
    size_t numbers; /* One with a decimal comma counts twice, as a comma would make two of it. */
} candidate;

/* Such as 1,50 or 12,5 kg. */
static bool has_decimal_comma(span value) {
    const char *comma = span_count(value, ',') == 1 ? memchr(value.bytes, ',', value.len) : NULL;
    if (!comma || comma + 1 == value.bytes + value.len || !is_digit(comma[1]))
        return false;
    const char *start = comma;
    while (start > value.bytes && is_digit(start[-1]))
        start--;
    return start < comma && (start == value.bytes || !isalpha((uint8_t)start[-1]));
}

static size_t count_decimal_commas(span content, char delimiter) {
    size_t count = 0;
    while (content.len)
        count += has_decimal_comma(take_until(&content, delimiter));
    return count;
}

static size_t count_integers(span content, char delimiter) {
    size_t count = 0;
    while (content.len)
        count +=
            read_number(take_until(&content, delimiter), (number_marks){0}).form == FORM_INTEGER;
    return count;
}

/* As R writes a row: all that is not in quotes is a number, a date, NA or the like. */
static bool quotes_all_words(const line *row) {
    const pgint_options spaced = {.flags = PGINT_CSV, .delimiter = " "};
    for (size_t at = 0; at < row->content.len;) {
        const loose_field f = first_loose_field(&spaced, span_after(row->content, at));
        number n;
        if (f.how != QUOTED && (!f.len || outline(f.inner, (number_marks){0}, &n) == SHAPE_WORD))
            return false;
        at += f.len + 1;
    }
    return row->quoting == QUOTED;
}

/* Spaces are everywhere in text, so they part only quoted words and numbers that are not groups. */
static bool spaces_part_values(const sample *s) {
    size_t count = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        count += quotes_all_words(row) ||
                 (count_integers(row->content, ' ') >= max_size(row->field_count - 1, 2) &&
                  !has_value(read_number(row->content, (number_marks){0})));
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
        if (i < LINES_WEIGHED)
            c.numbers += count_integers(row->content, delimiter) +
                         2 * count_decimal_commas(row->content, delimiter);
    }
    const vote usual = vote_on_width(s);
    if (given == 1) /* Only trailing delimiters can show it, and in text they may be the value's. */
        c.given_width_lines *= !is_textual(p->settings->types[0]) && usual.width > 1;
    else if (usual.width > 1 && (delimiter != ' ' || spaces_part_values(s)))
        c.usual_width_lines = usual.lines;
    return c;
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

static int compare_fits(const candidate *a, const candidate *b) {
    int order = compare_sizes(a->given_width_lines, b->given_width_lines);
    if (order == 0)
        order = compare_sizes(a->usual_width_lines, b->usual_width_lines);
    if (order == 0) /* Tabs are seldom part of a value. */
        order = (a->delimiter == '\t') - (b->delimiter == '\t');
    return order;
}

static int compare_candidates(const candidate *a, const candidate *b) {
    const int order = compare_fits(a, b);
    return order ? order : compare_sizes(a->numbers, b->numbers);
}

static bool is_possible(const candidate *c) {
    return c->given_width_lines || c->usual_width_lines;
}

/* A name, and under it lines in which each comma has a space after it and no number beside it. */
static bool is_prose(const plan *p, sample *s) {
    if (p->settings->column_count || try_delimiter(p, s, ',').numbers ||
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

/* A name, and right under it nothing but numbers such as 1,50. */
static bool is_column_of_decimals(const plan *p, sample *s) {
    if (p->settings->column_count || p->settings->header == NO)
        return false;
    try_delimiter(p, s, ',');
    size_t name = s->line_count;
    bool has_fraction = false;
    for (; name; name--) {
        const line *row = &s->lines[name - 1];
        const number n = read_number(row->content, (number_marks){.thousands = '.'});
        if (n.form == FORM_OTHER || (row->field_count > 1 && !has_decimal_comma(row->content)))
            break;
        has_fraction |= row->field_count > 1 &&
                        read_number(row->content, (number_marks){0}).form != FORM_AMBIGUOUS;
    }
    if (!name || name == s->line_count || s->lines[name].is_bare)
        return false;
    for (size_t i = 0; i < name; i++)
        if (s->lines[i].field_count > 1 || (i + 1 == name && !is_telling(&s->lines[i])))
            return false;
    if (!has_fraction)
        fail(EXIT_USAGE,
             "%s:%zu: the comma is ambiguous. Give --delimiter , if it parts fields, or "
             "--delimiter '\\t' if it is part of a number",
             p->file, number_of_line(s, name));
    return true;
}

/* Another may fit as many lines, or fit fewer and yet make better sense of the numbers. */
static void doubt_delimiter(const candidate *best, const candidate *other, text *warnings) {
    const bool has_more_numbers = best->delimiter == ',' && other->numbers > best->numbers &&
                                  2 * other->usual_width_lines > best->usual_width_lines;
    if (other->delimiter != best->delimiter && other->delimiter != '\t' && is_possible(other) &&
        (compare_fits(other, best) == 0 || has_more_numbers))
        warn(warnings, "'%c' is taken for the delimiter; if it is '%c', give --delimiter '%c'",
             best->delimiter, other->delimiter, other->delimiter);
}

char detect_delimiter(plan *p, sample *s, text *warnings) {
    candidate best = {0}, all[sizeof USUAL_DELIMITERS - 1];
    char rival = '\0';
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const candidate c = all[i] = try_delimiter(p, s, USUAL_DELIMITERS[i]);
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
    if (best.delimiter == ',' && (is_prose(p, s) || is_column_of_decimals(p, s))) {
        note_sign(&p->signs, SIGN_PROSE, 1);
        warn(warnings, "the commas are taken as part of the text; if they part fields, give "
                       "--delimiter ,");
        return '\0';
    }
    for (size_t i = 0; i < COUNT_OF(all); i++)
        doubt_delimiter(&best, &all[i], warnings);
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
