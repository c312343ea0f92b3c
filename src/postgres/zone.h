/* The session's settings that give an ISO time its meaning. DateStyle is not among them. */
#ifndef PGINT_POSTGRES_ZONE_H
#define PGINT_POSTGRES_ZONE_H

#include "postgres.h"

#include "pgtime.h"

typedef struct zone_period zone_period;

/* Starts as {.memory = ...}. */
typedef struct {
    MemoryContext memory;
    const pg_tz *zone;
    char *abbreviations;
    bool letters_are_iso; /* "T" is no zone and "Z" is UTC, as a server may have it otherwise. */
    zone_period *periods;
} time_settings;

/* Takes the session's settings, and returns whether they have changed. */
bool time_settings_update(time_settings *settings);

/*
 * Turns the local times among `times` into UTC, all in microseconds since 1970. Returns those that
 * it could, which leaves out a time that a change of the clocks skips or repeats.
 */
uint64 local_to_utc(time_settings *settings, int64 *times, uint64 rows);

#endif
