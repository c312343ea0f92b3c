/* Reimplements DetermineTimeZoneOffsetInternal (datetime.c), with a cache of 25-day periods. */
#include "zone.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "utils/datetime.h"
#include "utils/guc_tables.h"

/* A period is 2^41 microseconds of local time, or 25 days. The cache covers 35 years. */
enum { PERIOD_BITS = 41, PERIODS = 512 };

/*
 * The UTC offsets around a period's first clock change, in microseconds. `before` applies to local
 * times below `until`, and `after` to those between after_from and after_until. A time equal to
 * after_from is declined: it may be 02:59:59.9999999 rounded up, and the server picks the offset
 * before it rounds.
 */
struct zone_period {
    int64 number;
    int64 before, until;
    int64 after, after_from, after_until;
};

/* ---- Settings ---- */

/* This may run for every row, so look the setting up by name only once. */
static const char *current_abbreviations(void) {
    static char **variable;
    if (!variable)
        variable =
            ((struct config_string *)find_option("timezone_abbreviations", false, false, ERROR))
                ->variable;
    return *variable ? *variable : "";
}

/* UNKNOWN_FIELD means that the word is no time zone, and TZ that it is one with no offset. */
static bool decodes_as(const char *word, int expected_kind) {
    int kind, offset;
    pg_tz *zone;
    DateTimeErrorExtra extra;
    return DecodeTimezoneAbbrev(0, word, &kind, &offset, &zone, &extra) == 0 &&
           kind == expected_kind && offset == 0;
}

static bool words_are_usual(void) {
    static const char *const words[] = {
        "jan",  "january",   "feb",      "february",  "mar",      "march",    "apr",    "april",
        "may",  "jun",       "june",     "jul",       "july",     "aug",      "august", "sep",
        "sept", "september", "oct",      "october",   "nov",      "november", "dec",    "december",
        "sun",  "sunday",    "mon",      "monday",    "tue",      "tuesday",  "wed",    "wednesday",
        "thu",  "thursday",  "fri",      "friday",    "sat",      "saturday", "am",     "pm",
        "ad",   "bc",        "infinity", "+infinity", "-infinity"};
    for (size_t i = 0; i < lengthof(words); i++)
        if (!decodes_as(words[i], UNKNOWN_FIELD))
            return false;
    return decodes_as("utc", TZ) && decodes_as("gmt", TZ);
}

bool time_settings_update(time_settings *settings) {
    const char *abbreviations = current_abbreviations();
    if (settings->zone == session_timezone && settings->date_order == DateOrder &&
        strcmp(settings->abbreviations, abbreviations) == 0)
        return false;
    if (settings->abbreviations)
        pfree(settings->abbreviations);
    if (settings->periods)
        pfree(settings->periods);
    *settings = (time_settings){
        .memory = settings->memory,
        .zone = session_timezone,
        .abbreviations = MemoryContextStrdup(settings->memory, abbreviations),
        .letters_are_iso = decodes_as("t", UNKNOWN_FIELD) && decodes_as("z", TZ),
        .words_are_usual = words_are_usual(),
        .date_order = DateOrder,
    };
    return true;
}

/* ---- Offsets ---- */

/* The time of a clock change, and the UTC offsets before and after it, all in seconds. */
typedef struct {
    int64 at;
    long before, after;
} clock_change;

static const int64 NEVER = INT64CONST(1) << 40; /* Long after the year 9999. */

/* Finds the first clock change after `moment`. False if the server cannot tell. */
static bool find_change(const pg_tz *zone, pg_time_t moment, clock_change *change) {
    int before_is_dst, after_is_dst;
    pg_time_t at;
    const int found = pg_next_dst_boundary(&moment, &change->before, &before_is_dst, &at,
                                           &change->after, &after_is_dst, zone);
    change->at = found > 0 ? at : NEVER;
    if (found == 0)
        change->after = change->before;
    return found >= 0;
}

/*
 * To convert a local time, the server finds the first clock change after that time less one day. It
 * uses the old offset if the time is before the change under both offsets, and the new one if it is
 * after under both. For example, if clocks go from +01 to +02 at 01:00 UTC, the old offset holds
 * until 02:00 local time, and the new one from 03:00.
 */
static int64 old_offset_holds_until(clock_change change) {
    return change.at + Min(Min(change.before, change.after), SECS_PER_DAY);
}

/*
 * Finds the first change after `from`. Returns false unless the server reports that same change for
 * every moment from then until the change, or until `to` if that is sooner.
 *
 * pg_next_dst_boundary is inconsistent at a zone's last listed change: asked at that very second it
 * says that none follows, and a second later it extends the list by the zone's rule. A later moment
 * never gets an earlier change, so checking both ends of the range is enough.
 */
static bool find_sure_change(const pg_tz *zone, pg_time_t from, pg_time_t to,
                             clock_change *change) {
    clock_change last;
    return find_change(zone, from, change) && find_change(zone, Min(change->at - 1, to), &last) &&
           last.at == change->at && last.before == change->before && last.after == change->after;
}

/* In seconds, rounded toward zero. */
static int64 start_of_period(int64 number) {
    return number * (INT64CONST(1) << PERIOD_BITS) / USECS_PER_SEC;
}

static zone_period compute_period(const pg_tz *zone, int64 number) {
    /*
     * The range of moments that the server would look up for this period, plus a second each way.
     */
    const pg_time_t from = start_of_period(number) - SECS_PER_DAY - 1;
    const pg_time_t to = start_of_period(number + 1) - SECS_PER_DAY + 1;
    clock_change first, second;
    if (!find_sure_change(zone, from, to, &first))
        return (zone_period){.number = number, .until = PG_INT64_MIN};
    int64 after_until = first.at + SECS_PER_DAY;
    if (first.at <= to && find_sure_change(zone, first.at, to, &second) &&
        second.before == first.after)
        after_until = Max(after_until, old_offset_holds_until(second));
    return (zone_period){
        .number = number,
        .before = first.before * USECS_PER_SEC,
        .until = old_offset_holds_until(first) * USECS_PER_SEC,
        .after = first.after * USECS_PER_SEC,
        .after_from = (first.at + Max(first.before, first.after)) * USECS_PER_SEC,
        .after_until = after_until * USECS_PER_SEC,
    };
}

uint64 local_to_utc(time_settings *settings, int64 *times, uint64 rows) {
    if (!settings->periods) {
        settings->periods = MemoryContextAlloc(settings->memory, PERIODS * sizeof(zone_period));
        for (int i = 0; i < PERIODS; i++)
            settings->periods[i].number = PG_INT64_MIN;
    }
    for (uint64 left = rows; left; left &= left - 1) {
        int64 *time = &times[pg_rightmost_one_pos64(left)];
        const int64 number = *time >> PERIOD_BITS;
        zone_period *period = &settings->periods[number & (PERIODS - 1)];
        if (unlikely(period->number != number))
            *period = compute_period(settings->zone, number);
        if (*time < period->until)
            *time -= period->before;
        else if (*time > period->after_from && *time < period->after_until)
            *time -= period->after;
        else
            rows &= ~(left & -left);
    }
    return rows;
}
