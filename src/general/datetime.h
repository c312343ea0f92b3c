/*
 * The parsed fields of a date or time. datetime_syntax.c fills them, and datetime.c checks and
 * converts them.
 */
#ifndef PGINT_GENERAL_DATETIME_H
#define PGINT_GENERAL_DATETIME_H

#include "calendar.h"
#include "lexer.h"
#include "typed.h"

typedef struct {
    uint32_t hour, minute, second;
} clock_time;

typedef enum { NO_MERIDIEM, AM, PM } meridiem;

/* No field has been checked for its range. */
typedef struct {
    uint32_t year, month, day;
    size_t year_digits;
    bool is_bc;
    clock_time time;
    uint32_t microseconds; /* Rounded, so it can be 1000000. */
    meridiem half_of_day;
    bool has_time, has_zone, is_west;
    clock_time zone;

    bool needs_order;   /* The date's meaning depends on the date order. */
    bool is_beyond_iso; /* Its meaning may depend on a server's settings. */
    /* Inference must not trust it: it may be something else (the version 1.2.10, the ratio 3:16,
     * the period 09:00-12:00), or its fraction has been rounded. */
    bool is_doubtful;
} datetime;

ALWAYS_INLINE uint32_t seconds_of(clock_time t) {
    return (t.hour * 60 + t.minute) * 60 + t.second;
}

ALWAYS_INLINE int64_t time_of_day(const datetime *d) {
    return (int64_t)seconds_of(d->time) * SECOND + d->microseconds;
}

ALWAYS_INLINE bool is_time_of_day(const datetime *d) {
    return d->time.minute < 60 && d->time.second <= 60 &&
           time_of_day(d) <= (int64_t)DAY_SECONDS * SECOND;
}

ALWAYS_INLINE bool is_zone(clock_time zone) {
    return zone.hour <= MAX_ZONE_HOURS && zone.minute < 60 && zone.second < 60;
}

ALWAYS_INLINE int32_t seconds_east(const datetime *d) {
    return (int32_t)seconds_of(d->zone) * (d->is_west ? -1 : 1);
}

/*
 * Parses the whole text into *d, and returns false if pgint does not know its format. If `order` is
 * 0, the day is taken to be first.
 */
bool pgint_read_datetime(lexer text, target_kind kind, unsigned order, datetime *d);

/* The OR of the date orders in which the text is a valid date, with or without a time. */
unsigned pgint_fitting_orders(lexer text);

/* PGINT_OK if every field is in range, and otherwise the server's error. */
verdict pgint_judge_datetime(const datetime *d, target_kind kind);

#endif
