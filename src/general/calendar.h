/* The Gregorian calendar and the clock. Years are astronomical: the year 0 is 1 BC. */
#ifndef PGINT_GENERAL_CALENDAR_H
#define PGINT_GENERAL_CALENDAR_H

#include "../base/bits.h"

enum { SECOND = 1000000, DAY_SECONDS = 24 * 60 * 60, MAX_ZONE_HOURS = 15 };

enum { DAYS_BEFORE_1970 = 719468 }; /* From the first of March in the year 0. */

/* PostgreSQL's epoch, 2000-01-01 00:00, in microseconds since 1970. */
#define SERVER_EPOCH (INT64_C(10957) * DAY_SECONDS * SECOND)

ALWAYS_INLINE bool is_date(int32_t year, uint32_t month, uint32_t day) {
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    const uint32_t days = month == 2 ? 28U + leap : 30 + ((month ^ month >> 3) & 1);
    return month - 1 < 12 && day - 1 < days;
}

/*
 * Days since 1970-01-01, for years of up to seven digits. Years are taken to start in March, which
 * puts each leap day last. The calendar repeats every 400 years, so adding such cycles avoids
 * negatives.
 */
ALWAYS_INLINE int64_t days_of(int32_t year, uint32_t month, uint32_t day) {
    const int64_t cycles = 25000, days_in_cycle = 146097;
    const uint32_t years = (uint32_t)(year + 400 * cycles) - (month < 3), months = (month + 9) % 12;
    const uint32_t leap_days = years / 4 - years / 100 + years / 400;
    return INT64_C(365) * years + leap_days + (153 * months + 2) / 5 + day - 1 - DAYS_BEFORE_1970 -
           cycles * days_in_cycle;
}

/* The resolution, in microseconds, of a time with `precision` fractional digits. */
ALWAYS_INLINE uint32_t time_unit(int precision) {
    static const uint32_t units[] = {1000000, 100000, 10000, 1000, 100, 10, 1};
    return units[precision];
}

/* Rounds to `precision` fractional digits, with ties away from `origin`, a whole second. */
ALWAYS_INLINE int64_t round_time(int64_t time, int64_t origin, int precision) {
    const uint64_t unit = time_unit(precision);
    uint64_t distance = (uint64_t)(time < origin ? origin - time : time - origin) + unit / 2;
    distance -= distance % unit;
    return time < origin ? origin - (int64_t)distance : origin + (int64_t)distance;
}

#endif
