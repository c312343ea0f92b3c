/*
 * The shapes of dates and times that pgint decides, as lists of patterns. In a pattern:
 *
 *     a letter of the table below   a whole run of digits
 *     N  W                          a month's name, a weekday's
 *     ~                             one of - / . and the same each time
 *     _  ?                          a comma, spaces or both, which ? need not have
 *     t                             a time, with its zone
 */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "datetime.h"

#define SPACES " \t\n\v\f\r"
#define DIGITS "0123456789"

/*
 * `lengths` lists the digit counts that a letter allows. A, B and C are the first, second and third
 * number of a date whose meaning depends on the date order.
 */
static const struct {
    char letter, field;
    const char *lengths;
} runs[] = {{'Y', 'Y', "4567"}, {'X', 'Y', "456"}, {'y', 'Y', "45"}, {'M', 'M', "12"},
            {'D', 'D', "12"},   {'A', 'A', "12"},  {'B', 'B', "12"}, {'C', 'C', "124567"},
            {'c', 'C', "12"},   {'P', 'P', "8"},   {'h', 'h', "12"}, {'m', 'm', "2"},
            {'s', 's', "2"},    {'p', 'p', "6"},   {'Z', 'Z', "12"}, {'z', 'z', "2"},
            {'x', 'x', "2"},    {'q', 'q', "4"}};

static const char *const dates[] = {"P",     "Y~M~D", "A~B~C", "D~N~y", "N~D~y",
                                    "y~N~D", "N~y~D", "A~N~c", "N~A~c", NULL};
/* These may follow a weekday. */
static const char *const spaced_dates[] = {"D?N?t_X", "N?D?t_X", "D?N?y", "N?D?y", "y?N?D",
                                           "N?y?D",   "A?N?c",   "N?A?c", NULL};
static const char *const clocks[] = {"h:m:s", "h:m", "p", NULL};
static const char *const offsets[] = {"Z:z:x", "Z:z", "q", "Z", NULL};

static bool take_word(const char **text, const char *word) {
    const bool found = strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

/*
 * Each line of `names` spells one name. Returns the line number of the next word, or 0 if absent.
 */
static int64_t take_name(const char **text, const char *names) {
    char word[16] = " ";
    size_t len = 0;
    for (; len < 12 && isalpha((unsigned char)(*text)[len]); len++)
        word[len + 1] = (char)tolower((unsigned char)(*text)[len]);
    word[len + 1] = ' ';
    const char *found = len ? strstr(names, word) : NULL;
    int64_t line = found != NULL;
    for (; found && names < found; names++)
        line += *names == '\n';
    *text += found ? len : 0;
    return line;
}

static size_t take_gap(const char **text) {
    const size_t comma = **text == ',', len = comma + strspn(*text + comma, SPACES);
    *text += len;
    return len;
}

static bool take_time(const char **text, datetime_fields *f);

static bool take_element(const char **text, char element, datetime_fields *f) {
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++)
        if (runs[i].letter == element) {
            const size_t len = f->digits[(size_t)runs[i].field] = strspn(*text, DIGITS);
            if (len > 9 || !strchr(runs[i].lengths, DIGITS[len]))
                return false;
            f->of[(size_t)runs[i].field] = strtol(*text, (char **)text, 10);
            return true;
        }
    switch (element) {
    case 'N':
        f->has_month_name = f->needs_style = true;
        return (f->of['M'] = take_name(
                    text,
                    " jan january \n feb february \n mar march \n apr april \n may \n jun june \n"
                    " jul july \n aug august \n sep sept september \n oct october \n"
                    " nov november \n dec december "));
    case 'W':
        return take_name(
            text,
            " sun sunday mon monday tue tuesday wed wednesday thu thursday fri friday sat saturday ");
    case '~':
        f->mark = (char)(f->mark ? f->mark : **text);
        return **text && strchr("-/.", **text) && *(*text)++ == f->mark;
    case '_':
    case '?':
        return take_gap(text) || element == '?';
    case 't':
        f->before_time = ' ';
        return take_time(text, f);
    default:
        return **text == element && ++*text;
    }
}

/* Consumes nothing unless the whole pattern matches. */
static bool take_pattern(const char **text, const char *pattern, datetime_fields *f) {
    const char *rest = *text;
    datetime_fields more = *f;
    for (; *pattern; pattern++)
        if (!take_element(&rest, *pattern, &more))
            return false;
    *text = rest;
    *f = more;
    return true;
}

static bool take_any(const char **text, const char *const *patterns, datetime_fields *f) {
    while (*patterns && !take_pattern(text, *patterns, f))
        patterns++;
    return *patterns;
}

/* A zone is optional, and may follow spaces. */
static bool take_zone(const char **text, datetime_fields *f) {
    const char *rest = *text + strspn(*text, SPACES);
    const bool is_named = take_word(&rest, "utc") || take_word(&rest, "gmt");
    const bool has_sign = !is_named && (*rest == '+' || *rest == '-');
    if (f->has_zone || !(is_named || has_sign || take_word(&rest, "z")))
        return true;
    f->has_zone = true;
    f->needs_style |= is_named;
    f->of['+'] = has_sign && *rest++ == '-' ? -1 : 1;
    *text = rest;
    if (has_sign && !take_any(text, offsets, f))
        return false;
    f->of['Z'] += f->of['q'] / 100;
    f->of['z'] += f->of['q'] % 100;
    return true;
}

static bool take_time(const char **text, datetime_fields *f) {
    if (!take_any(text, clocks, f))
        return false;
    f->is_packed_time = f->digits['p'];
    f->of['h'] += f->of['p'] / 10000;
    f->of['m'] += f->of['p'] / 100 % 100;
    f->of['s'] += f->of['p'] % 100;
    if ((f->digits['s'] || f->is_packed_time) && **text == '.' &&
        isdigit((unsigned char)(*text)[1])) {
        char fraction[128] = {0};
        const size_t len = 1 + strspn(*text + 1, DIGITS);
        memcpy(fraction, *text, len);
        /*
         * fma rounds straight to a double. On an x87, a plain product would keep extra precision.
         */
        f->of['u'] = (int64_t)rint(fma(strtod(fraction, NULL), 1e6, 0));
        f->loses_fraction = strpbrk(fraction + 7, "123456789");
        *text += len;
    }
    if (f->is_packed_time)
        return !f->needs_style && **text != '-' && !has_bad_field(f) &&
               time_of_day(f) <= WHOLE_DAY && take_zone(text, f);

    const char *rest = *text + strspn(*text, SPACES);
    if (take_word(&rest, "am") || take_word(&rest, "pm")) {
        f->meridiem = (char)tolower((unsigned char)rest[-2]);
        f->needs_style = true;
        *text = rest;
        if (*rest && !isspace((unsigned char)*rest))
            return false;
    }
    return take_zone(text, f);
}

static void move_field(datetime_fields *f, char from, char to) {
    f->of[(size_t)to] = f->of[(size_t)from];
    f->digits[(size_t)to] = f->digits[(size_t)from];
}

static void put_in_order(datetime_fields *f, uint32_t order) {
    const char *roles = order == PGINT_YMD                         ? "YMD"
                        : order == PGINT_MDY && !f->has_month_name ? "MDY"
                                                                   : "DMY";
    f->needs_order = f->digits['A'];
    for (size_t i = 0; i < 3; i++)
        if (f->digits['A' + i])
            move_field(f, (char)('A' + i), roles[i]);
    if (f->digits['P']) {
        f->of['Y'] = f->of['P'] / 10000;
        f->of['M'] = f->of['P'] / 100 % 100;
        f->of['D'] = f->of['P'] % 100;
        f->digits['Y'] = 4;
    }
    f->needs_style |= f->needs_order || f->digits['Y'] != 4 || f->mark == '.';
}

/* Whether `text` may follow a date: an optional time and zone, then an optional BC or AD. */
static bool is_tail(const char *text, datetime_fields *f) {
    const char *rest = text;
    if (f->before_time) {
        if (isspace((unsigned char)*text) && !take_zone(&text, f))
            return false;
    } else if ((!f->has_month_name && take_word(&rest, "t")) ||
               (take_gap(&rest) && isdigit((unsigned char)*rest))) {
        f->before_time = (char)(isalpha((unsigned char)*text) ? 'T' : ' ');
        f->needs_style |= *text == ',';
        text = rest;
        if (!take_time(&text, f))
            return false;
    }
    rest = text + strspn(text, SPACES);
    f->is_bc = strcasecmp(rest, "bc") == 0;
    f->needs_style |= *text != '\0';
    return !*text || (rest > text && (f->is_bc || strcasecmp(rest, "ad") == 0));
}

bool read_datetime_fields(const char *text, bool is_time, uint32_t order, datetime_fields *f) {
    *f = (datetime_fields){0};
    if (strlen(text) > 100)
        return false;
    if (is_time)
        return take_time(&text, f) && !*text;
    const bool has_weekday = take_pattern(&text, "W_", f);
    if ((has_weekday || !take_any(&text, dates, f)) && !take_any(&text, spaced_dates, f))
        return false;
    put_in_order(f, order);
    return (!f->has_month_name || (f->of['D'] >= 1 && f->of['D'] <= 31)) && is_tail(text, f);
}
