/* Each expected value here comes from counting, or from the C library. */
#include <stdio.h>
#include <stdlib.h>

#include "base/integer.h"
#include "check/check.h"
#include "support/sql_types.h"
#include "sweeps.h"

enum { ROWS = 1000, LONGEST = 40, MILLION = 1000000 };

/* Rows queued to be converted as one column. The type must have 32 or 64 bits. */
static struct {
    pgint_sql_type type;
    size_t count;
    uint64_t total;
    char text[ROWS * LONGEST];
    int32_t offsets[ROWS + 1];
    int64_t values[ROWS];
    uint8_t status[ROWS];
} waiting;

static void check_waiting_rows(void) {
    const int32_t *offsets = waiting.offsets;
    const pgint_strings in = {waiting.count, waiting.text, sizeof waiting.text,
                              offsets,       offsets + 1,  .wide = 0};
    static union {
        int64_t i64[ROWS];
        int32_t i32[ROWS];
    } values;
    uint8_t status[ROWS];
    FOR_EACH_KERNEL (kernel) {
        convert_as(waiting.type, &in, &values, NULL, NULL, status);
        for (size_t i = 0; i < waiting.count; i++) {
            checking.input =
                (span){waiting.text + offsets[i], (size_t)(offsets[i + 1] - offsets[i])};
            CHECK_EQUAL(status[i], waiting.status[i]);
            CHECK_EQUAL(value_bits(waiting.type) == 32 ? values.i32[i] : values.i64[i],
                        waiting.values[i]);

            const span text = checking.input;
            any_integer one;
            CHECK_EQUAL(parse_one_as(waiting.type, text.bytes, text.len, &one, NULL), status[i]);
            CHECK_EQUAL(value_bits(waiting.type) == 32 ? one.i32 : one.i64, waiting.values[i]);
        }
    }
    waiting.total += waiting.count;
    waiting.count = 0;
}

static void switch_type(uint32_t oid, int precision) {
    if (waiting.count)
        check_waiting_rows();
    waiting.type = (pgint_sql_type){oid, precision, 0};
}

static char *next_text(void) {
    return waiting.text + waiting.offsets[waiting.count];
}

/* Queues the `len` bytes just written at next_text() as a row, with its expected result. */
static void expect(int len, pgint_status status, int64_t value) {
    const size_t row = waiting.count++;
    waiting.offsets[row + 1] = waiting.offsets[row] + len;
    waiting.status[row] = (uint8_t)status;
    waiting.values[row] = status == PGINT_OK ? value : 0;
    if (waiting.count == ROWS)
        check_waiting_rows();
}

#define EXPECT(status, value, ...) \
    expect(snprintf(next_text(), LONGEST, __VA_ARGS__), status, value)

static void sweep_days(void) {
    static const int lengths[] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0};
    switch_type(PGINT_SQL_DATE, 0);
    int64_t days = -719162;
    for (int year = 0; year <= 9999; year++)
        for (int month = 0; month <= 13; month++)
            for (int day = 0; day <= 32; day++) {
                const bool is_leap = year % 400 == 0 || (year % 4 == 0 && year % 100 != 0);
                const bool exists = year && day && day <= lengths[month] + (month == 2 && is_leap);
                EXPECT(exists ? PGINT_OK : PGINT_ERR_DATETIME_RANGE, days, "%04d-%02d-%02d", year,
                       month, day);
                days += exists;
            }
}

static void sweep_clocks_and_zones(void) {
    switch_type(PGINT_SQL_TIME, -1);
    for (int digits = 0; digits < MILLION; digits++) {
        const int hour = digits / 10000, minute = digits / 100 % 100, second = digits % 100;
        const int64_t seconds = (hour * 60 + minute) * 60 + second;
        EXPECT(minute < 60 && second <= 60 && seconds <= 86400 ? PGINT_OK
                                                               : PGINT_ERR_DATETIME_RANGE,
               seconds * MILLION, "%02d:%02d:%02d", hour, minute, second);
    }
    switch_type(PGINT_SQL_TIMESTAMPTZ, -1);
    for (int digits = -9999; digits <= 9999; digits++) {
        const int hour = abs(digits) / 100, minute = abs(digits) % 100;
        const int64_t west = (int64_t)(digits / 100 * 60 + digits % 100) * -60 * MILLION;
        for (int has_colon = 0; has_colon < 2; has_colon++)
            EXPECT(hour <= 15 && minute < 60 ? PGINT_OK : PGINT_ERR_ZONE_RANGE, west,
                   "1970-01-01 00:00:00%c%02d%s%02d", digits < 0 ? '-' : '+', hour,
                   has_colon ? ":" : "", minute);
    }
}

/* Ties round away from 2000-01-01, so in 1970 they round down. */
static void sweep_fractions(void) {
    for (int precision = 0, unit = MILLION; precision <= 6; precision++, unit /= 10) {
        switch_type(PGINT_SQL_TIMESTAMP, precision);
        for (int fraction = 0; fraction < MILLION; fraction++) {
            const int below = fraction - fraction % unit;
            EXPECT(PGINT_OK, 2 * (fraction - below) > unit ? below + unit : below,
                   "1970-01-01 00:00:00.%06d", fraction);
        }
    }
}

uint64_t sweep_calendar(void) {
    checking.activity = "calendar";
    sweep_days();
    sweep_clocks_and_zones();
    sweep_fractions();
    check_waiting_rows();
    return waiting.total;
}

uint64_t sweep_floats(void) {
    checking.activity = "floats";
    uint64_t random = 1;
    for (int is_single = 0; is_single < 2; is_single++) {
        switch_type(is_single ? PGINT_SQL_FLOAT4 : PGINT_SQL_FLOAT8, 0);
        const int most = is_single ? 36 : 306;
        for (int power = -most; power <= most; power++)
            for (int i = 0; i < MILLION / most / 2; i++) {
                char digits[24], *s = next_text();
                (void)snprintf(digits, sizeof digits, "%020llu",
                               (unsigned long long)random_next(&random));
                const int len =
                    snprintf(s, LONGEST, "%d.%se%d", 1 + i % 9, digits + 20 - i / 9 % 21, power);
                const union {
                    float value;
                    int32_t bits;
                } single = {is_single ? strtof(s, NULL) : 0};
                const union {
                    double value;
                    int64_t bits;
                } real = {is_single ? 0 : strtod(s, NULL)};
                expect(len, PGINT_OK, is_single ? single.bits : real.bits);
            }
    }
    check_waiting_rows();
    return waiting.total;
}
