/*
 * The formats of dates and times that pgint reads. The server accepts more, and reads these in the
 * same way. Letters may be in either case, and a gap is spaces, a comma, or both.
 *
 *     stamp   = date [ ( "T" | gap ) time ] [ space+ ( "BC" | "AD" ) ]
 *     date    = YYYYMMDD  |  number mark number mark number  |  named
 *     mark    = "-" | "/" | "."                            the same one twice
 *     named   = 31-Jan-2026  |  Jan-31-2026  |  2026-Jan-31    with any mark
 *             | [ weekday gap ] the same with gaps for marks   the year may then follow the time
 *     time    = ( h[h] ":" mm [ ":" ss [ "." dec+ ] ] [ space* ( "AM" | "PM" ) ]
 *               | hhmmss [ "." dec+ ] ) [ space* zone ]
 *     zone    = "Z" | "UTC" | "GMT"  |  ( "+" | "-" ) ( h[h] [ ":" mm [ ":" ss ] ]  |  hhmm )
 */
#include "binary.h"
#include "datetime.h"

/* Safely below the server's limit: it copies a string's fields into a buffer of about 128 bytes. */
enum { LONGEST_DATETIME = 100 };

enum { MAX_YEAR_DIGITS = 7 };

/* ---- Numbers and words ---- */

/* Takes a run of digits, and returns its length. Beyond nine digits, *value may overflow. */
static size_t take_number(lexer *text, uint32_t *value) {
    const char *start = text->at;
    for (*value = 0; is_digit(look(text, 0)); text->at++)
        *value = *value * 10 + (uint32_t)(*text->at - '0');
    return (size_t)(text->at - start);
}

static bool is_one_or_two(size_t digits) {
    return digits == 1 || digits == 2;
}

/* A number in a date. How many digits it has tells a year from a day. */
typedef struct {
    uint32_t value;
    size_t digits;
} date_number;

static date_number take_date_number(lexer *text) {
    date_number n;
    n.digits = take_number(text, &n.value);
    return n;
}

static bool take_gap(lexer *text) {
    const char *start = text->at;
    take(text, ',');
    take_spaces(text);
    return text->at > start;
}

/* Takes spaces and the word after them, or nothing. */
static bool take_spaced_word(lexer *text, const char *word) {
    lexer ahead = *text;
    take_spaces(&ahead);
    if (ahead.at == text->at || !take_word(&ahead, word))
        return false;
    *text = ahead;
    return true;
}

typedef char calendar_name[10];

/*
 * Takes one of the names, in full or as its first three letters (or "sept"). Returns its number,
 * counted from 1, or 0 if none matches.
 */
static uint32_t take_name(lexer *text, const calendar_name *names, uint32_t count) {
    if (!is_letter(look(text, 0)) || bytes_left(text) < 3)
        return 0;
    /* The first three letters tell the names apart. No branch here, since any may come next. */
    const uint32_t start = (load16(text->at) | look(text, 2) << 16) | 0x202020;
    uint32_t number = 0;
    for (uint32_t i = 0; i < count; i++)
        number += (i + 1) * ((load32(names[i]) & 0xFFFFFF) == start);
    if (!number)
        return 0;

    const char *name = names[number - 1];
    size_t len = 3;
    while (is_letter(look(text, len)) && (look(text, len) | 0x20) == (uint8_t)name[len])
        len++;
    if (is_letter(look(text, len)) ||
        (len > 3 && name[len] && !is_word((lexer){text->at, text->at + len}, "sept")))
        return 0;
    text->at += len;
    return number;
}

static uint32_t take_month(lexer *text) {
    static const calendar_name months[] = {"january",   "february", "march",    "april",
                                           "may",       "june",     "july",     "august",
                                           "september", "october",  "november", "december"};
    return take_name(text, months, 12);
}

/* Skips a weekday. The server does not check it against the date either. */
static bool take_weekday(lexer *text) {
    static const calendar_name days[] = {"sunday",   "monday", "tuesday", "wednesday",
                                         "thursday", "friday", "saturday"};
    return take_name(text, days, 7);
}

/* ---- Times ---- */

/* bits >> shift, rounded to nearest with ties to even, for a shift from 1 to 63. */
static uint64_t shift_to_even(wide bits, unsigned shift) {
    const uint64_t kept = bits.high << (64 - shift) | bits.low >> shift;
    return kept + ((bits.low & low_bits(shift)) + (kept & 1) > UINT64_C(1) << (shift - 1));
}

/*
 * The server computes rint(strtod(fraction) * 1000000). Near half a microsecond, the result depends
 * on how strtod, the multiplication and rint each round, so this repeats all three roundings in
 * integers.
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
    d->is_doubtful |= nanoseconds % 1000 || !only_zeros(digits);
    return count > 0;
}

static bool take_offset(lexer *text, datetime *d) {
    d->is_west = take_sign(text);
    const size_t digits = take_number(text, &d->zone.hour);
    if (digits == 4) {
        d->zone.minute = d->zone.hour % 100;
        d->zone.hour /= 100;
        return true;
    }
    return is_one_or_two(digits) &&
           (!take(text, ':') || (take_number(text, &d->zone.minute) == 2 &&
                                 (!take(text, ':') || take_number(text, &d->zone.second) == 2)));
}

/* Takes spaces and a zone, if one follows. Returns false if it is malformed. */
static bool take_zone(lexer *text, datetime *d) {
    lexer ahead = *text;
    take_spaces(&ahead);
    const bool has_sign = look(&ahead, 0) == '+' || look(&ahead, 0) == '-';
    const bool is_named = take_word(&ahead, "utc") || take_word(&ahead, "gmt");
    if (d->has_zone || !(has_sign || is_named || take_word(&ahead, "z")))
        return true;
    d->has_zone = true;
    d->is_beyond_iso |= is_named;
    *text = ahead;
    return !has_sign || take_offset(text, d);
}

/*
 * Takes AM or PM, if one follows. Returns false if anything but a space comes right after it, since
 * the server would take the whole for a zone's name.
 */
static bool take_meridiem(lexer *text, datetime *d) {
    lexer ahead = *text;
    take_spaces(&ahead);
    d->half_of_day = take_word(&ahead, "am") ? AM : take_word(&ahead, "pm") ? PM : NO_MERIDIEM;
    if (!d->half_of_day)
        return true;
    d->is_beyond_iso = true;
    *text = ahead;
    return !bytes_left(text) || is_space(look(text, 0));
}

/*
 * Finishes a time written as hhmmss. In this form the server checks no range, and takes a "-" as
 * part of the same field, so both cases are left undecided.
 */
static bool take_packed_time(lexer *text, datetime *d) {
    const uint32_t packed = d->time.hour;
    d->time = (clock_time){packed / 10000, packed / 100 % 100, packed % 100};
    return !d->is_beyond_iso && take_fraction(text, d) && is_time_of_day(d) &&
           look(text, 0) != '-' && take_zone(text, d);
}

/* What stands before a time. */
typedef enum { AFTER_NOTHING, AFTER_GAP, AFTER_T } time_context;

static bool take_time(lexer *text, time_context context, datetime *d) {
    clock_time *t = &d->time;
    d->has_time = true;
    const size_t digits = take_number(text, &t->hour);
    if (digits == 6) {
        d->is_doubtful |= context != AFTER_T;
        return take_packed_time(text, d);
    }
    if (!is_one_or_two(digits) || !take(text, ':') || take_number(text, &t->minute) != 2)
        return false;
    const bool has_seconds = take(text, ':');
    if ((has_seconds && (take_number(text, &t->second) != 2 || !take_fraction(text, d))) ||
        !take_meridiem(text, d) || !take_zone(text, d))
        return false;
    const bool may_be_ratio = context == AFTER_NOTHING && digits == 1 && !d->half_of_day;
    const bool may_be_period = context == AFTER_GAP && d->is_west;
    d->is_doubtful |= !has_seconds && (may_be_ratio || may_be_period);
    return true;
}

/* ---- Dates ---- */

static bool is_date_separator(unsigned c) {
    return c == '-' || c == '/' || c == '.';
}

/* Returns false for three digits, which the server would take for a day of the year. */
static bool set_year(datetime *d, date_number year, size_t max_digits) {
    d->year = year.value;
    d->year_digits = year.digits;
    return year.digits && year.digits != 3 && year.digits <= max_digits;
}

/* Takes the rest of an all-numeric date. The text is at the separator after the first number. */
static bool take_numeric_date(lexer *text, date_number first, unsigned order, datetime *d) {
    const char mark = *text->at++;
    const date_number second = take_date_number(text);
    if (!is_one_or_two(second.digits) || !take(text, mark))
        return false;
    const date_number third = take_date_number(text);
    d->needs_order = is_one_or_two(first.digits);
    d->is_beyond_iso = first.digits != 4 || mark == '.';
    d->is_doubtful = mark == '.' && third.digits != 4 &&
                     (first.digits == 1 || second.digits == 1 || third.digits == 1);

    if (!d->needs_order || order == PGINT_YMD) {
        d->month = second.value;
        d->day = third.value;
        /* Under YMD, the 2026 of 31/01/2026 is the day. Accept the format, so that it is
         * reported as out of range. */
        return (d->needs_order ? set_year(d, third, MAX_YEAR_DIGITS)
                               : is_one_or_two(third.digits)) &&
               set_year(d, first, MAX_YEAR_DIGITS);
    }
    d->month = order == PGINT_MDY ? first.value : second.value;
    d->day = order == PGINT_MDY ? second.value : first.value;
    return set_year(d, third, MAX_YEAR_DIGITS);
}

/* Takes `mark` or, if that is 0, an optional gap: the parts may touch, as in 31JAN2026. */
static bool take_date_separator(lexer *text, char mark) {
    if (mark)
        return take(text, mark);
    take_gap(text);
    return true;
}

/* As in "Sat Jan 31 23:59:59 2026", with a zone before or after the year. */
static bool take_time_and_year(lexer *text, datetime *d) {
    enum { MAX_DIGITS = 6 };
    return take_time(text, AFTER_GAP, d) && take_gap(text) &&
           set_year(d, take_date_number(text), MAX_DIGITS) && d->year_digits >= 4 &&
           (!is_space(look(text, 0)) || take_zone(text, d));
}

/* A month's name and two numbers. `first` has no digits if the name comes first. */
static bool take_named_date(lexer *text, date_number first, bool has_weekday, unsigned order,
                            datetime *d) {
    /* Of a year. The server would take a longer number for a packed date. */
    enum { MAX_DIGITS = 5 };
    d->is_beyond_iso = true;
    const bool starts_with_month = !first.digits;
    if (starts_with_month && !(d->month = take_month(text)))
        return false;
    const char mark = (char)(is_date_separator(look(text, 0)) && !has_weekday ? *text->at : '\0');
    take_date_separator(text, mark);
    if (starts_with_month)
        first = take_date_number(text);
    else if (!(d->month = take_month(text)))
        return false;
    if (!take_date_separator(text, mark))
        return false;

    date_number day = first;
    lexer ahead = *text;
    const date_number second = take_date_number(&ahead);
    if (!mark && look(&ahead, 0) == ':') {
        if (!take_time_and_year(text, d))
            return false;
    } else {
        *text = ahead;
        d->needs_order = is_one_or_two(first.digits) && is_one_or_two(second.digits);
        const bool starts_with_year = d->needs_order ? order == PGINT_YMD : first.digits > 2;
        day = starts_with_year ? second : first;
        if (!set_year(d, starts_with_year ? first : second, MAX_DIGITS))
            return false;
    }
    /* Outside 1 to 31 the server's error depends on its date order, so leave that undecided. */
    d->day = day.value;
    return is_one_or_two(day.digits) && day.value - 1 < 31;
}

static bool take_stamp(lexer *text, unsigned order, datetime *d) {
    const bool has_weekday = take_weekday(text);
    if (has_weekday && !take_gap(text))
        return false;
    const date_number first = take_date_number(text);
    bool may_have_t = !has_weekday;
    if (may_have_t && first.digits == 8) {
        *d = (datetime){.year = first.value / 10000,
                        .month = first.value / 100 % 100,
                        .day = first.value % 100,
                        .year_digits = 4};
    } else if (may_have_t && first.digits && is_date_separator(look(text, 0)) &&
               is_digit(look(text, 1))) {
        if (!take_numeric_date(text, first, order, d))
            return false;
    } else {
        may_have_t = false;
        if (!take_named_date(text, first, has_weekday, order, d))
            return false;
    }

    lexer ahead = *text;
    const bool has_t = may_have_t && take_word(&ahead, "t");
    if (!d->has_time && (has_t || (take_gap(&ahead) && is_digit(look(&ahead, 0))))) {
        d->is_beyond_iso |= look(text, 0) == ',';
        *text = ahead;
        if (!take_time(text, has_t ? AFTER_T : AFTER_GAP, d))
            return false;
    }
    d->is_doubtful |= first.digits == 8 && !d->has_time;
    d->is_bc = take_spaced_word(text, "bc");
    d->is_beyond_iso |= d->is_bc || take_spaced_word(text, "ad");
    return true;
}

bool pgint_read_datetime(lexer text, target_kind kind, unsigned order, datetime *d) {
    *d = (datetime){0};
    return bytes_left(&text) <= LONGEST_DATETIME &&
           (kind == TO_TIME ? take_time(&text, AFTER_NOTHING, d) : take_stamp(&text, order, d)) &&
           !bytes_left(&text);
}

bool pgint_read_utc_offset(const char *text, int32_t *seconds) {
    lexer offset = trimmed(text, strlen(text));
    datetime d = {0};
    const bool is_good =
        take_zone(&offset, &d) && d.has_zone && !bytes_left(&offset) && is_zone(d.zone);
    *seconds = is_good ? seconds_east(&d) : 0;
    return is_good;
}
