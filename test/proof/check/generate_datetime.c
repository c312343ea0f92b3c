/* Generates dates, times and timestamps, in ISO's layout and in the everyday ones. */
#include "generate_typed.h"

/* A date or time field: mostly in range, and sometimes at a limit or just beyond it. */
static int draw_field(uint64_t *random, int least, int most) {
    const int edges[] = {
        least, least, most, most, most, most + 1, most + 2, 0, between(random, 0, 99)};
    return one_in(random, 12) ? PICK(random, edges) : between(random, least, most);
}

/* Returns word `number` (from 1) of `names`, whole or abbreviated, in a buffer that is reused. */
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

void add_time(uint64_t *style, uint64_t *random, draft *t) {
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

void add_date_or_timestamp(uint64_t *style, uint64_t *random, draft *t, bool is_date) {
    const bool has_eras = one_in(style, 8);
    /* Now and then a date has a time, or a timestamp lacks one. */
    const bool lacks_time = one_in(style, 8) ? !is_date : is_date;
    (lacks_time ? add_date : add_timestamp)(style, random, t);
    if (has_eras && one_in(random, 2))
        add_text(t, one_in(random, 4) ? " AD" : " BC");
}

void add_odd_datetime(uint64_t *random, draft *t) {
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
