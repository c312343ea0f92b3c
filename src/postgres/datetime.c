/*
 * Dates and times. The library counts from 1970, and the server from 2000. round_times reimplements
 * AdjustTimestampForTypmod (timestamp.c).
 */
#include "column.h"

#include "catalog/pg_type_d.h"
#include "miscadmin.h"
#include "utils/date.h"

#include <pgint/typed.h>

enum { EPOCH_DAYS = POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE };

/* The rows that have two letters side by side. */
static row_set rows_with_words(const pgint_strings *texts) {
    const int32 *begin = texts->begin, *end = texts->end;
    row_set rows = 0;
    for (size_t row = 0; row < texts->count; row++)
        for (int32 at = begin[row] + 1; at < end[row]; at++)
            rows |= (row_set)(texts->data[at - 1] >= 'A' && texts->data[at] >= 'A') << row;
    return rows;
}

/* The rows that the server is sure to read as the library does. */
static row_set rows_to_trust(const block_column *column, const pgint_strings *texts) {
    return column->times->words_are_usual ? ~(row_set)0 : ~rows_with_words(texts);
}

/* Converts in the session's date order, and returns the rows that got a value. */
static row_set convert_as(const block_column *column, const pgint_strings *texts, uint32 oid,
                          int32 typmod, void *values, uint8 *status) {
    const int order = column->times->date_order;
    const pgint_date_style style = {.date_order = order == DATEORDER_DMY   ? PGINT_DMY
                                                  : order == DATEORDER_MDY ? PGINT_MDY
                                                                           : PGINT_YMD};
    const pgint_sql_type type = {oid, typmod == 0 ? PGINT_WHOLE_SECONDS : Max(typmod, 0), 0};
    block_bitmap valid = {0};
    pgint_column_convert(texts, &type, &style, values, valid.bytes, status);
    return rows_in(valid);
}

row_set convert_date(block_column *column, const pgint_strings *texts) {
    int32 *days = column->room;
    const row_set converted = convert_as(column, texts, DATEOID, -1, days, NULL);
    for (size_t row = 0, count = texts->count; row < count; row++)
        days[row] = days[row] == PG_INT32_MAX    ? DATEVAL_NOEND
                    : days[row] == -PG_INT32_MAX ? DATEVAL_NOBEGIN
                                                 : days[row] - EPOCH_DAYS;
    return converted & rows_to_trust(column, texts);
}

row_set convert_time(block_column *column, const pgint_strings *texts) {
    return convert_as(column, texts, TIMEOID, column->typmod, column->room, NULL) &
           rows_to_trust(column, texts);
}

static void count_from_2000(int64 *times, size_t count) {
    for (size_t row = 0; row < count; row++)
        times[row] = unlikely(times[row] == PG_INT64_MAX) ? DT_NOEND
                     : unlikely(times[row] == -PG_INT64_MAX)
                         ? DT_NOBEGIN
                         : times[row] - EPOCH_DAYS * USECS_PER_DAY;
}

row_set convert_timestamp(block_column *column, const pgint_strings *texts) {
    const row_set converted =
        convert_as(column, texts, TIMESTAMPOID, column->typmod, column->room, NULL);
    count_from_2000(column->room, texts->count);
    return converted & rows_to_trust(column, texts);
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

/*
 * Reads the `rows` that name no zone as timestamps, and moves them to UTC. Returns those that it
 * has stored. Times before about 4000 BC or after 22000 are left to the server: that keeps the
 * result well inside the type's range, and zone.c's arithmetic from overflowing.
 */
static row_set convert_local_times(block_column *column, const pgint_strings *texts, row_set rows) {
    const int64 year = 365 * USECS_PER_DAY;
    int64 *times = column->room, local[BLOCK_ROWS];
    rows &= convert_as(column, texts, TIMESTAMPOID, -1, local, NULL);
    FOR_EACH_ROW (row, rows) {
        times[row] = local[row];
        rows &= ~((row_set)(local[row] < -6000 * year || local[row] > 20000 * year) << row);
    }
    return local_to_utc(column->times, times, rows);
}

row_set convert_timestamptz(block_column *column, const pgint_strings *texts) {
    int64 *times = column->room;
    uint8 status[BLOCK_ROWS];
    const row_set zoned = convert_as(column, texts, TIMESTAMPTZOID, column->typmod, times, status);
    row_set local = 0;
    FOR_EACH_ROW (row, first_rows(texts->count) & ~zoned)
        local |= (row_set)(status[row] == PGINT_ERR_NO_UTC_OFFSET) << row;

    if (local)
        local = convert_local_times(column, texts, local);
    count_from_2000(times, texts->count);
    round_times(times, local, column->typmod);
    return (zoned | local) & rows_to_trust(column, texts);
}
