/*
 * date, time, timestamp and timestamptz, with any spaces around them. The server accepts far more
 * formats than datetime_syntax.c, many of them depending on its settings. So a string in any other
 * format is an error only if no server could accept it, and is otherwise undecided.
 */
#include "datetime.h"

/* The ranges of PostgreSQL's types, in days since 1970. The ends are exclusive. */
enum {
    FIRST_DAY = -2440588,          /* 4714-11-24 BC */
    END_OF_TIMESTAMPS = 106762940, /* 294277-01-01 */
    END_OF_DATES = 2145042906      /* 5874898-01-01 */
};

/* ---- Other shapes ---- */

/* Words that can make a date or a time without any digit. The server even accepts "julian .". */
static bool is_special(lexer word) {
    static const char specials[][10] = {"allballs", "epoch", "infinity", "j",        "jd",
                                        "julian",   "now",   "today",    "tomorrow", "yesterday"};
    for (size_t i = 0; i < sizeof specials / sizeof *specials; i++)
        if (is_word(word, specials[i]))
            return true;
    return false;
}

/*
 * Judges a string in an unknown format. It is certainly an error if it has neither a digit nor a
 * special word, or has anything but printable ASCII and white space.
 */
static verdict judge_other_shape(lexer text, target_kind kind) {
    bool may_be_right = false;
    while (bytes_left(&text)) {
        const unsigned c = look(&text, 0);
        if ((c < ' ' && !is_space(c)) || c > '~')
            return PGINT_ERR_DATETIME_SYNTAX;
        const char *start = text.at++;
        while (is_letter(c) && is_letter(look(&text, 0)))
            text.at++;
        /* As a time, the server looks "n/a" up as a zone's name, which gives a different error.
         * So such punctuation leaves a time undecided. */
        may_be_right |= is_digit(c) || is_special((lexer){start, text.at}) ||
                        (kind == TO_TIME && (c == '/' || c == '-' || c == '.' || c == '+'));
    }
    return may_be_right ? PGINT_UNDECIDED : PGINT_ERR_DATETIME_SYNTAX;
}

/* ---- The fields' ranges ---- */

/* The year as calendar.h counts it: 1 BC is 0, and two digits mean 1970 to 2069. */
static int32_t year_of(const datetime *d) {
    const int32_t year = (int32_t)d->year;
    return d->is_bc ? 1 - year : d->year_digits > 2 ? year : year + (year < 70 ? 2000 : 1900);
}

static verdict judge_day(const datetime *d) {
    if (!d->year && (d->year_digits > 2 || d->is_bc))
        return PGINT_ERR_DATETIME_RANGE;
    if (d->month - 1 >= 12 || d->day - 1 >= 31)
        return VERDICT_MONTH_OR_DAY;
    return is_date(year_of(d), d->month, d->day) ? PGINT_OK : PGINT_ERR_DATETIME_RANGE;
}

static datetime in_24_hours(datetime d) {
    if (d.half_of_day)
        d.time.hour = d.time.hour % 12 + (d.half_of_day == PM ? 12 : 0);
    return d;
}

/* The checks are in the server's order, so that of several faults the same one is reported. */
verdict pgint_judge_datetime(const datetime *d, target_kind kind) {
    if (d->time.minute >= 60 || d->time.second > 60 || (kind != TO_TIME && !is_time_of_day(d)))
        return PGINT_ERR_DATETIME_RANGE;
    if (!is_zone(d->zone))
        return PGINT_ERR_ZONE_RANGE;
    const verdict of_day = kind == TO_TIME ? PGINT_OK : judge_day(d);
    if (of_day != PGINT_OK)
        return of_day;
    const datetime time = in_24_hours(*d);
    return (d->half_of_day && d->time.hour > 12) || (kind == TO_TIME && !is_time_of_day(&time))
               ? PGINT_ERR_DATETIME_RANGE
               : PGINT_OK;
}

unsigned pgint_fitting_orders(lexer text) {
    unsigned orders = 0;
    for (unsigned order = PGINT_DMY; order <= PGINT_YMD; order *= 2) {
        datetime d;
        if (pgint_read_datetime(text, TO_DATE, order, &d) &&
            pgint_judge_datetime(&d, TO_DATE) == PGINT_OK)
            orders |= order;
    }
    return orders;
}

/* ---- The value ---- */

static verdict store_infinity(bool is_negative, const target *to, any_value *out) {
    if (!to->is_serverless)
        return VERDICT_NO_ROOM;
    if (to->kind == TO_DATE)
        out->integer.i32 = is_negative ? -INT32_MAX : INT32_MAX;
    else
        out->integer.i64 = is_negative ? -INT64_MAX : INT64_MAX;
    return PGINT_OK;
}

static verdict store_date(const datetime *d, any_value *out) {
    const int64_t days = days_of(year_of(d), d->month, d->day);
    if (days < FIRST_DAY || days >= END_OF_DATES)
        return VERDICT_BEYOND_CALENDAR;
    out->integer.i32 = (int32_t)days;
    return PGINT_OK;
}

static verdict store_time(const datetime *d, const target *to, any_value *out) {
    const int64_t time = round_time(time_of_day(d), 0, to->precision);
    if (to->is_serverless && time == (int64_t)DAY_SECONDS * SECOND)
        return VERDICT_NO_ROOM;
    out->integer.i64 = time;
    return PGINT_OK;
}

static verdict store_timestamp(const datetime *d, const target *to, any_value *out) {
    const bool is_zoned = to->kind == TO_TIMESTAMPTZ;
    const bool is_local = is_zoned && !d->has_zone && !to->has_utc_offset;
    /* A local time whose fraction rounds up to a whole second is left to the server, which looks
     * up the zone's offset before it carries that second. */
    if (is_local && d->microseconds == SECOND && !to->is_serverless)
        return VERDICT_NO_ROOM;
    const int32_t east = !is_zoned || is_local ? 0 : d->has_zone ? seconds_east(d) : to->utc_offset;
    const int64_t seconds = days_of(year_of(d), d->month, d->day) * DAY_SECONDS +
                            seconds_of(d->time) + d->microseconds / SECOND - east;
    if (seconds < (int64_t)FIRST_DAY * DAY_SECONDS ||
        seconds >= (int64_t)END_OF_TIMESTAMPS * DAY_SECONDS)
        return VERDICT_BEYOND_CALENDAR;
    /* The server's int64 counts from 2000, so it reaches thirty years further than this one. The
     * last second is excluded because rounding may add one. */
    if (seconds >= INT64_MAX / SECOND)
        return VERDICT_NO_ROOM;
    if (is_local && to->is_serverless)
        return PGINT_LOCAL_TIME; /* status_of makes this an error, so store no value. */
    const int64_t time = seconds * SECOND + d->microseconds % SECOND;
    out->integer.i64 = is_local ? time : round_time(time, SERVER_EPOCH, to->precision);
    return is_local ? PGINT_LOCAL_TIME : PGINT_OK;
}

verdict pgint_general_datetime(const target *to, const char *s, size_t len, any_value *out) {
    const lexer text = trimmed(s, len);
    datetime d;
    const bool has_shape = pgint_read_datetime(text, to->kind, to->date_order, &d);
    if (to->is_serverless && d.needs_order && !to->date_order && pgint_fitting_orders(text))
        return PGINT_ERR_NO_DATE_ORDER;
    if (!has_shape || (d.is_beyond_iso && !to->is_serverless)) {
        lexer word = text;
        const bool is_negative = take_sign(&word);
        return to->kind != TO_TIME && is_word(word, "infinity")
                   ? store_infinity(is_negative, to, out)
                   : judge_other_shape(text, to->kind);
    }

    const verdict v = pgint_judge_datetime(&d, to->kind);
    if (v != PGINT_OK)
        return v;
    d = in_24_hours(d);
    return to->kind == TO_DATE   ? store_date(&d, out)
           : to->kind == TO_TIME ? store_time(&d, to, out)
                                 : store_timestamp(&d, to, out);
}
