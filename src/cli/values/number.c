#include "number.h"

#define NO_BREAK_SPACE        "\xC2\xA0"
#define NARROW_NO_BREAK_SPACE "\xE2\x80\xAF"
#define THIN_SPACE            "\xE2\x80\x89"
#define TYPOGRAPHIC_MINUS     "\xE2\x88\x92"
#define RIGHT_QUOTE           "\xE2\x80\x99"

static span without_padding(span s) {
    s = span_trim(s);
    while (take_prefix(&s, UTF8_BOM) || take_prefix(&s, NO_BREAK_SPACE))
        s = span_trim(s);
    while (s.len >= 2 && span_is(span_after(s, s.len - 2), NO_BREAK_SPACE))
        s = span_trim((span){s.bytes, s.len - 2});
    return s;
}

bool is_null_word(span s) {
    if (s.len && is_digit(s.bytes[s.len - 1]))
        return false;
    s = without_padding(s);
    return s.len == 0 || span_is(s, "NA") || span_is(s, "NULL") || span_is(s, "\\N") ||
           (s.len <= 4 && is_one_of(s, "NA NULL NaN N/A None #N/A <NA>"));
}

static char take_mark(span *s) {
    const char c = (char)(s->len ? s->bytes[0] : '\0');
    if (c == ',' || c == '.' || c == ' ' || c == '\'') {
        *s = span_after(*s, 1);
        return c;
    }
    return take_prefix(s, RIGHT_QUOTE) || take_prefix(s, NO_BREAK_SPACE) ||
                   take_prefix(s, NARROW_NO_BREAK_SPACE) || take_prefix(s, THIN_SPACE)
               ? '\''
               : '\0';
}

/* Groups have three digits each and one mark, and follow one to three digits that are not 0. */
static void take_groups(span *s, char thousands, number *n) {
    const char decimal_mark = (char)(!thousands ? '\0' : thousands == ',' ? '.' : ',');
    const span start = *s;
    for (span rest = *s; n->lead >= 1 && n->lead <= 3 && n->whole.bytes[0] != '0'; *s = rest) {
        const char mark = take_mark(&rest);
        if (!mark || mark == decimal_mark || (n->group_mark && mark != n->group_mark) ||
            take_digits(&rest).len != 3)
            break;
        n->group_mark = mark;
        n->group_count++;
    }
    const bool may_be_fraction = !thousands && n->group_count == 1 && !starts_with(*s, ",") &&
                                 !starts_with(*s, ".") &&
                                 (n->group_mark == ',' || n->group_mark == '.');
    n->is_ambiguous = may_be_fraction && s->len == 0;
    if (may_be_fraction && (n->group_mark == '.' || s->len)) {
        *s = start;
        n->group_mark = '\0';
        n->group_count = 0;
    }
    n->whole.len += start.len - s->len;
}

number read_number(span given, char thousands) {
    const bool is_bare = given.len && is_digit(given.bytes[given.len - 1]) &&
                         (is_digit(given.bytes[0]) || given.bytes[0] == '-');
    span s = is_bare ? given : without_padding(given);
    number n = {.is_typeset = !is_bare && s.len != span_trim(given).len};
    if (take_prefix(&s, TYPOGRAPHIC_MINUS))
        n.is_typeset = n.is_negative = true;
    else if (!(n.is_negative = take_prefix(&s, "-")))
        n.has_plus = take_prefix(&s, "+");

    n.whole = take_digits(&s);
    n.lead = n.whole.len;
    if (s.len >= 4)
        take_groups(&s, thousands, &n);
    const char mark = (char)(s.len ? s.bytes[0] : '\0');
    if ((mark == '.' || (mark == ',' && s.len > 1)) && mark != thousands && mark != n.group_mark) {
        n.decimal_mark = mark;
        s = span_after(s, 1);
        n.fraction = take_digits(&s);
    }
    if (s.len && to_lower(s.bytes[0]) == 'e') {
        n.exponent = s;
        s = span_after(s, s.len > 1 && (s.bytes[1] == '+' || s.bytes[1] == '-') ? 2 : 1);
        if (!take_digits(&s).len)
            return (number){0};
    }
    n.is_valid = true;
    return s.len == 0 && n.lead + n.fraction.len ? n : (number){0};
}

bool is_whole(const number *n) {
    size_t zeros = 0;
    while (zeros < n->fraction.len && n->fraction.bytes[zeros] == '0')
        zeros++;
    return n->lead && !n->exponent.len && zeros == n->fraction.len &&
           !(n->is_ambiguous && n->decimal_mark);
}

bool value_of_whole(const number *n, int64_t *value) {
    const uint64_t limit = (uint64_t)INT64_MAX + n->is_negative;
    uint64_t sum = 0;
    for (size_t i = 0; i < n->whole.len; i++) {
        if (!is_digit(n->whole.bytes[i]))
            continue;
        if (sum > limit / 10)
            return false;
        sum = 10 * sum + (uint8_t)(n->whole.bytes[i] - '0');
    }
    *value = (int64_t)(n->is_negative ? 0 - sum : sum);
    return sum <= limit;
}

void add_plain_number(text *out, const number *n, bool only_whole) {
    span whole = n->whole;
    while (whole.len > 1 && whole.bytes[0] == '0')
        whole = span_after(whole, 1);
    char *to = text_reserve(out, whole.len + 2);
    *to = '-';
    to += n->is_negative && !(only_whole && whole.bytes[0] == '0');
    for (size_t i = 0; i < whole.len; i++) {
        *to = whole.bytes[i];
        to += is_digit(whole.bytes[i]);
    }
    *to = '.';
    out->len = (size_t)(to - out->bytes) + (!only_whole && n->fraction.len);
    if (!only_whole) {
        text_add(out, n->fraction.bytes, n->fraction.len);
        text_add(out, n->exponent.bytes, n->exponent.len);
    }
}
