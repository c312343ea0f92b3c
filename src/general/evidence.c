/*
 * Type inference's rules for which spellings count as which type. Spaces around a value do not
 * matter, except around a UUID, where PostgreSQL refuses them.
 *
 *     number = [ "-" ] ( whole [ "." dec+ ] | "." dec+ ) [ "e" [ "+" | "-" ] 1 to 3 digits ]
 *     whole  = "0", or digits that do not start with one
 *
 * An exponent with neither a sign nor a point counts only after a single digit: 7712e41 is more
 * likely a hash.
 */
#include "evidence.h"

#include "binary.h"
#include "datetime.h"
#include "integer.h"

static pgint_evidence of_facts(uint64_t facts) {
    return (pgint_evidence){.words = {[FACTS] = facts}};
}

/* ---- Numbers ---- */

static uint64_t bit_for(int64_t digits) {
    return UINT64_C(1) << (digits < 0 ? 0 : digits > 63 ? 63 : digits);
}

static uint64_t facts_of_integer(lexer text) {
    int64_t value;
    if (pgint_general_parse(text.at, bytes_left(&text), &value, PGINT_I64) != PGINT_OK)
        return NOT_INT4 | NOT_INT8;
    return holds(PGINT_I32, value) ? 0 : NOT_INT4;
}

/* Returns false unless all the text is a number. */
static bool evidence_of_number(const lexer number, pgint_evidence *found) {
    lexer text = number;
    take(&text, '-');
    const char *first = text.at;
    const int64_t whole = (int64_t)take_digits(&text);
    const bool has_point = take(&text, '.');
    const int64_t fraction = has_point ? (int64_t)take_digits(&text) : 0;
    if ((has_point ? !fraction : !whole) || (whole > 1 && *first == '0'))
        return false;

    int64_t exponent = 0;
    const bool has_exponent = take_word(&text, "e");
    const bool is_bare = has_exponent && !has_point && is_digit(look(&text, 0));
    if (has_exponent) {
        const bool is_negative = take_sign(&text);
        digit_string digits = {.next = text.at};
        digits.count = (int64_t)take_digits(&text);
        if (digits.count < 1 || digits.count > 3 || (is_bare && whole > 1))
            return false;
        exponent = (int64_t)next_digits(&digits, digits.count) * (is_negative ? -1 : 1);
    }
    if (bytes_left(&text))
        return false;

    const digit_string digits = significant_digits(first, whole + fraction, whole + exponent);
    const bool has_many = whole + fraction > FLOAT8_DIGITS;
    uint64_t facts = SEEN_NUMBER | (has_many ? SEEN_MANY_DIGITS : 0);
    facts |= has_point || has_exponent ? NOT_INT4 | NOT_INT8 : facts_of_integer(number);
    facts |= is_bare ? SEEN_BARE_EXPONENT : has_exponent && digits.count ? SEEN_EXPONENT : 0;
    /*
     * A long integer is more likely a key than a measurement, even if a double holds it. With a
     * point, one more digit is allowed, since Python prints floats with up to 16 before the
     * point.
     */
    if (whole > FLOAT8_DIGITS + has_point ||
        ((has_many || has_exponent) && digits.count && !pgint_round_trips(digits)))
        facts |= NOT_FLOAT8;
    *found = (pgint_evidence){.words = {[FACTS] = facts,
                                        [SCALES] = bit_for(fraction - exponent),
                                        [WHOLES] = bit_for(whole + exponent)}};
    return true;
}

/* ---- Everything else. Each returns 0 if the text is not of its kind. ---- */

static uint64_t facts_of_word(lexer text) {
    for (unsigned i = 0; i < 2 * INFERRED_SPELLINGS; i++)
        if (is_word(text, boolean_words[i / 2][i % 2]))
            return UINT64_C(1) << i;
    take_sign(&text);
    return is_word(text, "infinity")                      ? SEEN_INFINITY
           : is_word(text, "inf") || is_word(text, "nan") ? SEEN_FLOAT_WORD
                                                          : 0;
}

/* Only with its four hyphens, since 32 hex digits alone are as likely a hash. */
static uint64_t facts_of_uuid(const char *s, size_t len) {
    any_value unused;
    return len == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
                   pgint_general_uuid(s, len, &unused) == PGINT_OK
               ? SEEN_UUID
               : 0;
}

/* A leap second and 24:00 are not kept: the server carries them into the next minute or day. */
static bool is_kept_as_written(const datetime *d) {
    return !d->is_doubtful && d->time.second < 60 && d->time.hour < 24;
}

static uint64_t facts_of_time(lexer text) {
    datetime d;
    return pgint_read_datetime(text, TO_TIME, 0, &d) && is_kept_as_written(&d) && !d.has_zone &&
                   pgint_judge_datetime(&d, TO_TIME) == PGINT_OK
               ? SEEN_TIME
               : 0;
}

static bool is_plain_date(lexer text, unsigned order, datetime *d) {
    return pgint_read_datetime(text, TO_DATE, order, d) &&
           pgint_judge_datetime(d, TO_DATE) == PGINT_OK && is_kept_as_written(d) && !d->is_bc &&
           (d->year_digits == 2 || d->year_digits == 4);
}

static uint64_t kind_of_date(const datetime *d) {
    return d->has_zone ? SEEN_ZONED_STAMP : d->has_time ? SEEN_LOCAL_STAMP : SEEN_DATE;
}

static uint64_t facts_of_date(lexer text) {
    datetime d;
    const bool is_plain = is_plain_date(text, 0, &d);
    if (!d.needs_order)
        return is_plain ? kind_of_date(&d) : 0;
    uint64_t kind = 0, ruled_out = 0;
    for (unsigned order = PGINT_DMY; order <= PGINT_YMD; order *= 2)
        if (is_plain_date(text, order, &d))
            kind = kind_of_date(&d);
        else
            ruled_out |= order;
    return kind ? kind | NEEDS_ORDER | ruled_out << ORDERS_RULED_OUT_SHIFT : 0;
}

static pgint_evidence evidence_of(const char *s, size_t len) {
    const lexer text = trimmed(s, len);
    pgint_evidence found;
    if (evidence_of_number(text, &found))
        return found;
    uint64_t facts = facts_of_word(text);
    facts = facts ? facts : facts_of_uuid(s, len);
    facts = facts ? facts : facts_of_time(text);
    facts = facts ? facts : facts_of_date(text);
    return of_facts(facts ? facts : SEEN_TEXT);
}

bool pgint_add_evidence(pgint_evidence *evidence, const char *s, size_t len) {
    const pgint_evidence found = evidence_of(s, len);
    uint64_t news = 0;
    for (size_t i = 0; i < sizeof found.words / sizeof *found.words; i++) {
        news |= found.words[i] & ~evidence->words[i];
        evidence->words[i] |= found.words[i];
    }
    return news;
}
