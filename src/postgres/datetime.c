/*
 * Dates and times. The library counts from 1970, and the server from 2000. round_times reimplements
 * AdjustTimestampForTypmod (timestamp.c).
 */
#include "column.h"

#include "datatype/timestamp.h"

#include <pgint/typed.h>

enum { EPOCH_DAYS = POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE };

static void count_from_2000(int64 *times, size_t count) {
    for (size_t row = 0; row < count; row++)
        times[row] -= EPOCH_DAYS * USECS_PER_DAY;
}

row_set convert_date(block_column *column, const pgint_strings *texts) {
    int32 *days = column->room;
    block_bitmap valid = {0};
    pgint_column_date(texts, days, valid.bytes, NULL);
    for (size_t row = 0, count = texts->count; row < count; row++)
        days[row] -= EPOCH_DAYS;
    return rows_in(valid);
}

row_set convert_time(block_column *column, const pgint_strings *texts) {
    block_bitmap valid = {0};
    pgint_column_time(texts, column->typmod, column->room, valid.bytes, NULL);
    return rows_in(valid);
}

row_set convert_timestamp(block_column *column, const pgint_strings *texts) {
    block_bitmap valid = {0};
    pgint_column_timestamp(texts, column->typmod, column->room, valid.bytes, NULL);
    count_from_2000(column->room, texts->count);
    return rows_in(valid);
}

/* Rounds to `digits` decimal places of a second, with halves away from zero. */
static void round_times(int64 *times, row_set rows, int32 digits) {
    static const int32 units[MAX_TIMESTAMP_PRECISION] = {1000000, 100000, 10000, 1000, 100, 10};
    if (digits < 0 || digits >= MAX_TIMESTAMP_PRECISION)
        return;
    const int32 unit = units[digits];
    FOR_EACH_ROW (row, rows)
        times[row] = (times[row] + (times[row] < 0 ? -unit : unit) / 2) / unit * unit;
}

row_set convert_timestamptz(block_column *column, const pgint_strings *texts) {
    int64 *times = column->room;
    block_bitmap valid = {0};
    uint8 status[BLOCK_ROWS];
    row_set local = 0;
    if (pgint_column_timestamptz(texts, column->typmod, times, valid.bytes, status) > 0)
        for (size_t row = 0; row < texts->count; row++)
            local |= (row_set)(status[row] == PGINT_LOCAL_TIME) << row;

    if (local)
        local = local_to_utc(column->times, times, local);
    count_from_2000(times, texts->count);
    round_times(times, local, column->typmod);
    return rows_in(valid) | local;
}
