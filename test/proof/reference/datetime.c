/* Dates and times, by a list of the shapes that pgint decides. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "typed.h"

#define SPACES  " \t\n\v\f\r"
#define MILLION INT64_C(1000000)
#define DAY     (86400 * MILLION)

/* In a shape, a letter is a digit of the field of that name. Z, z and x are the zone's. */
static const char *const date_shapes[] = {"YYYY-MM-DD", "YYYY-MM-D", "YYYY-M-DD", "YYYY-M-D",
                                          "YYYY/MM/DD", "YYYY/MM/D", "YYYY/M/DD", "YYYY/M/D",
                                          "YYYYMMDD",   NULL};
static const char *const time_shapes[] = {"hh:mm:ss", "h:mm:ss", "hh:mm", "h:mm", "hhmmss", NULL};
static const char *const zone_shapes[] = {"ZZ:zz:xx", "Z:zz:xx", "ZZ:zz", "Z:zz",
                                          "ZZzz",     "ZZ",      "Z",     NULL};

typedef struct {
    int64_t of['z' + 1]; /* By its letter. 'u' is microseconds, and '+' the zone's sign. */
    bool has_zone;
} fields;

/* Takes the first shape that fits and has no digit after it; null if there is none. */
static const char *take_shape(const char **text, const char *const *shapes, fields *f) {
    for (; *shapes; shapes++) {
        const char *shape = *shapes, *s = *text;
        size_t len = 0;
        while (shape[len] &&
               (isalpha(shape[len]) ? isdigit((unsigned char)s[len]) : s[len] == shape[len]))
            len++;
        if (shape[len] || isdigit((unsigned char)s[len]))
            continue;
        for (size_t i = 0; i < len; i++)
            if (isalpha(shape[i]))
                f->of[(size_t)shape[i]] = f->of[(size_t)shape[i]] * 10 + s[i] - '0';
        *text += len;
        return shape;
    }
    return NULL;
}

static int64_t time_of_day(const fields *f) {
    return (f->of['h'] * 3600 + f->of['m'] * 60 + f->of['s']) * MILLION + f->of['u'];
}

static bool has_bad_field(const fields *f) {
    return f->of['m'] > 59 || f->of['s'] > 60;
}

static bool read_time(const char *text, fields *f) {
    const char *shape = take_shape(&text, time_shapes, f);
    if (!shape)
        return false;
    if (strchr(shape, 's') && text[0] == '.' && isdigit((unsigned char)text[1])) {
        char fraction[128] = {0};
        const size_t len = 1 + strspn(text + 1, "0123456789");
        memcpy(fraction, text, len);
        /* Unlike a product, fma is rounded to a double at once, also on an x87. */
        f->of['u'] = (int64_t)rint(fma(strtod(fraction, NULL), 1e6, 0));
        text += len;
    }
    if (!strchr(shape, ':') && (*text == '-' || has_bad_field(f) || time_of_day(f) > DAY))
        return false;

    text += strspn(text, SPACES);
    f->has_zone = *text;
    if (*text != '+' && *text != '-')
        return !*text || strcasecmp(text, "z") == 0;
    f->of['+'] = *text++ == '+' ? 1 : -1;
    return take_shape(&text, zone_shapes, f) && !*text;
}

static bool read_timestamp(const char *text, fields *f) {
    if (!take_shape(&text, date_shapes, f))
        return false;
    const size_t gap = *text == 'T' || *text == 't' ? 1 : strspn(text, SPACES);
    return !*text || (gap && read_time(text + gap, f));
}

static bool has_word(const char *text, const char *word) {
    const size_t len = strlen(word);
    for (const char *at = text; *at; at++)
        if (strncasecmp(at, word, len) == 0 && !isalpha((unsigned char)at[len]) &&
            (at == text || !isalpha((unsigned char)at[-1])))
            return true;
    return false;
}

static typed_answer read_other(const char *text, bool is_time) {
    if (!is_time && strcasecmp(text + (*text == '+' || *text == '-'), "infinity") == 0)
        return answer_without_room();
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

static int64_t days_in_month(int64_t year, int64_t month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && (year % 400 == 0 || (year % 4 == 0 && year % 100)));
}

static int64_t days_since_year_1(int64_t year, int64_t month, int64_t day) {
    const int64_t past = year - 1;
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

static pgint_status first_fault(const fields *f, bool is_time) {
    const int64_t year = f->of['Y'], month = f->of['M'], day = f->of['D'];
    if (has_bad_field(f) || (!is_time && time_of_day(f) > DAY))
        return PGINT_ERR_DATETIME_RANGE;
    if (f->of['Z'] > 15 || f->of['z'] > 59 || f->of['x'] > 59)
        return PGINT_ERR_ZONE_RANGE;
    if (is_time
            ? time_of_day(f) > DAY
            : year < 1 || month < 1 || month > 12 || day < 1 || day > days_in_month(year, month))
        return PGINT_ERR_DATETIME_RANGE;
    return PGINT_OK;
}

typed_answer reference_datetime(pgint_sql_type type, const char *text) {
    const bool is_time = type.oid == PGINT_SQL_TIME;
    fields f = {0};
    if (strlen(text) > 100 || !(is_time ? read_time(text, &f) : read_timestamp(text, &f)))
        return read_other(text, is_time);
    if (first_fault(&f, is_time) != PGINT_OK)
        return answer_of(first_fault(&f, is_time));
    if (is_time)
        return (typed_answer){.value.microseconds = rounded(time_of_day(&f), type.precision)};

    const int64_t unix_epoch = days_since_year_1(1970, 1, 1);
    const int64_t days = days_since_year_1(f.of['Y'], f.of['M'], f.of['D']) - unix_epoch;
    if (type.oid == PGINT_SQL_DATE)
        return (typed_answer){.value.days = (int32_t)days};

    int64_t time = days * DAY + time_of_day(&f);
    if (type.oid == PGINT_SQL_TIMESTAMPTZ && !f.has_zone)
        return f.of['u'] == MILLION
                   ? answer_without_room()
                   : (typed_answer){.status = PGINT_LOCAL_TIME, .value.microseconds = time};
    if (type.oid == PGINT_SQL_TIMESTAMPTZ)
        time -= f.of['+'] * (f.of['Z'] * 3600 + f.of['z'] * 60 + f.of['x']) * MILLION;
    const int64_t year_2000 = (days_since_year_1(2000, 1, 1) - unix_epoch) * DAY;
    return (typed_answer){.value.microseconds =
                              year_2000 + rounded(time - year_2000, type.precision)};
}
