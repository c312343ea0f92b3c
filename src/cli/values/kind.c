#include "kind.h"

#include <pgint/value.h>

#include "../base/vector.h"

enum { UUID_LEN = 36 };

void add_evidence(pgint_evidence *evidence, span value) {
    pgint_column_infer(as_column(&(one_string){0}, value), evidence);
}

void merge_evidence(pgint_evidence *evidence, const pgint_evidence *more) {
    for (size_t i = 0; i < COUNT_OF(more->words); i++)
        evidence->words[i] |= more->words[i];
}

value_kind kind_of_type(uint32_t oid) {
    const column_type t = {.sql = {.oid = oid}};
    return is_integer(&t)          ? KIND_INTEGER
           : is_decimal(&t)        ? KIND_DECIMAL
           : has_date(&t)          ? KIND_DATE
           : oid == PGINT_SQL_TIME ? KIND_TIME
           : oid == PGINT_SQL_UUID ? KIND_UUID
           : oid == PGINT_SQL_BOOL ? KIND_BOOL
                                   : KIND_WORD;
}

/* Dates that need an order count as dates here, as long as some order fits them all. */
static value_kind kind_of_evidence(const pgint_evidence *evidence) {
    uint32_t orders;
    const pgint_sql_type type = pgint_inferred_type(evidence, 0, &orders);
    return orders ? KIND_DATE : kind_of_type(type.oid);
}

bool is_usual_as_written(const pgint_evidence *evidence, value_kind usual, char thousands) {
    const value_kind kind = kind_of_evidence(evidence);
    return belongs_with(kind, usual) && !(kind == KIND_DECIMAL && thousands == '.');
}

static value_kind kind_of_number(const number *n) {
    const bool may_be_hash = n->exponent.len && !n->decimal_mark && is_digit(n->exponent.bytes[1]);
    int64_t value;
    const bool may_be_phone = n->has_plus && n->lead >= 7 && !n->decimal_mark;
    if (n->lead > 1 && (n->whole.bytes[0] == '0' || may_be_hash || may_be_phone))
        return KIND_CODE;
    return is_whole(n) && value_of_whole(n, &value) ? KIND_INTEGER : KIND_DECIMAL;
}

static bool starts_like_number(span s) {
    if (!take_prefix(&s, "$") && !take_prefix(&s, "\xE2\x82\xAC")) /* The euro and pound signs. */
        take_prefix(&s, "\xC2\xA3");
    const size_t at = s.len > 1 && span_holds(span_of("+-.("), s.bytes[0]);
    return s.len > at && is_digit(s.bytes[at]);
}

value_kind kind_of_value(span value, char thousands, number *n) {
    *n = read_number(value, thousands);
    if (n->is_valid)
        return kind_of_number(n);
    const span s = span_trim(value);
    if (is_null_word(s))
        return is_one_of(s, "NaN") ? KIND_NAN : KIND_MISSING;

    size_t digits = 0;
    for (size_t i = 0; i < s.len; i++)
        digits += is_digit(s.bytes[i]);
    if (digits == 0 && s.len != UUID_LEN)
        return s.len > strlen("-infinity")                 ? KIND_WORD
               : is_one_of(s, "true false yes no t f y n") ? KIND_BOOL
               : is_one_of(span_after(s, s.bytes[0] == '-' || s.bytes[0] == '+'),
                           "inf infinity nan")
                   ? KIND_DECIMAL
                   : KIND_WORD;
    int64_t unused;
    if (pgint_parse_i64(s.bytes, s.len, &unused) == PGINT_OK)
        return KIND_CODE;
    pgint_evidence evidence = {0};
    add_evidence(&evidence, value);
    const value_kind kind = kind_of_evidence(&evidence);
    if (kind == KIND_DECIMAL) /* To the library. Under --thousands . it is 1.5, and no number. */
        return KIND_DIGITS;
    return kind == KIND_WORD && starts_like_number(s) ? KIND_DIGITS : kind;
}
