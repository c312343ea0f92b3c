/* The fields of a date or time as written. datetime_shapes.c lists the accepted forms. */
#ifndef REFERENCE_DATETIME_H
#define REFERENCE_DATETIME_H

#include "typed.h"

#define MILLION   INT64_C(1000000)
#define WHOLE_DAY (86400 * MILLION)

typedef struct {
    /*
     * Each field's value and digit count, indexed by a letter: Y M D, h m s, u for microseconds, Z
     * z x for the zone's hours, minutes and seconds, and + for its sign.
     */
    int64_t of['z' + 1];
    size_t digits['z' + 1];
    char mark;        /* Between the parts of the date. */
    char meridiem;    /* 'a', 'p' or 0. */
    char before_time; /* 'T', ' ' for a gap, or 0. */
    bool has_zone, is_bc, is_packed_time, has_month_name, loses_fraction;
    bool needs_order, needs_style;
} datetime_fields;

/* An order of 0 means DMY. needs_order may be set even if the call fails. */
bool read_datetime_fields(const char *text, bool is_time, uint32_t order, datetime_fields *f);

pgint_status first_datetime_fault(const datetime_fields *f, bool is_time);
uint32_t orders_that_fit(const char *text);

static inline int64_t time_of_day(const datetime_fields *f) {
    return (f->of['h'] * 3600 + f->of['m'] * 60 + f->of['s']) * MILLION + f->of['u'];
}

static inline bool has_bad_field(const datetime_fields *f) {
    return f->of['m'] > 59 || f->of['s'] > 60;
}

#endif
