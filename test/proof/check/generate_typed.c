/*
 * Generates typed cases. The values of a real column share one format, and the fast paths rely on
 * that. So there are two random states: `style` decides a row's shape, and restarts from the same
 * seed for most rows of a column, while `random` decides only the digits.
 */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "generate.h"
#include "typed.h"

__attribute__((format(printf, 2, 3))) static void add_format(draft *t, const char *format, ...) {
    char text[1200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add_text(t, text);
}

static int between(uint64_t *random, int least, int most) {
    return least + (int)below(random, (size_t)(most - least) + 1);
}

/* The digits are often mostly zeros or nines, to hit rounding boundaries and limits. */
static void add_digits(uint64_t *random, draft *t, int count) {
    static const char *const alphabets[] = {"0123456789", "0123456789", "0123456789", "0123456789",
                                            "0000000005", "9999999994", "0000045999"};
    for (const char *alphabet = PICK(random, alphabets); count > 0; count--)
        add_byte(t, alphabet[below(random, 10)]);
}

/* Draws a length. The style fixes either the length itself or only its maximum. */
static int draw_length(uint64_t *style, uint64_t *random, int most) {
    const int bound = between(style, 0, most);
    return one_in(style, 2) ? bound : between(random, bound > 0, bound);
}

/* ---- Numbers ---- */

static void add_number(uint64_t *style, uint64_t *random, draft *t, int usual_scale) {
    static const int sizes[] = {2, 3, 4, 4, 6, 8, 10, 12, 18, 22, 45};
    static const int exponents[] = {3, 3, 25, 50, 350, 17000, 140000, 1100000000};
    if (one_in(style, 2) && one_in(random, 3))
        add_byte(t, one_in(random, 30) ? '+' : '-');
    const int whole = draw_length(style, random, PICK(style, sizes));
    const int fraction = one_in(style, 2) && usual_scale >= 0 && usual_scale < 50
                             ? usual_scale
                             : draw_length(style, random, PICK(style, sizes));
    const size_t start = t->len;
    add_digits(random, t, whole ? whole : !one_in(style, 4));
    if (!one_in(style, 3) && whole > 1 && start < t->len && t->bytes[start] == '0')
        t->bytes[start] = '1';
    if (fraction || one_in(style, 20))
        add_byte(t, '.');
    add_digits(random, t, fraction);
    if (one_in(style, 5) && (one_in(style, 2) || one_in(random, 3))) {
        const int most = PICK(style, exponents);
        add_byte(t, one_in(style, 4) ? 'E' : 'e');
        add_format(t, one_in(style, 2) ? "%+03d" : "%d",
                   between(random, 0, most) * (one_in(random, 2) ? 1 : -1));
    }
}

static void add_odd_number(uint64_t *random, draft *t) {
    static const char *const words[] = {"NaN",
                                        "-nan",
                                        "+NAN",
                                        "nan(1)",
                                        "inf",
                                        "-Inf",
                                        "+infinity",
                                        "Infinity",
                                        "infinit",
                                        "abc",
                                        "",
                                        ".",
                                        "-",
                                        "-.",
                                        "-0",
                                        "-0.00",
                                        "0e0",
                                        "e5",
                                        "1e",
                                        "1e+",
                                        "0x",
                                        "0x.",
                                        "0x.8",
                                        "0x1p",
                                        "0X1.8P-1",
                                        "1_000.000_1e1_0",
                                        "0e-16383",
                                        "0e-16384",
                                        "9e131071",
                                        "1e131072",
                                        "0e1073741823",
                                        "0e1073741824",
                                        "1e99999999999999999999",
                                        "1e-99999999999999999999",
                                        "1,000",
                                        "$1.50"};
    static const unsigned bases[] = {16, 16, 8, 2};
    if (one_in(random, 2)) {
        add_text(t, PICK(random, words));
        return;
    }
    const uint64_t high = one_in(random, 3) ? random_next(random) >> below(random, 9) : 0;
    add_magnitude(t, high, random_next(random) >> below(random, 64), PICK(random, bases));
    add_digits(random, t, one_in(random, 4) ? between(random, 1, 6) : 0);
}

/* A float's mantissa and exponent, often at an end of the range or of a binade. */
static uint64_t draw_float(uint64_t *random, bool single, int *exponent) {
    const int bits = single ? 24 : 53, least = single ? -149 : -1074, most = single ? 104 : 971;
    const uint64_t top = UINT64_C(1) << (bits - 1),
                   edges[] = {top, top + 1, 2 * top - 1, 2 * top - 2};
    const int exponents[] = {least, most, between(random, least, most),
                             between(random, -bits - 20, 12)};
    *exponent = exponents[one_in(random, 2) ? 3 : below(random, 4)];
    const uint64_t mantissa =
        one_in(random, 5) ? PICK(random, edges) : top + random_below(random, top);
    return *exponent == least ? mantissa >> below(random, (size_t)bits + 1) : mantissa;
}

/*
 * Writes the exact decimal digits of odd * 2^exponent. Returns the power of ten to scale them by.
 */
static int exact_digits(draft *t, uint64_t odd, int exponent) {
    enum { BASE = 1000000000 };
    uint64_t limbs[100] = {odd % BASE, odd / BASE};
    size_t len = limbs[1] ? 2 : 1;
    for (int left = abs(exponent); left > 0;) {
        uint64_t factor = 1, carry = 0;
        for (; left > 0 && factor < BASE / 5; left--)
            factor *= exponent < 0 ? 5 : 2;
        for (size_t i = 0; i < len || carry; carry /= BASE, len += i++ == len) {
            carry += limbs[i] * factor;
            limbs[i] = carry % BASE;
        }
    }
    for (size_t i = len; i--;)
        add_format(t, i + 1 == len ? "%u" : "%09u", (unsigned)limbs[i]);
    return exponent < 0 ? exponent : 0;
}

/* A number halfway between two floats: exact, truncated, or slightly above. */
static void add_halfway(uint64_t *random, draft *t, bool single) {
    int exponent;
    uint64_t odd = 2 * draw_float(random, single, &exponent) + 1;
    if (one_in(random, 4)) { /* Above halfway by one bit, just past a normal float's precision. */
        const int shift = (single ? 24 : 53) + between(random, 0, 1) - (63 - __builtin_clzll(odd));
        odd = odd << shift | 1;
        exponent -= shift;
    }
    if (one_in(random, 6)) {
        const int places = one_in(random, 2) ? 0 : between(random, 1, 17);
        add_format(t, "0x%llx.%.*dp%d", (unsigned long long)odd, places, places > 0, exponent - 1);
        return;
    }
    char room[1000];
    draft digits = {room, 0, sizeof room};
    const int power = exact_digits(&digits, odd, exponent - 1) + (int)digits.len - 1;
    const size_t kept = (size_t)between(random, single ? 7 : 15, 21);
    if (one_in(random, 2) && kept < digits.len) {
        digits.len = kept;
        room[kept - 1] = (char)(room[kept - 1] + (room[kept - 1] < '9' && one_in(random, 2)));
    } else if (one_in(random, 2)) {
        add_format(&digits, "%0*d", between(random, 1, 60), between(random, 0, 1));
    }
    const int whole = power >= 0 && power < (int)digits.len ? power + 1 : 1;
    add_format(t, "%.*s.%.*s", whole, room, (int)digits.len - whole, room + whole);
    if (whole != power + 1)
        add_format(t, "e%d", power);
}

static void add_float(uint64_t *style, uint64_t *random, draft *t, bool single) {
    int exponent;
    const double mantissa = (double)draw_float(random, single, &exponent);
    if (one_in(style, 5))
        add_halfway(random, t, single);
    else if (one_in(style, 3))
        add_format(t, "%.*g", (single ? 9 : 17) - between(style, 0, 2),
                   ldexp(one_in(random, 4) ? -mantissa : mantissa, exponent));
    else
        add_number(style, random, t, -1);
}

/* ---- Dates and times ---- */

/* A date or time field: mostly in range, and sometimes at a limit or just beyond it. */
static int draw_field(uint64_t *random, int least, int most) {
    const int edges[] = {
        least, least, most, most, most, most + 1, most + 2, 0, between(random, 0, 99)};
    return one_in(random, 12) ? PICK(random, edges) : between(random, least, most);
}

static const char *draw_name(uint64_t *style, const char *names, int number) {
    static _Thread_local char name[32];
    for (; --number > 0 && strchr(names, ' '); names = strchr(names, ' ') + 1)
        ;
    const size_t len = one_in(style, 3) ? strcspn(names, " ") % sizeof name : 3;
    const bool upper_case = one_in(style, 4);
    for (size_t i = 0; i < len; i++)
        name[i] = (char)(upper_case ? names[i] & ~0x20 : names[i]);
    name[len] = '\0';
    return name;
}

static void add_time(uint64_t *style, uint64_t *random, draft *t);

/* In a layout, Y M D are numbers, y is a year's last two digits, N W are names, and t is a time. */
static void add_date(uint64_t *style, uint64_t *random, draft *t) {
    static const char *const iso[] = {"Y-M-D", "Y-M-D", "Y-M-D", "Y-M-D",
                                      "Y-M-D", "Y-M-D", "Y/M/D", "YMD"};
    static const char *const numeric[] = {"D.M.Y", "D/M/Y", "D-M-Y", "M/D/Y", "M/D/Y", "M-D-Y",
                                          "M/D/y", "D.M.y", "D/M/y", "y-M-D", "y.M.D", "Y.M.D"};
    static const char *const named[] = {"D N Y",    "D-N-Y",     "D-N-y",     "N D, Y", "N D y",
                                        "W, D N Y", "W N D t Y", "W D N t Y", "DNY",    "Y-N-D",
                                        "Y N D",    "N/D/Y",     "N Y D",     "W D-N-Y"};
    static const int years[] = {0, 1, 4, 100, 400, 1600, 1900, 1969, 1970, 1999, 2000, 2100, 9999};
    static const int far_dates[][3] = {{4714, 11, 24},    {4714, 11, 23},   {10000, 1, 1},
                                       {294247, 1, 10},   {294276, 12, 31}, {294277, 1, 1},
                                       {5874897, 12, 31}, {5874898, 1, 1}};
    const bool late = one_in(random, 6);
    const bool has_edges = one_in(style, 3);
    const int usual[] = {has_edges && one_in(random, 2) ? PICK(random, years)
                         : one_in(style, 3)             ? between(random, 1, 9999)
                                                        : between(random, 1990, 2030),
                         late && one_in(random, 2) ? 2 : draw_field(random, 1, 12),
                         late ? between(random, 28, 31) : draw_field(random, 1, 31)};
    const int *date = one_in(random, 40) ? PICK(random, far_dates) : usual;
    const int width = one_in(style, 4) ? 1 : 2;
    for (const char *layout = one_in(style, 2)   ? PICK(style, iso)
                              : one_in(style, 3) ? PICK(style, named)
                                                 : PICK(style, numeric);
         *layout; layout++) {
        if (*layout == 'Y' || *layout == 'y')
            add_format(t, "%0*d", *layout == 'y' ? 2 : 4, *layout == 'y' ? date[0] % 100 : date[0]);
        else if (*layout == 'M' || *layout == 'D')
            add_format(t, "%0*d", width, date[*layout == 'M' ? 1 : 2]);
        else if (*layout == 'N')
            add_text(
                t,
                draw_name(
                    style,
                    "January February March April May June July August September October November December",
                    date[1]));
        else if (*layout == 'W')
            add_text(t, draw_name(style, "Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
                                  between(random, 1, 7)));
        else if (*layout == 't')
            add_time(style, random, t);
        else
            add_byte(t, *layout);
    }
}

static void add_fraction(uint64_t *style, uint64_t *random, draft *t) {
    static const int lengths[] = {0, 0, 0, 3, 3, 6, 6, 6, 7, 9, 1, 2, 4, 5, 8, 25};
    const int most = PICK(style, lengths),
              count = one_in(style, 2) ? most : between(random, 0, most);
    if (count)
        add_byte(t, '.');
    const bool is_tie = count > 6 && one_in(random, 4);
    add_digits(random, t, is_tie ? 6 : count);
    if (is_tie)
        add_format(t, "%.*s", count - 6,
                   one_in(random, 3) ? "4999999999999999999" : "5000000000000000001");
}

static void add_zone(uint64_t *style, uint64_t *random, draft *t) {
    if (one_in(style, 3))
        return;
    add_text(t, one_in(style, 10) ? " " : "");
    if (one_in(style, 4)) {
        static const char *const names[] = {"Z", "Z", "Z", "z", " UTC", " UTC", "GMT", " gmt"};
        add_text(t, PICK(style, names));
        return;
    }
    uint64_t *source = one_in(style, 2) ? style : random;
    add_format(t, "%c%0*d", one_in(source, 2) ? '+' : '-', one_in(style, 10) ? 1 : 2,
               draw_field(source, 0, 15));
    const char *gap = one_in(style, 4) ? "" : ":";
    for (int parts = one_in(style, 2) ? 0 : 1 + one_in(style, 8); parts; parts--)
        add_format(t, "%s%02d", gap, draw_field(source, 0, 59));
}

static void add_time(uint64_t *style, uint64_t *random, draft *t) {
    static const int ends[][3] = {{24, 0, 0}, {23, 59, 60}, {23, 59, 59}, {0, 0, 0}, {1, 59, 59}};
    const int any[] = {draw_field(random, 0, 23), draw_field(random, 0, 59),
                       draw_field(random, 0, 59)};
    const int *clock = one_in(random, 12) ? PICK(random, ends) : any;
    const size_t shape = below(style, 16);
    const char *gap = shape == 0 ? "" : ":";
    const bool has_meridiem = one_in(style, 6);
    const int hour = has_meridiem && !one_in(random, 20) ? (clock[0] + 11) % 12 + 1 : clock[0];
    add_format(t, "%0*d%s%02d", one_in(style, 6) && shape ? 1 : 2, hour, gap, clock[1]);
    if (shape != 1 && shape != 2) {
        add_format(t, "%s%02d", gap, clock[2]);
        add_fraction(style, random, t);
    }
    if (has_meridiem)
        add_format(t, "%s%s", one_in(style, 8) ? "" : " ",
                   clock[0] < 12      ? "AM"
                   : one_in(style, 8) ? "pm"
                                      : "PM");
    if (!has_meridiem || one_in(style, 3))
        add_zone(style, random, t);
}

static void add_timestamp(uint64_t *style, uint64_t *random, draft *t) {
    static const char *const gaps[] = {" ", " ", " ", " ", " ",   "T",
                                       "T", "T", "T", "t", " \t", ", "};
    /* The days around 2000-01-01, where ties change direction, and New York's clock changes. */
    static const char *const days[] = {"1999-12-31", "2000-01-01", "2024-03-10", "2024-11-03"};
    uint64_t own_style = random_next(style);
    if (one_in(random, 12))
        add_text(t, PICK(random, days));
    else
        add_date(&own_style, random, t);
    add_text(t, PICK(style, gaps));
    add_time(style, random, t);
}

static void add_date_or_timestamp(uint64_t *style, uint64_t *random, draft *t, bool is_date) {
    const bool has_eras = one_in(style, 8);
    (one_in(style, 8) != is_date ? add_date : add_timestamp)(style, random, t);
    if (has_eras && one_in(random, 2))
        add_text(t, one_in(random, 4) ? " AD" : " BC");
}

static void add_odd_datetime(uint64_t *random, draft *t) {
    static const char *const words[] = {
        "now",       "Today",     "tomorrow", "yesterday",  "epoch", "infinity",
        "-infinity", "+Infinity", "allballs", "unknown",    "abc",   "n/a",
        "NULL",      "",          "jan",      "February",   "mon",   "am",
        "pm",        "bc",        "ad",       "at",         "on",    "t",
        "j",         "y",         "m",        "d",          "z",     "zulu",
        "utc",       "est",       "edt",      "dst",        "Japan", "America/New_York",
        "julian",    "jd",        "h",        "mm",         "s",     "doy",
        "isodow",    "isoyear",   "dow",      "-",          "+",     ".",
        "?",         ":",         "01/02/03", "13/02/2003", "12:30", "2024-01-31",
        "7",         "\xC3\xA9"};
    static const char *const gaps[] = {" ", " ", " ", "", ",", "-", "/"};
    add_text(t, PICK(random, words));
    while (one_in(random, 2))
        add_format(t, "%s%s", PICK(random, gaps), words[below(random, COUNT_OF(words))]);
}

/* ---- The other types ---- */

static void add_bool(uint64_t *style, uint64_t *random, draft *t) {
    static const char *const pairs[][2] = {{"t", "f"},        {"true", "false"}, {"TRUE", "FALSE"},
                                           {"True", "False"}, {"1", "0"},        {"yes", "no"},
                                           {"Y", "N "},       {"on", "off"},     {"maybe", "T"}};
    add_text(t, PICK(style, pairs)[below(random, 2)]);
}

static void add_uuid(uint64_t *style, uint64_t *random, draft *t) {
    const char *alphabet = one_in(style, 4) ? "0123456789ABCDEF" : "0123456789abcdef";
    const bool braced = one_in(style, 8);
    const size_t hyphens = one_in(style, 6) ? 0 : one_in(style, 6) ? below(style, 256) : 0x1E;
    add_text(t, braced ? "{" : "");
    for (size_t i = 0; i < 32; i++) {
        add_byte(t, alphabet[below(random, 16)]);
        add_text(t, i % 4 == 3 && hyphens >> i / 4 & 1 ? "-" : "");
    }
    add_text(t, braced ? "}" : "");
}

static void add_characters(uint64_t *style, uint64_t *random, draft *t, int usual) {
    static const char *const characters[] = {
        "a", "Z", " ", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x90\x98"};
    const size_t kinds = one_in(style, 2) ? 3 : COUNT_OF(characters);
    for (int count = between(random, 0, abs(usual) + 2); count; count--)
        add_text(t, characters[below(random, kinds)]);
    add_format(t, "%*s", one_in(random, 4) ? between(random, 1, 5) : 0, "");
}

/* ---- Columns ---- */

/* ---- Arrays and vectors ---- */

static void add_element(uint64_t style, uint64_t *random, draft *t, pgint_sql_type type) {
    const uint32_t oid = element_type(type).oid;
    if (oid != PGINT_SQL_FLOAT4 && oid != PGINT_SQL_FLOAT8)
        generate_decimal(random, t, (pgint_type)element_size(type), 1 + below(&style, 19));
    else if (one_in(&style, 4))
        add_float(&style, random, t, oid == PGINT_SQL_FLOAT4);
    else
        add_format(t, "%.*g", between(&style, 1, 17),
                   ldexp(between(random, -999999999, 999999999), -between(random, 30, 38)));
}

static void add_odd_element(uint64_t *random, draft *t, pgint_sql_type type) {
    static const char *const others[] = {"NULL", "NULL", "null", "\"NULL\"", "{1}",
                                         "\\1",  "1 2",  "\"\"", "1e-50"};
    const char *quote = one_in(random, 3) ? "\"" : "";
    add_spaces(random, t, 2);
    add_text(t, quote);
    for (size_t zeros = one_in(random, 100) ? below(random, 9000) : 0; zeros; zeros--)
        add_byte(t, '0');
    if (one_in(random, 3))
        add_text(t, PICK(random, others));
    else if (one_in(random, 4))
        add_odd_number(random, t);
    else if (one_in(random, 3))
        generate_value(random, t);
    else
        add_element(random_next(random), random, t, type);
    add_text(t, quote);
    add_spaces(random, t, 2);
}

static void add_array(uint64_t *style, uint64_t *random, draft *t, pgint_sql_type type) {
    static const int sizes[] = {1, 3, 3, 8, 8, 20, 70, 900};
    static const uint64_t rarities[] = {4, 30, 1000, 100000};
    static const char *const bounds[] = {"[1:2]=", "[2]", "[-1:", "[99999999999,", "[1.5,", "{"};
    const bool is_vector = (type.oid == PGINT_SQL_VECTOR) != one_in(random, 200);
    const char *comma = one_in(style, 3) ? ", " : ",";
    const bool has_nulls = type.oid != PGINT_SQL_VECTOR && one_in(style, 3);
    const uint64_t rarity = PICK(style, rarities), element_style = random_next(style);
    const int most = PICK(style, sizes);
    int count = between(random, 0, (size_t)most * 20 < t->room ? most : 8);
    if (fixed_dimensions(type) - 1 < 1000 && !one_in(random, rarity))
        count = type.precision;

    add_text(t, one_in(random, 100) ? PICK(random, bounds) : "");
    add_byte(t, is_vector ? '[' : '{');
    for (int i = 0; i < count; i++) {
        add_text(t, i ? comma : "");
        if (one_in(random, rarity))
            add_odd_element(random, t, type);
        else if (has_nulls && one_in(random, 5))
            add_text(t, "NULL");
        else
            add_element(element_style, random, t, type);
    }
    add_byte(t, is_vector ? ']' : '}');
}

/* ---- Any type ---- */

static void add_usual(uint64_t *style, uint64_t *random, draft *t, pgint_sql_type type) {
    const uint32_t oid = type.oid;
    if (element_size(type))
        add_array(style, random, t, type);
    else if (oid == PGINT_SQL_NUMERIC)
        add_number(style, random, t, type.precision ? type.scale : -1);
    else if (oid == PGINT_SQL_FLOAT4 || oid == PGINT_SQL_FLOAT8)
        add_float(style, random, t, oid == PGINT_SQL_FLOAT4);
    else if (oid == PGINT_SQL_TIME)
        add_time(style, random, t);
    else if (oid == PGINT_SQL_DATE || oid == PGINT_SQL_TIMESTAMP || oid == PGINT_SQL_TIMESTAMPTZ)
        add_date_or_timestamp(style, random, t, oid == PGINT_SQL_DATE);
    else if (oid == PGINT_SQL_BOOL)
        add_bool(style, random, t);
    else if (oid == PGINT_SQL_UUID)
        add_uuid(style, random, t);
    else if (oid == PGINT_SQL_CHAR || oid == PGINT_SQL_VARCHAR)
        add_characters(style, random, t, type.precision);
    else
        generate_value(random, t);
}

static void spoil(uint64_t *random, draft *t, size_t start) {
    static const char near_misses[] =
        "__--++..,,::  \t\r00159/;@G`gxeETZ{}[]\"\x0E\x10\x19\x7F\xAE\xB0";
    const size_t at = start + below(random, t->len - start + 1);
    const char c =
        (char)(one_in(random, 8) ? (char)random_next(random) : PICK(random, near_misses));
    const size_t how = below(random, 8), place = how == 0 ? start : how == 1 ? t->len : at;
    if (how < 4 && t->len < t->room) {
        memmove(t->bytes + place + 1, t->bytes + place, t->len++ - place);
        t->bytes[place] = (char)(how < 2 && one_in(random, 2) ? ' ' : c);
    } else if (how < 6 && at < t->len) {
        t->bytes[at] = c;
    } else if (how == 6 && at < t->len) {
        memmove(t->bytes + at, t->bytes + at + 1, --t->len - at);
    } else {
        t->len = at;
    }
}

static void add_unusual(uint64_t *random, draft *t, uint64_t style, pgint_sql_type type) {
    const size_t start = t->len, how = below(random, 8);
    uint64_t other_style = random_next(random);
    if (how == 0) {
        add_byte(t, 'N');
        return;
    }
    if (how < 3)
        (is_datetime(type) ? add_odd_datetime : add_odd_number)(random, t);
    else
        add_usual(how < 5 ? &other_style : &style, random, t, type);
    for (bool again = how >= 5 || one_in(random, 3); again; again = one_in(random, 4))
        spoil(random, t, start);
}

static bool looks_typed(span value) {
    arena memory = {0};
    uint32_t orders;
    const bool is_typed =
        reference_infer(&memory, &value, 1, 0, &orders).oid != PGINT_SQL_TEXT || orders;
    arena_free(&memory);
    return is_typed;
}

void generate_typed_value(uint64_t *random, draft *t, const value_style *how) {
    const size_t start = t->len;
    if (one_in(random, how->rarity)) {
        add_unusual(random, t, how->style, how->type);
        return;
    }
    for (int tries = how->is_plain ? 12 : 1; tries; tries--) {
        uint64_t style = how->style;
        t->len = start;
        add_usual(&style, random, t, how->type);
        if (tries == 1 || how->type.oid == PGINT_SQL_BOOL ||
            looks_typed((span){t->bytes + start, t->len - start}))
            return;
    }
}

static pgint_sql_type add_type(uint64_t *random, draft *t) {
    static const size_t favoured[] = {0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 5, 6};
    static const int precisions[] = {0,  0,  0,  0,  0,  1,  3,  5,  8,  9,  10, 12,   15,
                                     15, 16, 17, 18, 19, 20, 30, 38, 38, 39, 50, 1000, 1001};
    static const int scales[] = {0, 0,  1,  2,  2,  2,  2,  3,  4,  4,   6,    7,
                                 8, 10, 15, 18, 19, 37, 45, -1, -3, -25, 1000, -1000};
    static const int dimensions[] = {0, 0, 0, 1, 3, 3, 8, 64, 500, -1, 16001};
    const size_t which =
        one_in(random, 2) ? below(random, COUNT_OF(named_types)) : PICK(random, favoured);
    pgint_sql_type type = {named_types[which].oid, one_in(random, 2) ? -1 : between(random, 0, 7),
                           0};
    if (type.oid == PGINT_SQL_NUMERIC)
        type = (pgint_sql_type){type.oid, PICK(random, precisions), PICK(random, scales)};
    if (type.oid == PGINT_SQL_CHAR || type.oid == PGINT_SQL_VARCHAR)
        type.precision = between(random, -1, 40);
    if (type.oid == PGINT_SQL_VECTOR)
        type.precision = PICK(random, dimensions);
    add_format(t, "%s %d %d %d", named_types[which].name, (int)type.precision, (int)type.scale,
               between(random, 0, 9999));
    return type;
}

void generate_typed(uint64_t *random, draft *t) {
    static const uint64_t rarities[] = {1, 3, 20, 300};
    value_style how = {.rarity = PICK(random, rarities), .style = random_next(random)};
    how.is_plain = how.rarity == 300 && one_in(random, 2);
    how.type = add_type(random, t);
    const size_t max_spaces = one_in(random, 5) ? below(random, 12) : 0;
    const bool has_plus = one_in(random, 12);
    for (size_t rows = below(random, one_in(random, 2) ? 20 : 200); rows; rows--) {
        add_byte(t, '\n');
        add_spaces(random, t, max_spaces);
        add_text(t, has_plus ? "+" : "");
        generate_typed_value(random, t, &how);
        add_spaces(random, t, max_spaces);
    }
}
