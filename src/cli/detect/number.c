#include "number.h"

#include <pgint/value.h>

#define NO_BREAK_SPACE        "\xC2\xA0"
#define NARROW_NO_BREAK_SPACE "\xE2\x80\xAF"
#define THIN_SPACE            "\xE2\x80\x89"
#define TYPOGRAPHIC_MINUS     "\xE2\x88\x92"
#define RIGHT_QUOTE           "\xE2\x80\x99"

enum { MOST_RUNS = 12, PHONE_DIGITS = 7 };

/* Runs of digits, each but the first after a mark: a comma, point, space or apostrophe. */
typedef struct {
    span runs[MOST_RUNS];
    char marks[MOST_RUNS];
    size_t count;
} digit_runs;

pgint_status value_status(span s, const pgint_sql_type *type) {
    const int64_t bounds[] = {0, (int64_t)s.len};
    const pgint_strings one = {.count = 1,
                               .data = s.bytes,
                               .data_len = s.len,
                               .begin = bounds,
                               .end = bounds + 1,
                               .wide = 1};
    uint8_t status;
    pgint_column_check(&one, type, &status);
    return status;
}

static char take_mark(span *s) {
    if (s->len == 0)
        return '\0';
    if (take_prefix(s, ","))
        return ',';
    if (take_prefix(s, "."))
        return '.';
    if (take_prefix(s, "'") || take_prefix(s, RIGHT_QUOTE))
        return '\'';
    if (take_prefix(s, " ") || take_prefix(s, NO_BREAK_SPACE) ||
        take_prefix(s, NARROW_NO_BREAK_SPACE) || take_prefix(s, THIN_SPACE))
        return ' ';
    return '\0';
}

static bool is_ascii_graphic(char c) {
    return c > ' ' && c <= '~';
}

static inline span without_padding(span s) {
    if (s.len && is_ascii_graphic(s.bytes[0]) && is_ascii_graphic(s.bytes[s.len - 1]))
        return s;
    s = span_trim(s);
    while (take_prefix(&s, UTF8_BOM) || take_prefix(&s, NO_BREAK_SPACE))
        s = span_trim(s);
    while (s.len >= 2 && span_is(span_after(s, s.len - 2), NO_BREAK_SPACE))
        s = span_trim((span){s.bytes, s.len - 2});
    return s;
}

bool is_null_word(span s) {
    s = without_padding(s);
    return s.len == 0 || span_is_any_case(s, "NA") || span_is(s, "\\N") ||
           span_is_any_case(s, "N/A") || span_is_any_case(s, "NaN") ||
           span_is_any_case(s, "NULL") || span_is_any_case(s, "None") ||
           span_is_any_case(s, "#N/A") || span_is_any_case(s, "<NA>");
}

static bool is_exponent(span s) {
    if (!take_prefix(&s, "e") && !take_prefix(&s, "E"))
        return false;
    if (!take_prefix(&s, "+"))
        take_prefix(&s, "-");
    return take_digits(&s).len && s.len == 0;
}

/* Whether the first `count` runs are a number in groups of three. */
static bool are_groups(const digit_runs *d, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (d->runs[i].len != 3 || d->marks[i] != d->marks[1])
            return false;
    return d->runs[0].len >= 1 && d->runs[0].len <= 3 && d->runs[0].bytes[0] != '0';
}

static bool join_runs(const digit_runs *d, size_t count, bool negative, int64_t *value) {
    const uint64_t most = (uint64_t)INT64_MAX + negative;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < d->runs[i].len; at++) {
            if (sum > most / 10)
                return false;
            sum = 10 * sum + (uint8_t)(d->runs[i].bytes[at] - '0');
        }
    *value = (int64_t)(negative ? 0 - sum : sum);
    return sum <= most;
}

static number interpret(const digit_runs *d, bool negative, number_marks marks) {
    const span tail = d->runs[d->count - 1];
    const char mark = d->marks[d->count - 1];
    const bool groups_commas = commas_group(marks);
    bool has_fraction = (mark == '.' || mark == ',') && (d->count == 2 || mark != d->marks[1]);
    const bool reads_both_ways = has_fraction && d->count == 2 && are_groups(d, 2);
    if (reads_both_ways && (mark == ',' ? groups_commas : marks.thousands == '.'))
        has_fraction = false;
    else if (reads_both_ways && !marks.thousands)
        return (number){.form = FORM_AMBIGUOUS};

    const size_t whole = d->count - has_fraction;
    const char group = (char)(whole > 1 ? d->marks[1] : '\0');
    if ((group && !are_groups(d, whole)) || (d->runs[0].len == 0 && tail.len == 0) ||
        (marks.thousands && (group == ',' || group == '.') && group != marks.thousands))
        return (number){.form = FORM_OTHER};

    number n = {.form = group ? FORM_GROUPED : has_fraction ? FORM_ZERO_FRACTION : FORM_TYPESET};
    if (!reads_both_ways && (has_fraction || group == ',' || group == '.'))
        n.implied_group = (char)(!has_fraction ? group : mark == ',' ? '.' : ',');
    /* Where a mark groups thousands, 1,00 is more likely a slip than a fraction. */
    const bool is_slip = !group && (mark == ',' ? groups_commas : mark == marks.thousands);
    if (has_fraction && (span_count(tail, '0') < tail.len || d->runs[0].len == 0 || is_slip))
        n.form = FORM_FRACTION;
    else if (!join_runs(d, whole, negative, &n.value))
        n.form = FORM_TOO_LARGE;
    return n;
}

/* PostgreSQL also reads 1_000 and 0x1F, but in a column of unknown type they are more likely codes.
 */
static number read_other(span s) {
    number n = {.form = FORM_INTEGER, .is_code = true};
    return pgint_parse_i64(s.bytes, s.len, &n.value) == PGINT_OK ? n : (number){.form = FORM_OTHER};
}

number read_number(span whole, number_marks marks) {
    const bool is_bare = whole.len && is_digit(whole.bytes[whole.len - 1]) &&
                         (is_digit(whole.bytes[0]) || whole.bytes[0] == '-');
    span s = is_bare ? whole : without_padding(whole);
    if (!is_bare && is_null_word(s))
        return (number){.form = FORM_NULL_WORD};
    const bool has_odd_minus = take_prefix(&s, TYPOGRAPHIC_MINUS);
    const bool is_typeset = has_odd_minus || (!is_bare && s.len != span_trim(whole).len);
    const bool negative = has_odd_minus || take_prefix(&s, "-"),
               has_plus = !negative && take_prefix(&s, "+");

    digit_runs d;
    d.runs[0] = take_digits(&s);
    d.marks[0] = d.marks[1] = '\0';
    for (d.count = 1; d.count < MOST_RUNS && (d.marks[d.count] = take_mark(&s)); d.count++)
        d.runs[d.count] = take_digits(&s);
    const span first = d.runs[0];
    if (s.len && !(first.len && is_exponent(s)))
        return read_other(first.len && d.count == 1 ? whole : span_of(""));

    number n = {.form = FORM_EXPONENT};
    if (s.len == 0)
        n = interpret(&d, negative, marks);
    if (n.form == FORM_TYPESET && !is_typeset)
        n.form = FORM_INTEGER;
    n.digits = first.len + (d.count > 1 ? d.runs[1].len : 0);
    n.is_numeric = !is_typeset &&
                   (d.count == 1 || (d.count == 2 && d.marks[1] == '.' && marks.thousands != '.'));
    /* 12E3 has neither the point nor the sign that a program would have written. */
    const bool is_bare_exponent =
        s.len && d.count == 1 && is_digit(s.bytes[1]) && s.bytes[0] == 'E';
    n.is_numeric &= !is_bare_exponent;
    n.is_code = n.form != FORM_OTHER && ((first.len > 1 && first.bytes[0] == '0') ||
                                         (has_plus && d.count == 1 && first.len >= PHONE_DIGITS) ||
                                         (has_plus && d.marks[1] == ' '));
    n.may_be_code =
        n.form == FORM_GROUPED && !negative && d.marks[d.count - 1] == d.marks[1] &&
        (d.marks[1] == '.' ? !marks.thousands
                           : first.bytes[first.len] == ' ' && (d.count > 2 || first.len == 3));
    return n;
}
