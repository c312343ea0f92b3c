/*
 * date, time, timestamp and timestamptz, between any spaces. The server takes far more than this,
 * much of it by its settings, so a string of any other shape is an error only if it cannot be
 * right.
 *
 *     stamp = date [ ( "T" | space+ ) time ]
 *     date  = YYYY "-" M[M] "-" D[D]  |  YYYY "/" M[M] "/" D[D]  |  YYYYMMDD
 *     time  = ( h[h] ":" mm [ ":" ss [ "." dec+ ] ]  |  hhmmss [ "." dec+ ] ) [ space* zone ]
 *     zone  = "Z"  |  ( "+" | "-" ) ( h[h] [ ":" mm [ ":" ss ] ]  |  hhmm )
 */
#include "binary.h"
#include "calendar.h"
#include "typed.h"

/* The server copies a string's fields into a buffer of about 128 bytes. */
enum { LONGEST_DATETIME = 100 };

typedef struct {
    uint32_t hour, minute, second;
} clock_time;

/* The fields as they are written. */
typedef struct {
    uint32_t year, month, day;
    clock_time time;
    uint32_t microseconds; /* Rounded, and so perhaps a whole second. */
    bool has_zone, is_west;
    clock_time zone;
} datetime;

static uint32_t seconds_of(clock_time t) {
    return (t.hour * 60 + t.minute) * 60 + t.second;
}

static int64_t time_of_day(const datetime *d) {
    return (int64_t)seconds_of(d->time) * SECOND + d->microseconds;
}

static bool is_time_of_day(const datetime *d) {
    return d->time.minute < 60 && d->time.second <= 60 &&
           time_of_day(d) <= (int64_t)DAY_SECONDS * SECOND;
}

/* ---- The shape ---- */

/* Takes a run of digits, and returns its length. The value of more than nine is of no use. */
static size_t take_number(lexer *text, uint32_t *value) {
    const char *start = text->at;
    for (*value = 0; is_digit(look(text, 0)); text->at++)
        *value = *value * 10 + (uint32_t)(*text->at - '0');
    return (size_t)(text->at - start);
}

static bool is_short(size_t digits) {
    return digits == 1 || digits == 2;
}

static bool take_date(lexer *text, datetime *d) {
    const size_t digits = take_number(text, &d->year);
    if (digits == 8) {
        d->day = d->year % 100;
        d->month = d->year / 100 % 100;
        d->year /= 10000;
        return true;
    }
    const char separator = look(text, 0) == '/' ? '/' : '-';
    return digits == 4 && take(text, separator) && is_short(take_number(text, &d->month)) &&
           take(text, separator) && is_short(take_number(text, &d->day));
}

/* bits >> shift, for a shift from 1 to 63, with halves going to the even side. */
static uint64_t shift_to_even(wide bits, unsigned shift) {
    const uint64_t kept = bits.high << (64 - shift) | bits.low >> shift;
    return kept + ((bits.low & low_bits(shift)) + (kept & 1) > UINT64_C(1) << (shift - 1));
}

/*
 * The server computes rint(strtod(fraction) * 1000000). Near half a microsecond, its three
 * roundings decide the result, so this makes the same three.
 */
static NEVER_INLINE uint32_t microseconds_as_doubles(digit_string fraction) {
    const uint64_t bits = pgint_nearest_to_decimal(fraction, FLOAT8_FORMAT);
    const wide product = wide_product((bits & low_bits(52)) | UINT64_C(1) << 52, SECOND);
    const unsigned surplus = 64 + highest_bit(product.high) - 52;
    const unsigned point = 1023 + 52 - (unsigned)(bits >> 52) - surplus;
    return (uint32_t)shift_to_even((wide){.low = shift_to_even(product, surplus)}, point);
}

static bool take_fraction(lexer *text, datetime *d) {
    if (!take(text, '.'))
        return true;
    const char *first = text->at;
    const int64_t count = (int64_t)take_digits(text);
    digit_string digits = {.next = first, .count = count};
    const uint32_t nanoseconds = (uint32_t)next_digits(&digits, 9);
    d->microseconds = nanoseconds % 1000 == 499 || nanoseconds % 1000 == 500
                          ? microseconds_as_doubles(significant_digits(first, count, 0))
                          : (nanoseconds + 500) / 1000;
    return count > 0;
}

static bool take_zone(lexer *text, datetime *d) {
    if (take_word(text, "z"))
        return true;
    if (look(text, 0) != '+' && look(text, 0) != '-')
        return false;
    d->is_west = take_sign(text);
    const size_t digits = take_number(text, &d->zone.hour);
    if (digits == 4) {
        d->zone.minute = d->zone.hour % 100;
        d->zone.hour /= 100;
        return true;
    }
    return is_short(digits) &&
           (!take(text, ':') || (take_number(text, &d->zone.minute) == 2 &&
                                 (!take(text, ':') || take_number(text, &d->zone.second) == 2)));
}

static bool take_time(lexer *text, datetime *d) {
    clock_time *t = &d->time;
    const size_t digits = take_number(text, &t->hour);
    if (digits == 6) {
        *t = (clock_time){t->hour / 10000, t->hour / 100 % 100, t->hour % 100};
        /* In this form the server checks no range, and takes a "-" as part of the field. */
        if (!take_fraction(text, d) || !is_time_of_day(d) || look(text, 0) == '-')
            return false;
    } else if (!is_short(digits) || !take(text, ':') || take_number(text, &t->minute) != 2 ||
               (take(text, ':') &&
                (take_number(text, &t->second) != 2 || !take_fraction(text, d)))) {
        return false;
    }
    take_spaces(text);
    d->has_zone = bytes_left(text);
    return !d->has_zone || take_zone(text, d);
}

static bool take_stamp(lexer *text, datetime *d) {
    if (!take_date(text, d))
        return false;
    if (!bytes_left(text))
        return true;
    if (!take_word(text, "t")) {
        if (!is_space(look(text, 0)))
            return false;
        take_spaces(text);
    }
    return take_time(text, d);
}

/* ---- Other shapes ---- */

/* Even "julian ." is a date. */
static bool is_special(lexer word) {
    static const char specials[][10] = {"allballs", "epoch", "infinity", "j",        "jd",
                                        "julian",   "now",   "today",    "tomorrow", "yesterday"};
    for (size_t i = 0; i < sizeof specials / sizeof *specials; i++)
        if (is_word(word, specials[i]))
            return true;
    return false;
}

/* Every date or time has a digit or a special word, and has only ASCII's visible characters. */
static verdict judge_other_shape(lexer text, target_kind kind) {
    lexer without_sign = text;
    take_sign(&without_sign);
    if (kind != TO_TIME && is_word(without_sign, "infinity"))
        return VERDICT_NO_ROOM;

    bool may_be_right = false;
    while (bytes_left(&text)) {
        const unsigned c = look(&text, 0);
        if ((c < ' ' && !is_space(c)) || c > '~')
            return PGINT_ERR_DATETIME_SYNTAX;
        const char *start = text.at++;
        while (is_letter(c) && is_letter(look(&text, 0)))
            text.at++;
        /* In a time, "n/a" is looked up as the name of a zone, and so gets another error. */
        may_be_right |= is_digit(c) || is_special((lexer){start, text.at}) ||
                        (kind == TO_TIME && (c == '/' || c == '-' || c == '.' || c == '+'));
    }
    return may_be_right ? PGINT_UNDECIDED : PGINT_ERR_DATETIME_SYNTAX;
}

/* ---- The value ---- */

/* Of several faults, the one that the server comes to first. */
static verdict judge_fields(const datetime *d, target_kind kind) {
    if (d->time.minute >= 60 || d->time.second > 60 || (kind != TO_TIME && !is_time_of_day(d)))
        return PGINT_ERR_DATETIME_RANGE;
    if (d->zone.hour > MOST_ZONE_HOURS || d->zone.minute >= 60 || d->zone.second >= 60)
        return PGINT_ERR_ZONE_RANGE;
    const bool exists = kind == TO_TIME ? is_time_of_day(d) : is_date(d->year, d->month, d->day);
    return exists ? PGINT_OK : PGINT_ERR_DATETIME_RANGE;
}

static verdict store_timestamp(const datetime *d, const target *to, any_value *out) {
    int64_t time =
        days_of(d->year, d->month, d->day) * (int64_t)DAY_SECONDS * SECOND + time_of_day(d);
    if (to->kind == TO_TIMESTAMPTZ && !d->has_zone) {
        /* The server finds the zone's offset before such a fraction carries. */
        if (d->microseconds == SECOND)
            return VERDICT_NO_ROOM;
        out->word64 = (uint64_t)time;
        return PGINT_LOCAL_TIME;
    }
    if (to->kind == TO_TIMESTAMPTZ)
        time += (int64_t)seconds_of(d->zone) * (d->is_west ? SECOND : -SECOND);
    out->word64 = (uint64_t)round_time(time, SERVER_EPOCH, to->precision);
    return PGINT_OK;
}

verdict pgint_general_datetime(const target *to, const char *s, size_t len, any_value *out) {
    const lexer whole = trimmed(s, len);
    lexer text = whole;
    datetime d = {0};
    if (bytes_left(&text) > LONGEST_DATETIME ||
        !(to->kind == TO_TIME ? take_time(&text, &d) : take_stamp(&text, &d)) || bytes_left(&text))
        return judge_other_shape(whole, to->kind);

    const verdict v = judge_fields(&d, to->kind);
    if (v != PGINT_OK)
        return v;
    if (to->kind == TO_DATE)
        out->word32 = (uint32_t)days_of(d.year, d.month, d.day);
    else if (to->kind == TO_TIME)
        out->word64 = (uint64_t)round_time(time_of_day(&d), 0, to->precision);
    else
        return store_timestamp(&d, to, out);
    return PGINT_OK;
}
