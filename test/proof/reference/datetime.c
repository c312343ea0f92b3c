/* Computes the value of a date or time from its fields, and checks their ranges. */
#include "datetime.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool has_word(const char *text, const char *word) {
    const size_t len = strlen(word);
    for (const char *at = text; *at; at++)
        if (strncasecmp(at, word, len) == 0 && !isalpha((unsigned char)at[len]) &&
            (at == text || !isalpha((unsigned char)at[-1])))
            return true;
    return false;
}

static typed_answer read_other(const char *text, bool is_time) {
    for (const char *at = text; *at; at++)
        if (!isgraph((unsigned char)*at) && !isspace((unsigned char)*at))
            return answer_of(PGINT_ERR_DATETIME_SYNTAX);
    const bool may_be_right =
        strpbrk(text, is_time ? "0123456789/-.+" : "0123456789") || has_word(text, "now") ||
        has_word(text, "today") || has_word(text, "tomorrow") || has_word(text, "yesterday") ||
        has_word(text, "epoch") || has_word(text, "infinity") || has_word(text, "allballs") ||
        has_word(text, "j") || has_word(text, "jd") || has_word(text, "julian");
    return answer_of(may_be_right ? PGINT_UNDECIDED : PGINT_ERR_DATETIME_SYNTAX);
}

/* The year 0 is 1 BC. */
static int64_t days_in_month(int64_t year, int64_t month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && (year % 400 == 0 || (year % 4 == 0 && year % 100)));
}

/* Days since a distant epoch: a multiple of 400 years back, where the calendar is the same. */
static int64_t day_number(int64_t year, int64_t month, int64_t day) {
    const int64_t past = year - 1 + 40000000;
    int64_t days = past * 365 + past / 4 - past / 100 + past / 400 + day - 1;
    while (--month)
        days += days_in_month(year, month);
    return days;
}

static int64_t rounded(int64_t time, int precision) {
    int64_t unit = 1;
    for (; precision >= 0 && precision < 6; precision++)
        unit *= 10;
    return (time + (time < 0 ? -unit : unit) / 2) / unit * unit;
}

static int64_t year_of(const datetime_fields *f) {
    const int64_t year = f->of['Y'];
    return f->is_bc ? 1 - year : f->digits['Y'] > 2 ? year : year < 70 ? 2000 + year : 1900 + year;
}

static int64_t time_since_midnight(const datetime_fields *f) {
    const int hours = f->meridiem == 'a' && f->of['h'] == 12   ? -12
                      : f->meridiem == 'p' && f->of['h'] != 12 ? 12
                                                               : 0;
    return time_of_day(f) + hours * (3600 * MILLION);
}

pgint_status first_datetime_fault(const datetime_fields *f, bool is_time) {
    const int64_t month = f->of['M'], day = f->of['D'];
    if (has_bad_field(f) || (!is_time && time_of_day(f) > WHOLE_DAY))
        return PGINT_ERR_DATETIME_RANGE;
    if (f->of['Z'] > 15 || f->of['z'] > 59 || f->of['x'] > 59)
        return PGINT_ERR_ZONE_RANGE;
    const bool lacks_year = f->of['Y'] == 0 && (f->is_bc || f->digits['Y'] > 2);
    if ((f->meridiem && f->of['h'] > 12) ||
        (is_time ? time_since_midnight(f) > WHOLE_DAY
                 : lacks_year || month < 1 || month > 12 || day < 1 ||
                       day > days_in_month(year_of(f), month)))
        return PGINT_ERR_DATETIME_RANGE;
    return PGINT_OK;
}

uint32_t orders_that_fit(const char *text) {
    uint32_t orders = 0;
    datetime_fields f;
    for (uint32_t order = PGINT_DMY; order <= PGINT_YMD; order *= 2)
        if (read_datetime_fields(text, false, order, &f) &&
            first_datetime_fault(&f, false) == PGINT_OK)
            orders |= order;
    return orders;
}

/* The server adds a hint if the first error is a month outside 1 to 12 or a day outside 1 to 31. */
static typed_answer with_hint(typed_answer a, const datetime_fields *f, bool is_time) {
    datetime_fields in_range = *f;
    in_range.of['M'] = in_range.of['D'] = 1;
    in_range.meridiem = 0;
    if (!is_time && first_datetime_fault(&in_range, false) == PGINT_OK &&
        (f->of['M'] < 1 || f->of['M'] > 12 || f->of['D'] < 1 || f->of['D'] > 31))
        a.hint = "Perhaps you need a different \"DateStyle\" setting.";
    return a;
}

static int64_t seconds_east(const datetime_fields *f) {
    return f->of['+'] * (f->of['Z'] * 3600 + f->of['z'] * 60 + f->of['x']);
}

static int64_t offset_of(const pgint_date_style *style) {
    char time[32] = "00:00";
    datetime_fields f;
    read_datetime_fields(strncat(time, style->utc_offset, 20), true, 0, &f);
    return seconds_east(&f);
}

/* The caller quotes the input after the message. */
static typed_answer out_of_range(const char *message) {
    typed_answer a = answer_of(PGINT_ERR_DATETIME_RANGE);
    a.message.bytes = message;
    return a;
}

static typed_answer timestamp_of(pgint_sql_type type, const pgint_date_style *style,
                                 const datetime_fields *f, int64_t day) {
    const bool is_zoned = type.oid == PGINT_SQL_TIMESTAMPTZ;
    const bool is_local = is_zoned && !f->has_zone && !(style && style->utc_offset);
    if (is_local && !style && f->of['u'] == MILLION)
        return answer_without_room();
    const int64_t east = !is_zoned || is_local ? 0
                         : f->has_zone         ? seconds_east(f)
                                               : offset_of(style);
    const int64_t second = day * 86400 + time_since_midnight(f) / MILLION - east;
    if (second < day_number(-4713, 11, 24) * 86400 || second >= day_number(294277, 1, 1) * 86400)
        return out_of_range("timestamp out of range: ");
    if (second - day_number(1970, 1, 1) * 86400 >= INT64_MAX / MILLION)
        return answer_without_room();

    const int64_t since_2000 =
        (second - day_number(2000, 1, 1) * 86400) * MILLION + time_since_midnight(f) % MILLION;
    const int64_t year_2000 = (day_number(2000, 1, 1) - day_number(1970, 1, 1)) * WHOLE_DAY;
    return (typed_answer){.status = is_local ? PGINT_LOCAL_TIME : PGINT_OK,
                          .value.microseconds =
                              year_2000 + rounded(since_2000, is_local ? 6 : type.precision)};
}

typed_answer reference_datetime(pgint_sql_type type, const pgint_date_style *style,
                                const char *text) {
    const bool is_time = type.oid == PGINT_SQL_TIME, is_date = type.oid == PGINT_SQL_DATE;
    const int sign = *text == '-' ? -1 : 1;
    if (!is_time && strcasecmp(text + (*text == '+' || *text == '-'), "infinity") == 0)
        return !style    ? answer_without_room()
               : is_date ? (typed_answer){.value.days = sign * INT32_MAX}
                         : (typed_answer){.value.microseconds = sign * INT64_MAX};

    datetime_fields f;
    const bool has_shape = read_datetime_fields(text, is_time, style ? style->date_order : 0, &f);
    if (style && !style->date_order && f.needs_order && orders_that_fit(text))
        return answer_of(PGINT_ERR_NO_DATE_ORDER);
    if (!has_shape || (f.needs_style && !style))
        return read_other(text, is_time);
    if (first_datetime_fault(&f, is_time) != PGINT_OK)
        return with_hint(answer_of(first_datetime_fault(&f, is_time)), &f, is_time);
    if (is_time) {
        const int64_t time = rounded(time_since_midnight(&f), type.precision);
        return style && time == WHOLE_DAY ? answer_without_room()
                                          : (typed_answer){.value.microseconds = time};
    }

    const int64_t day = day_number(year_of(&f), f.of['M'], f.of['D']);
    if (!is_date)
        return timestamp_of(type, style, &f, day);
    if (day < day_number(-4713, 11, 24) || day > day_number(5874897, 12, 31))
        return out_of_range("date out of range: ");
    return (typed_answer){.value.days = (int32_t)(day - day_number(1970, 1, 1))};
}
