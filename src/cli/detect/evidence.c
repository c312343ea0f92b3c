#include "evidence.h"

void evidence_add(evidence *e, number n) {
    e->integers += has_value(n);
    e->ambiguous += n.form == FORM_AMBIGUOUS;
    e->fractions += n.form == FORM_FRACTION || n.form == FORM_EXPONENT;
    e->others += n.form == FORM_OTHER;
    e->has_code |= n.is_code;
    e->has_oversized |= n.form == FORM_TOO_LARGE;
    e->needs_bigint |= has_value(n) && !fits(n.value, PGINT_I32);
}

void evidence_merge(evidence *e, const evidence *other) {
    e->integers += other->integers;
    e->ambiguous += other->ambiguous;
    e->fractions += other->fractions;
    e->others += other->others;
    e->has_code |= other->has_code;
    e->has_oversized |= other->has_oversized;
    e->needs_bigint |= other->needs_bigint;
}

uint64_t count_misfits(const evidence *e) {
    return e->ambiguous + e->fractions + e->others;
}

/* One fraction may be a slip. Two are a habit. */
bool may_be_integers(const evidence *sample) {
    return !sample->has_code && !sample->has_oversized &&
           count_misfits(sample) <= sample->integers &&
           (sample->fractions == 0 || sample->fractions + sample->ambiguous == 1);
}

pgint_type type_shown_by(const evidence *whole) {
    const uint64_t typos = whole->fractions + whole->others;
    const bool few_typos = typos <= whole->integers / 9 || (typos == 1 && whole->integers > 1);
    if (whole->integers == 0 || !may_be_integers(whole) || !few_typos)
        return PGINT_BYTES;
    return whole->needs_bigint ? PGINT_I64 : PGINT_I32;
}

void explain_text(text *warnings, const char *name, const evidence *e) {
    if (e->has_oversized && count_misfits(e) == 0)
        warn(warnings, "column \"%s\" is text, as a value is too large for bigint", name);
    else if (e->ambiguous && !e->fractions && !e->others && !e->has_code)
        warn(warnings,
             "column \"%s\" is text, as values like 1.234 or 1,234 are ambiguous; if "
             "they are integers, give --thousands",
             name);
    else if (e->others && !e->fractions && !e->has_code && e->integers >= e->others)
        warn(warnings,
             "column \"%s\" is text, as too many of its values are not integers; if "
             "they are typos, give --columns to have them reported",
             name);
}

bool may_hold_code(span rows) {
    const uint8_t *b = (const uint8_t *)rows.bytes;
    uint8_t found = rows.len >= 2 && (b[0] == '0' || b[0] == '+');
    for (size_t i = 2; i < rows.len; i++)
        found |= (uint8_t)(((uint8_t)(b[i - 2] - '0') > 9) &
                           ((b[i - 1] == '0') | (b[i - 1] == '+')) & ((uint8_t)(b[i] - '0') <= 9));
    return found;
}
