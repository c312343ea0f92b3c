/* The delimiter and the width. */
#include <ctype.h>
#include <pgint/value.h>

#include "steps.h"

enum { MAX_TITLES = 50 };

/* ---- The usual field count ---- */

typedef struct {
    size_t width;
    size_t lines; /* That have it. */
} vote;

/* Of counts that are equally common the first wins, as it may be a header's. */
static vote vote_on_width(const sample *s) {
    vote best = {1, 0};
    size_t singles = 0, leading_singles = 0;
    for (const line *row = s->lines, *end = row + s->line_count; row < end; row++) {
        if (!may_be_table_row(row) || (best.lines && row->field_count == best.width))
            continue;
        singles += row->field_count == 1;
        leading_singles += row->field_count == 1 && !best.lines;
        size_t lines = 0;
        for (const line *later = row; row->field_count > 1 && later < end; later++)
            lines += later->field_count == row->field_count && may_be_table_row(later);
        best = lines > best.lines ? (vote){row->field_count, lines} : best;
    }
    /* A short table may have more lines of title than rows. */
    if (best.lines > 1 && leading_singles <= min_size(2 * best.lines, MAX_TITLES))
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
    for (int64_t unused; content.len;) {
        const span field = take_until(&content, delimiter);
        count += pgint_parse_i64(field.bytes, field.len, &unused) == PGINT_OK;
    }
    return count;
}

/* As R writes a row: all that is not in quotes is a number, a date, NA or the like. */
static bool quotes_all_words(const line *row) {
    const pgint_options spaced = {.flags = PGINT_CSV, .delimiter = " "};
    for (size_t at = 0; at < row->content.len;) {
        const raw_field f = first_loose_field(&spaced, span_after(row->content, at));
        number n;
        if (f.how != QUOTED && (!f.len || kind_of_value(f.inner, 0, &n) == KIND_WORD))
            return false;
        at += f.len + 1;
    }
    return row->quoting == QUOTED;
}

/* Text is full of spaces. So they count only between quoted words and numbers, and not in 1 234. */
static bool spaces_separate_values(const sample *s) {
    size_t count = 0;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        count += quotes_all_words(row) ||
                 (count_integers(row->content, ' ') >= max_size(row->field_count - 1, 2) &&
                  !read_number(row->content, 0).is_valid);
    }
    return 2 * count >= s->line_count;
}

static candidate try_delimiter(const detection *d, char delimiter) {
    enum { LINES_WEIGHED = 100 };
    sample *s = d->sample;
    candidate c = {.delimiter = delimiter};
    if (!span_holds(s->bytes, delimiter))
        return c;
    pgint_options trial = d->given->copy;
    trial.flags = PGINT_CSV;
    trial.delimiter = (char[]){delimiter, '\0'};
    sample_list(s, &trial, true);

    const size_t given = d->given->column_count;
    for (size_t i = 0; i < s->line_count; i++) {
        const line *row = &s->lines[i];
        c.given_width_lines +=
            given && row->field_count > 1 && may_be_table_row(row) && has_width(row, given);
        if (i < LINES_WEIGHED)
            c.numbers += count_integers(row->content, delimiter) +
                         2 * count_decimal_commas(row->content, delimiter);
    }
    const vote usual = vote_on_width(s);
    /* With one column only a trailing delimiter can show, and in text it may be part of a value. */
    if (given == 1)
        c.given_width_lines *= !is_textual(&d->given->types[0]) && usual.width > 1;
    else if (usual.width > 1 && (delimiter != ' ' || spaces_separate_values(s)))
        c.usual_width_lines = usual.lines;
    return c;
}

/* Higher is better. It compares the lines of the given width, then those of the usual width (both
 * at most 1,000), and last prefers a tab, which is seldom part of a value. */
static size_t fit_of(const candidate *c) {
    return c->given_width_lines << 12 | c->usual_width_lines << 1 | (c->delimiter == '\t');
}

static bool is_possible(const candidate *c) {
    return c->given_width_lines || c->usual_width_lines;
}

/* Under a name of one field, commas may be part of the values: in "cold, wet", or in 1,50. */
static bool is_one_column(const detection *d) {
    const bool has_numbers = try_delimiter(d, ',').numbers;
    const sample *s = d->sample;
    size_t first = 0;
    while (first < s->line_count && s->lines[first].field_count == 1 &&
           !read_number(s->lines[first].content, 0).is_valid)
        first++;
    if (d->given->column_count || !first || !may_be_table_row(&s->lines[first - 1]))
        return false;
    bool is_prose = !has_numbers, are_numbers = d->given->header != NO, are_ambiguous = true;
    for (const line *row = s->lines + first; row < s->lines + s->line_count; row++) {
        const number n = read_number(row->content, 0);
        are_numbers &= n.is_valid || is_null_word(row->content);
        are_ambiguous &= n.is_ambiguous || row->field_count == 1;
        is_prose &= !row->is_bare && row->quoting != SPACED;
        for (span rest = row->content; take_until(&rest, ','), rest.len;)
            is_prose &= rest.bytes[0] == ' ';
    }
    if (are_numbers && are_ambiguous && !d->given->thousands)
        refuse(d, EXIT_USAGE, number_of_line(s, first),
               "the comma is ambiguous. Give --delimiter , if it separates fields, or "
               "--delimiter '\\t' if it is part of a number");
    return is_prose || are_numbers;
}

/* Another may fit as many lines, or fit fewer and yet make better sense of the numbers. */
static void doubt_delimiter(const candidate *best, const candidate *other, text *warnings) {
    const bool has_more_numbers = best->delimiter == ',' && other->numbers > best->numbers &&
                                  2 * other->usual_width_lines > best->usual_width_lines;
    if (other->delimiter != best->delimiter && other->delimiter != '\t' && is_possible(other) &&
        (fit_of(other) == fit_of(best) || has_more_numbers))
        warn(warnings, "'%c' is taken for the delimiter; if it is '%c', give --delimiter '%c'",
             best->delimiter, other->delimiter, other->delimiter);
}

char detect_delimiter(const detection *d) {
    candidate best = {0}, all[sizeof USUAL_DELIMITERS - 1];
    char rival = '\0';
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const candidate c = all[i] = try_delimiter(d, USUAL_DELIMITERS[i]);
        if (!is_possible(&c) || fit_of(&c) < fit_of(&best) ||
            (fit_of(&c) == fit_of(&best) && c.numbers < best.numbers))
            continue;
        rival =
            (char)(fit_of(&c) == fit_of(&best) && c.numbers == best.numbers ? c.delimiter : '\0');
        best = rival ? best : c;
    }
    if (rival)
        refuse(d, EXIT_USAGE, 0,
               "the delimiter is ambiguous: '%c' and '%c' fit equally well. Give --delimiter",
               best.delimiter, rival);
    if (best.delimiter == ',' && is_one_column(d)) {
        d->plan->clues.line[CLUE_PROSE] = 1;
        warn(
            d->warnings,
            "the commas are taken as part of the values; if they separate fields, give --delimiter ,");
        return '\0';
    }
    for (size_t i = 0; i < COUNT_OF(all); i++)
        doubt_delimiter(&best, &all[i], d->warnings);
    if (!best.delimiter && d->given->column_count != 1)
        best = try_delimiter(d, ' ');
    return (char)(is_possible(&best) ? best.delimiter : '\0');
}

/* ---- The width ---- */

/* Where empty fields at the end are cut off, most rows are narrower than their header. */
size_t usual_width(const sample *s, char delimiter) {
    const size_t usual = vote_on_width(s).width;
    const line *first = s->lines, *end = s->lines + s->line_count;
    while (first < end && !may_be_table_row(first))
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
        if (s->lines[i].field_count == width && may_be_table_row(&s->lines[i]))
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

void detect_width(const detection *d) {
    const settings *given = d->given;
    const sample *s = d->sample;
    const char delimiter = delimiter_of(&d->dialect->copy);
    const size_t usual = usual_width(s, delimiter);
    const bool has_no_tail = given->column_count || d->plan->clues.line[CLUE_FILLED_PADDING];
    const size_t tail = has_no_tail ? 0 : common_empty_tail(s, usual);
    const size_t width =
        given->column_count ? given->column_count : usual - (given->repairs ? tail : 0);
    d->dialect->width = width;
    if (tail && !given->repairs)
        warn(d->warnings,
             "every line ends in a delimiter, which adds an empty column; pgint clean removes it");
    if (!given->column_count && usual == 1 && given->format_given && !given->copy.delimiter)
        doubt_one_column(s, delimiter, d->warnings);
    if (!(given->column_count && given->cleans) && width > MAX_TABLE_COLUMNS)
        refuse(d, EXIT_BAD_DATA, 0, "rows have %zu fields, but tables can have at most %d columns",
               width, MAX_TABLE_COLUMNS);

    size_t padded = 0, plain = 0;
    for (const line *row = s->lines; row < s->lines + s->line_count; row++) {
        padded += row->field_count == usual && has_width(row, width);
        plain += row->field_count == width;
    }
    if (given->repairs && usual > width && usual <= MAX_TABLE_COLUMNS && padded && padded >= plain)
        d->dialect->padding = usual - width;
}
