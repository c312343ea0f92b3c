#include "verdict.h"

#include "../../general/calendar.h"

static void add_digits(text *out, char before, uint32_t value, size_t count) {
    text_add(out, &before, before != '\0');
    char *to = text_reserve(out, count);
    for (size_t i = count; i--; value /= 10)
        to[i] = (char)('0' + value % 10);
    out->len += count;
}

/* Returns whether it is BC. The year is guessed from the mean length of one, and then corrected. */
static bool add_day(text *out, int64_t days) {
    int32_t year = (int32_t)(1971 + days * 400 / 146097);
    while (days_of(year, 1, 1) > days)
        year--;
    uint32_t month = (uint32_t)(days - days_of(year, 1, 1)) / 31 + 1;
    month += month < 12 && days_of(year, month + 1, 1) <= days;
    if (year >= 1 && year <= 9999)
        add_digits(out, '\0', (uint32_t)year, 4);
    else
        text_format(out, "%04d", year < 1 ? 1 - year : year);
    add_digits(out, '-', month, 2);
    add_digits(out, '-', (uint32_t)(days - days_of(year, month, 1)) + 1, 2);
    return year < 1;
}

void add_iso_date(text *out, int32_t days) {
    if (add_day(out, days))
        text_put(out, " BC");
}

void add_iso_timestamp(text *out, int64_t microseconds, bool is_utc) {
    const int64_t day = (int64_t)DAY_SECONDS * SECOND, time = (microseconds % day + day) % day;
    const bool is_bc = add_day(out, (microseconds - time) / day);
    const uint32_t seconds = (uint32_t)(time / SECOND);
    add_digits(out, ' ', seconds / 3600, 2);
    add_digits(out, ':', seconds / 60 % 60, 2);
    add_digits(out, ':', seconds % 60, 2);
    if (time % SECOND) {
        add_digits(out, '.', (uint32_t)(time % SECOND), 6);
        while (ends_with(text_span(out), '0'))
            out->len--;
    }
    text_put(out, is_utc ? "+00" : "");
    text_put(out, is_bc ? " BC" : "");
}
