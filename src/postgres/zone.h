/* The session settings that affect how a date or a time is read. */
#ifndef PGINT_POSTGRES_ZONE_H
#define PGINT_POSTGRES_ZONE_H

#include "postgres.h"

#include "pgtime.h"

typedef struct zone_period zone_period;

/* Initialise as {.memory = ...}. */
typedef struct {
    MemoryContext memory;
    const pg_tz *zone;
    char *abbreviations;
    int date_order; /* The server's DateOrder. */
    /* A time zone abbreviation overrides a word's other meanings, as SAT does in 'Australia'. */
    bool letters_are_iso; /* None redefines T or Z. */
    bool words_are_usual; /* None redefines a month, a weekday, AM, BC, UTC or the like. */
    zone_period *periods;
} time_settings;

/* Reloads the session's settings, and returns whether they have changed. */
bool time_settings_update(time_settings *settings);

/*
 * Converts the given rows of `times` from local time to UTC, both in microseconds since 1970.
 * Returns the rows converted. A time that a clock change skips or repeats is not converted.
 */
uint64 local_to_utc(time_settings *settings, int64 *times, uint64 rows);

#endif
