#include "number.h"

#include <pgint/value.h>

#define NO_BREAK_SPACE        "\xC2\xA0"
#define NARROW_NO_BREAK_SPACE "\xE2\x80\xAF"
#define THIN_SPACE            "\xE2\x80\x89"
#define TYPOGRAPHIC_MINUS     "\xE2\x88\x92"
#define RIGHT_QUOTE           "\xE2\x80\x99"

enum { MOST_RUNS = 12, PHONE_DIGITS = 10 };

/* Runs of digits, each but the first after a mark: a comma, point, space or apostrophe. */
typedef struct {
    span runs[MOST_RUNS];
    char marks[MOST_RUNS];
    size_t count;
} digit_runs;

pgint_status integer_status(span s, pgint_type type) {
    return type == PGINT_I16   ? pgint_parse_i16(s.bytes, s.len, &(int16_t){0})
           : type == PGINT_I32 ? pgint_parse_i32(s.bytes, s.len, &(int32_t){0})
                               : pgint_parse_i64(s.bytes, s.len, &(int64_t){0});
}

static bool take(span *s, const char *prefix) {
    const bool found = starts_with(*s, prefix);
    if (found)
        *s = span_after(*s, strlen(prefix));
    return found;
}

static span take_digits(span *s) {
    span digits = {s->bytes, 0};
    while (digits.len < s->len && is_digit(s->bytes[digits.len]))
        digits.len++;
    *s = span_after(*s, digits.len);
    return digits;
}

static char take_mark(span *s) {
    if (take(s, ","))
        return ',';
    if (take(s, "."))
        return '.';
    if (take(s, "'") || take(s, RIGHT_QUOTE))
        return '\'';
    if (take(s, " ") || take(s, NO_BREAK_SPACE) || take(s, NARROW_NO_BREAK_SPACE) ||
        take(s, THIN_SPACE))
        return ' ';
    return '\0';
}

static span without_padding(span s) {
    s = span_trim(s);
    while (take(&s, UTF8_BOM) || take(&s, NO_BREAK_SPACE))
        s = span_trim(s);
    while (s.len >= 2 && span_is(span_after(s, s.len - 2), NO_BREAK_SPACE))
        s = span_trim((span){s.bytes, s.len - 2});
    return s;
}

static bool is_null_word(span s) {
    static const char *const words[] = {"", "NA", "N/A", "NULL", "NaN", "None", "#N/A", "<NA>"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is_any_case(s, words[i]))
            return true;
    return span_is(s, "\\N");
}

static bool is_code(span s) {
    const bool has_plus = take(&s, "+");
    take(&s, "-");
    const span digits = take_digits(&s);
    return (digits.len > 1 && digits.bytes[0] == '0') || (has_plus && digits.len >= PHONE_DIGITS);
}

static bool is_exponent(span s) {
    if (!take(&s, "e") && !take(&s, "E"))
        return false;
    if (!take(&s, "+"))
        take(&s, "-");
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
    char joined[48] = {negative ? '-' : '+'};
    size_t len = 1;
    for (size_t i = 0; i < count; len += d->runs[i++].len) {
        if (d->runs[i].len > sizeof joined - len)
            return false;
        memcpy(joined + len, d->runs[i].bytes, d->runs[i].len);
    }
    return pgint_parse_i64(joined, len, value) == PGINT_OK;
}

static number interpret(const digit_runs *d, bool negative, number_marks marks) {
    const span tail = d->runs[d->count - 1];
    const char mark = d->marks[d->count - 1];
    const bool groups_commas = marks.thousands ? marks.thousands == ',' : marks.lone_comma_groups;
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

number read_number(span s, number_marks marks) {
    number n = {.form = FORM_INTEGER};
    if (pgint_parse_i64(s.bytes, s.len, &n.value) == PGINT_OK) {
        n.is_code = is_code(span_trim(s));
        return n;
    }
    const span trimmed = s = without_padding(s);
    if (is_null_word(s))
        return (number){.form = FORM_NULL_WORD};

    const bool negative = take(&s, "-") || take(&s, TYPOGRAPHIC_MINUS);
    if (!negative)
        take(&s, "+");
    digit_runs d = {.runs = {take_digits(&s)}, .count = 1};
    while (d.count < MOST_RUNS && (d.marks[d.count] = take_mark(&s)))
        d.runs[d.count++] = take_digits(&s);
    if (s.len)
        return (number){.form = d.runs[0].len && is_exponent(s) ? FORM_EXPONENT : FORM_OTHER};
    n = interpret(&d, negative, marks);
    n.is_code = has_value(n) && is_code(trimmed);
    return n;
}
