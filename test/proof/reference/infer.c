/* Type inference as docs/types.md describes it: each type is tried on all the values at once. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "datetime.h"

#define DIGITS "0123456789"

typedef struct {
    const span *raw;
    const char **texts; /* Without the spaces around them. */
    size_t count;
} values;

static bool is_one_of(const char *text, const char *a, const char *b) {
    return strcasecmp(text, a) == 0 || strcasecmp(text, b) == 0;
}

static const char *unsigned_text(const char *text) {
    return text + (*text == '-' || *text == '+');
}

static bool is_infinity(const char *text) {
    return strcasecmp(unsigned_text(text), "infinity") == 0;
}

/* ---- Numbers ---- */

typedef struct {
    long whole, fraction, exponent;
    bool has_exponent, is_bare;
    const char *digits; /* Without zeros at either end. */
} number;

static bool read_number(arena *memory, const char *text, number *n) {
    const char *start = text + (*text == '-'), *point = start + strspn(start, DIGITS);
    const bool has_point = *point == '.';
    *n = (number){.whole = point - start,
                  .fraction = has_point ? (long)strspn(point + 1, DIGITS) : 0};
    const char *rest = point + has_point + n->fraction;
    if (!(has_point ? n->fraction : n->whole) || (*start == '0' && n->whole > 1))
        return false;
    char *digits = (char *)arena_print(memory, "%.*s%.*s", (int)n->whole, start, (int)n->fraction,
                                       point + has_point);
    for (size_t len = strlen(digits); len && digits[len - 1] == '0';)
        digits[--len] = '\0';
    n->digits = digits + strspn(digits, "0");
    if (!*rest)
        return true;

    const char *exponent = unsigned_text(rest + 1);
    n->has_exponent = true;
    n->is_bare = !has_point && exponent == rest + 1;
    const size_t len = strlen(exponent);
    if (tolower((unsigned char)*rest) != 'e' || len < 1 || len > 3 ||
        strspn(exponent, DIGITS) != len)
        return false;
    n->exponent = strtol(rest + 1, NULL, 10);
    return !n->is_bare || n->whole == 1;
}

/* Whether the double, printed with as many digits, gives `digits` back. A tie may go either way. */
static bool prints_back(const char *text, const char *digits) {
    const double value = fabs(strtod(text, NULL));
    const size_t len = strlen(digits);
    if (!len)
        return true;
    if (len > 19 || value == 0 || isinf(value))
        return false;
    char exact[900], nearest[40];
    (void)snprintf(exact, sizeof exact, "%.800e", value);
    (void)snprintf(nearest, sizeof nearest, "%.*e", (int)len - 1, value);
    exact[1] = exact[0];
    if (exact[len + 1] == '5' && exact[len + 2 + strspn(exact + len + 2, "0")] == 'e') {
        exact[len + 1] = '\0';
        return strtoull(digits, NULL, 10) - strtoull(exact + 1, NULL, 10) <= 1;
    }
    return nearest[0] == digits[0] && strncmp(nearest + 2, digits + 1, len - 1) == 0;
}

static long at_least(long a, long b) {
    return a > b ? a : b;
}

/* What a column of numbers has in it. */
typedef struct {
    bool has_number, has_word, has_exponent, has_bare_exponent, has_many_digits;
    bool are_int4, are_int8, are_floats;
    long whole, scale, min_scale;
} survey;

static void add_number(survey *s, const char *text, number n) {
    const bool is_integer = !n.fraction && !n.has_exponent;
    const long scale = at_least(n.fraction - n.exponent, 0);
    s->has_number = true;
    s->has_exponent |= n.has_exponent && !n.is_bare && *n.digits;
    s->has_bare_exponent |= n.is_bare;
    s->has_many_digits |= n.whole + n.fraction > 15;
    s->are_int4 &= is_integer && reference_parse(PGINT_I32, text, strlen(text)).status == PGINT_OK;
    s->are_int8 &= is_integer && reference_parse(PGINT_I64, text, strlen(text)).status == PGINT_OK;
    s->are_floats &= n.whole <= (n.fraction ? 16 : 15) && prints_back(text, n.digits);
    s->whole = at_least(s->whole, n.whole + n.exponent);
    s->scale = at_least(s->scale, scale);
    s->min_scale = scale < s->min_scale ? scale : s->min_scale;
}

/* The oid is 0 unless one numeric type holds all the values. */
static pgint_sql_type as_numbers(arena *memory, values v) {
    survey s = {.are_int4 = true, .are_int8 = true, .are_floats = true, .min_scale = 9999};
    for (size_t i = 0; i < v.count; i++) {
        number n;
        if (read_number(memory, v.texts[i], &n))
            add_number(&s, v.texts[i], n);
        else if (is_infinity(v.texts[i]) || is_one_of(unsigned_text(v.texts[i]), "inf", "nan"))
            s.has_word = true;
        else
            return (pgint_sql_type){0};
    }
    if (!s.has_number || (s.has_bare_exponent && !s.has_exponent && !s.scale))
        return (pgint_sql_type){0};
    if (s.are_int8 && !s.has_word)
        return (pgint_sql_type){.oid = s.are_int4 ? PGINT_SQL_INT4 : PGINT_SQL_INT8};
    const bool are_numeric = !s.has_word && s.whole + s.scale <= 38;
    const bool share_scale = s.scale && s.scale == s.min_scale;
    if (s.are_floats && (!are_numeric || ((s.has_exponent || s.has_many_digits) && !share_scale)))
        return (pgint_sql_type){.oid = PGINT_SQL_FLOAT8};
    return are_numeric ? (pgint_sql_type){PGINT_SQL_NUMERIC, s.whole + s.scale <= 18 ? 18 : 38,
                                          (int32_t)s.scale}
                       : (pgint_sql_type){0};
}

/* ---- Dates and times ---- */

static bool is_plain_clock(const datetime_fields *f) {
    const bool lacks_seconds = f->digits['m'] && !f->digits['s'];
    const bool may_be_ratio = !f->digits['Y'] && f->digits['h'] == 1 && !f->meridiem;
    const bool may_be_period = f->before_time == ' ' && f->of['+'] < 0;
    return f->of['h'] < 24 && f->of['s'] < 60 && !f->loses_fraction &&
           !(f->is_packed_time && f->before_time != 'T') &&
           !(lacks_seconds && (may_be_ratio || may_be_period));
}

static bool are_times(values v) {
    for (size_t i = 0; i < v.count; i++) {
        datetime_fields f;
        if (!read_datetime_fields(v.texts[i], true, 0, &f) ||
            first_datetime_fault(&f, true) != PGINT_OK || f.has_zone || !is_plain_clock(&f))
            return false;
    }
    return true;
}

static bool may_be_version(const datetime_fields *f) {
    const bool ends_in_full_year = f->digits['C'] == 4;
    return f->mark == '.' && !f->has_month_name && !ends_in_full_year &&
           (f->digits['Y'] == 1 || f->digits['M'] == 1 || f->digits['D'] == 1);
}

static bool is_plain_date(const datetime_fields *f) {
    return !f->is_bc && (f->digits['Y'] == 2 || f->digits['Y'] == 4) && !may_be_version(f) &&
           is_plain_clock(f) && !(f->digits['P'] && !f->before_time);
}

/*
 * Returns the type's oid, or 0 unless all the values are dates. *orders gets the date orders that
 * fit them all, and *need_order is set if any value depends on the order.
 */
static uint32_t as_dates(values v, bool *need_order, uint32_t *orders) {
    size_t dates = 0, zoned = 0, with_time = 0;
    *orders = PGINT_DMY | PGINT_MDY | PGINT_YMD;
    for (size_t i = 0; i < v.count; i++) {
        if (is_infinity(v.texts[i]))
            continue;
        uint32_t fitting = 0;
        datetime_fields f = {0}, trial;
        for (uint32_t order = PGINT_DMY; order <= PGINT_YMD; order *= 2)
            if (orders_that_fit(v.texts[i]) & order &&
                read_datetime_fields(v.texts[i], false, order, &trial) && is_plain_date(&trial)) {
                fitting |= order;
                f = trial;
            }
        if (!fitting)
            return 0;
        *orders &= fitting;
        *need_order |= f.needs_order;
        dates++;
        zoned += f.has_zone;
        with_time += f.before_time != 0;
    }
    return !dates || (zoned && zoned < dates) ? 0
           : zoned                            ? PGINT_SQL_TIMESTAMPTZ
           : with_time                        ? PGINT_SQL_TIMESTAMP
                                              : PGINT_SQL_DATE;
}

/* ---- The rest ---- */

static bool are_booleans(values v, const char *no, const char *yes, bool needs_both) {
    size_t yeses = 0;
    for (size_t i = 0; i < v.count; i++) {
        if (!is_one_of(v.texts[i], no, yes))
            return false;
        yeses += strcasecmp(v.texts[i], yes) == 0;
    }
    return !needs_both || (yeses > 0 && yeses < v.count);
}

static bool are_uuids(values v) {
    static const char shape[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    for (size_t i = 0; i < v.count; i++)
        for (size_t at = 0; at < strlen(shape); at++)
            if (v.raw[i].len != strlen(shape) ||
                (shape[at] == '-' ? v.raw[i].bytes[at] != '-'
                                  : !isxdigit((unsigned char)v.raw[i].bytes[at])))
                return false;
    return true;
}

pgint_sql_type reference_infer(arena *memory, const span *raw, size_t count, uint32_t date_order,
                               uint32_t *orders) {
    const values v = {raw, arena_take(memory, count * sizeof *v.texts), count};
    for (size_t i = 0; i < count; i++)
        v.texts[i] = bare_text(memory, raw[i]);

    bool need_order = false;
    uint32_t fitting, oid = as_dates(v, &need_order, &fitting);
    *orders = oid && need_order ? fitting : 0;
    if (need_order && !(fitting & date_order))
        oid = 0;
    if (oid || !count)
        return (pgint_sql_type){.oid = oid ? oid : PGINT_SQL_TEXT};

    const pgint_sql_type of_numbers = as_numbers(memory, v);
    if (of_numbers.oid)
        return of_numbers;
    if (are_booleans(v, "false", "true", false) || are_booleans(v, "f", "t", true) ||
        are_booleans(v, "n", "y", true) || are_booleans(v, "no", "yes", true))
        return (pgint_sql_type){.oid = PGINT_SQL_BOOL};
    return (pgint_sql_type){.oid = are_uuids(v)   ? PGINT_SQL_UUID
                                   : are_times(v) ? PGINT_SQL_TIME
                                                  : PGINT_SQL_TEXT};
}
