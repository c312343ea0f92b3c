#include "shape.h"

enum { FLOAT8_DIGITS = 17, LONGEST_NUMBER = 1000, MOST_FRACTION_DIGITS = 6 };

shape_set family_of(shape s) {
    static const shape_set families[] = {NUMBER_SHAPES, BOOL_SHAPES, DATE_SHAPES, ONLY(SHAPE_TIME),
                                         ONLY(SHAPE_UUID)};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (families[i] & ONLY(s))
            return families[i];
    return 0;
}

/* In the pattern, 9 stands for a digit and x for a hexadecimal one. */
static inline bool take_pattern(span *s, const char *pattern) {
    const size_t len = strlen(pattern);
    if (s->len < len)
        return false;
    bool fits_all = true;
    for (size_t i = 0; i < len; i++) {
        const char c = s->bytes[i];
        fits_all &= pattern[i] == '9'   ? is_digit(c)
                    : pattern[i] == 'x' ? is_digit(c) | ((uint8_t)((c | 0x20) - 'a') < 6)
                                        : c == pattern[i];
    }
    *s = span_after(*s, fits_all ? len : 0);
    return fits_all;
}

static bool take_time(span *s) {
    if (!take_pattern(s, "99:99"))
        return false;
    if (starts_with(*s, ":60")) /* PostgreSQL makes the next minute of a leap second. */
        return false;
    if (!take_pattern(s, ":99") || !take_prefix(s, "."))
        return true;
    span digits = take_digits(s);
    while (digits.len > MOST_FRACTION_DIGITS && digits.bytes[digits.len - 1] == '0')
        digits.len--;
    return digits.len && digits.len <= MOST_FRACTION_DIGITS;
}

static shape outline_after_date(span s) {
    if (s.len == 0)
        return SHAPE_DATE;
    if ((!take_prefix(&s, " ") && !take_prefix(&s, "T")) || !take_time(&s))
        return SHAPE_WORD;
    if (s.len == 0)
        return SHAPE_TIMESTAMP;
    take_prefix(&s, " ");
    if (take_pattern(&s, "+99") || take_pattern(&s, "-99"))
        (void)(take_pattern(&s, ":99") || take_pattern(&s, "99"));
    else if (!take_prefix(&s, "Z") && !take_prefix(&s, "UTC"))
        return SHAPE_WORD;
    return s.len ? SHAPE_WORD : SHAPE_TIMESTAMPTZ;
}

static shape outline_of_word(span s) {
    static const char letters[] = {'t', 'f', 'y', 'n'};
    const char *letter = s.len == 1 ? memchr(letters, to_lower(s.bytes[0]), sizeof letters) : NULL;
    if (letter)
        return (shape)(SHAPE_T + (letter - letters));
    if (span_is_any_case(s, "true") || span_is_any_case(s, "false"))
        return SHAPE_BOOL;
    if (span_is_any_case(s, "yes") || span_is_any_case(s, "no"))
        return s.len == 2 ? SHAPE_NO : SHAPE_YES;
    take_prefix(&s, "-");
    return span_is_any_case(s, "inf") || span_is_any_case(s, "infinity") ? SHAPE_FLOAT : SHAPE_WORD;
}

static shape outline_of_number(span s, number n) {
    if (n.is_code || (n.form != FORM_OTHER && n.form != FORM_NULL_WORD && s.len > LONGEST_NUMBER))
        return SHAPE_CODE;
    switch (n.form) {
    case FORM_INTEGER:
        return SHAPE_INTEGER;
    case FORM_ZERO_FRACTION:
        return n.is_numeric ? SHAPE_ZERO_FRACTION : SHAPE_MENDED;
    case FORM_GROUPED:
    case FORM_TYPESET:
        return SHAPE_MENDED;
    case FORM_NULL_WORD:
        return span_is_any_case(s, "NaN") ? SHAPE_NAN : SHAPE_MISSING;
    case FORM_AMBIGUOUS:
        return n.is_numeric ? SHAPE_POINT_OR_GROUP : SHAPE_COMMA_OR_GROUP;
    case FORM_FRACTION:
        return !n.is_numeric              ? SHAPE_FOREIGN_DECIMAL
               : n.digits > FLOAT8_DIGITS ? SHAPE_LONG_DECIMAL
                                          : SHAPE_DECIMAL;
    case FORM_EXPONENT:
        return n.is_numeric ? SHAPE_FLOAT : SHAPE_FOREIGN_DECIMAL;
    case FORM_TOO_LARGE:
        return n.is_numeric ? SHAPE_OVERSIZED : SHAPE_CODE;
    default:
        return outline_of_word(s);
    }
}

shape outline(span value, number_marks marks, number *n) {
    const span trimmed = span_trim(value);
    span s = trimmed;
    *n = (number){.form = FORM_OTHER};
    if (s.len >= 10 && s.bytes[4] == '-' && take_pattern(&s, "9999-99-99"))
        return outline_after_date(s);
    if (s.len >= 5 && s.bytes[2] == ':')
        return take_time(&s) && s.len == 0 ? SHAPE_TIME : SHAPE_WORD;
    if (value.len == 36 && take_pattern(&s, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"))
        return SHAPE_UUID;
    *n = read_number(value, marks);
    return outline_of_number(trimmed, *n);
}

uint32_t type_to_confirm(shape s) {
    return s == SHAPE_FLOAT         ? PGINT_SQL_FLOAT8
           : s == SHAPE_DATE        ? PGINT_SQL_DATE
           : s == SHAPE_TIMESTAMP   ? PGINT_SQL_TIMESTAMP
           : s == SHAPE_TIMESTAMPTZ ? PGINT_SQL_TIMESTAMPTZ
           : s == SHAPE_TIME        ? PGINT_SQL_TIME
                                    : 0;
}

shape shape_of(span value, number_marks marks, number *n) {
    const shape s = outline(value, marks, n);
    const uint32_t oid = type_to_confirm(s);
    return oid && value_status(value, &(pgint_sql_type){.oid = oid}) != PGINT_OK ? SHAPE_WORD : s;
}
