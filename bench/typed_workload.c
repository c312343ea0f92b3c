/* Each value is drawn first and then printed, so no expected result comes from a tested parser. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/random.h"
#include "typed_set.h"

#define APPEND(out, ...)                                                                       \
    (void)snprintf((out)->text + strlen((out)->text), sizeof(out)->text - strlen((out)->text), \
                   __VA_ARGS__)

/*
 * Drops a fraction's trailing zeros, and then a trailing point, as PostgreSQL does when it prints
 * times. The text must have a point. Returns how many zeros were dropped.
 */
static int trim_zeros(typed_field *out) {
    char *end = out->text + strlen(out->text);
    int trimmed = 0;
    for (; end[-1] == '0'; trimmed++)
        *--end = '\0';
    if (end[-1] == '.')
        end[-1] = '\0';
    return trimmed;
}

/* ---- Decimals ---- */

static void price(uint64_t *random, typed_field *out) {
    const unsigned cents = (unsigned)random_below(random, 10000000);
    APPEND(out, "%u.%02u", cents / 100, cents % 100);
    out->value.decimal.low = cents;
}

static void trimmed_price(uint64_t *random, typed_field *out) {
    price(random, out);
    trim_zeros(out);
}

static void price_as_written(uint64_t *random, typed_field *out) {
    price(random, out);
    for (int zeros = trim_zeros(out); zeros--;)
        out->value.decimal.low /= 10;
}

static void price_in_wider_scale(uint64_t *random, typed_field *out) {
    price(random, out);
    out->value.decimal.low *= 100;
}

static void price_to_round(uint64_t *random, typed_field *out) {
    const unsigned more = (unsigned)random_below(random, 100);
    price(random, out);
    APPEND(out, "%02u", more);
    out->value.decimal.low += more >= 50;
}

static void padded_price(uint64_t *random, typed_field *out) {
    APPEND(out, " ");
    price(random, out);
    APPEND(out, " ");
}

/* Up to 9 digits before the point and 18 after it, as in cryptocurrency amounts. */
static void long_decimal(uint64_t *random, typed_field *out) {
    const uint64_t unit = UINT64_C(1000000000000000000), whole = random_below(random, 1000000000);
    const unsigned long long fraction = random_below(random, unit);
    APPEND(out, "%u.%018llu", (unsigned)whole, fraction);
    const uint64_t low = whole * (uint32_t)unit + fraction;
    out->value.decimal.low = whole * unit + fraction;
    out->value.decimal.high = (int64_t)((whole * (unit >> 32) + (low >> 32)) >> 32);
}

/* ---- Floats ---- */

static double fraction_of_one(uint64_t *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* Printed with the fewest digits that round-trip, as PostgreSQL and Python do. */
static void single(uint64_t *random, typed_field *out) {
    out->value.f32 = (float)(fraction_of_one(random) * 200 - 100);
    for (int digits = 6; strtof(out->text, NULL) != out->value.f32 || digits == 6; digits++)
        (void)snprintf(out->text, sizeof out->text, "%.*g", digits, (double)out->value.f32);
}

static void shortest_double(double value, typed_field *out) {
    out->value.f64 = value;
    for (int digits = 15; strtod(out->text, NULL) != value || digits == 15; digits++)
        (void)snprintf(out->text, sizeof out->text, "%.*g", digits, value);
}

static void reading(uint64_t *random, typed_field *out) {
    shortest_double(((double)random_below(random, 12000) - 2000) / 100, out);
}

/* Every row has the same shape, so that a loop over its bytes is never mispredicted. */
static void fixed_reading(uint64_t *random, typed_field *out) {
    out->value.f64 = (double)(1000 + random_below(random, 9000)) / 100;
    APPEND(out, "%.2f", out->value.f64);
}

static void longitude(uint64_t *random, typed_field *out) {
    out->value.f64 = -(double)(100000000 + random_below(random, 80000000)) / 1000000;
    APPEND(out, "%.6f", out->value.f64);
}

static void padded_reading(uint64_t *random, typed_field *out) {
    out->value.f64 = ((double)random_below(random, 12000) - 2000) / 100;
    (void)snprintf(out->text, sizeof out->text, "%7.2f ", out->value.f64);
}

static void full_double(uint64_t *random, typed_field *out) {
    shortest_double(fraction_of_one(random) * 1000, out);
}

static void scientific(uint64_t *random, typed_field *out) {
    const uint64_t exponent = 1023 - 100 + random_below(random, 200);
    const uint64_t bits = (random_next(random) & ~(UINT64_C(0x7FF) << 52)) | exponent << 52;
    memcpy(&out->value.f64, &bits, sizeof bits);
    APPEND(out, "%.16e", out->value.f64);
}

/* ---- Dates and times ---- */

enum { DAY = 86400, MILLION = 1000000 };

/* A random second from 1990 to 2030, printed as local time `east` seconds east of UTC. */
static void moment(uint64_t *random, const char *format, int east, typed_field *out) {
    const time_t utc = (time_t)(631152000 + random_below(random, 40 * 365 * DAY)),
                 wall = utc + east;
    (void)strftime(out->text, sizeof out->text, format, gmtime(&wall));
    out->value.microseconds = (int64_t)utc * MILLION;
}

static void day(uint64_t *random, typed_field *out) {
    moment(random, "%Y-%m-%d", 0, out);
    out->value.days = (int32_t)(out->value.microseconds / MILLION / DAY);
}

static void time_of_day(uint64_t *random, typed_field *out) {
    moment(random, "%H:%M:%S", 0, out);
    out->value.microseconds %= (int64_t)DAY * MILLION;
}

static void stamp(uint64_t *random, typed_field *out) {
    moment(random, "%Y-%m-%d %H:%M:%S", 0, out);
}

static void precise_stamp(uint64_t *random, typed_field *out) {
    const unsigned microseconds = (unsigned)random_below(random, MILLION);
    stamp(random, out);
    APPEND(out, ".%06u", microseconds);
    trim_zeros(out);
    out->value.microseconds += microseconds;
}

static void dumped_stamp(uint64_t *random, typed_field *out) {
    precise_stamp(random, out);
    APPEND(out, "+00");
}

static void json_stamp(uint64_t *random, typed_field *out) {
    const int64_t milliseconds = (int64_t)random_below(random, 1000);
    moment(random, "%Y-%m-%dT%H:%M:%S", 0, out);
    APPEND(out, ".%03dZ", (int)milliseconds);
    out->value.microseconds += milliseconds * 1000;
}

static void offset_stamp(uint64_t *random, typed_field *out) {
    const int hours = (int)random_below(random, 24) - 11;
    moment(random, "%Y-%m-%dT%H:%M:%S", hours * 3600, out);
    APPEND(out, "%+03d:00", hours);
}

/* ---- Booleans and UUIDs ---- */

static void letter(uint64_t *random, typed_field *out) {
    out->value.boolean = random_below(random, 2);
    APPEND(out, "%s", out->value.boolean ? "t" : "f");
}

static void word(uint64_t *random, typed_field *out) {
    out->value.boolean = random_below(random, 2);
    APPEND(out, "%s", out->value.boolean ? "true" : "false");
}

static void uuid(uint64_t *random, typed_field *out) {
    for (size_t i = 0; i < sizeof out->value.uuid; i++) {
        out->value.uuid[i] = (uint8_t)random_next(random);
        APPEND(out, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", out->value.uuid[i]);
    }
}

static const typed_workload workloads[] = {
    {"numeric", price, {PGINT_SQL_NUMERIC, 15, 2}, false},
    {"numeric_trimmed", trimmed_price, {PGINT_SQL_NUMERIC, 15, 2}, false},
    {"numeric_widened", price_in_wider_scale, {PGINT_SQL_NUMERIC, 15, 4}, false},
    {"numeric_rounded", price_to_round, {PGINT_SQL_NUMERIC, 15, 2}, false},
    {"numeric_plain", price_as_written, {PGINT_SQL_NUMERIC, 0, 0}, false},
    {"numeric_long", long_decimal, {PGINT_SQL_NUMERIC, 38, 18}, false},
    {"numeric_padded", padded_price, {PGINT_SQL_NUMERIC, 15, 2}, false},
    {"float4", single, {PGINT_SQL_FLOAT4, 0, 0}, false},
    {"float8_short", reading, {PGINT_SQL_FLOAT8, 0, 0}, false},
    {"float8_fixed", fixed_reading, {PGINT_SQL_FLOAT8, 0, 0}, false},
    {"float8_longitude", longitude, {PGINT_SQL_FLOAT8, 0, 0}, false},
    {"float8_padded", padded_reading, {PGINT_SQL_FLOAT8, 0, 0}, false},
    {"float8", full_double, {PGINT_SQL_FLOAT8, 0, 0}, false},
    {"float8_exponent", scientific, {PGINT_SQL_FLOAT8, 0, 0}, false},
    {"date", day, {PGINT_SQL_DATE, 0, 0}, false},
    {"time", time_of_day, {PGINT_SQL_TIME, -1, 0}, false},
    {"timestamp", precise_stamp, {PGINT_SQL_TIMESTAMP, -1, 0}, false},
    {"timestamptz", dumped_stamp, {PGINT_SQL_TIMESTAMPTZ, -1, 0}, false},
    {"timestamptz_json", json_stamp, {PGINT_SQL_TIMESTAMPTZ, -1, 0}, false},
    {"timestamptz_offsets", offset_stamp, {PGINT_SQL_TIMESTAMPTZ, -1, 0}, false},
    {"timestamptz_local", stamp, {PGINT_SQL_TIMESTAMPTZ, -1, 0}, true},
    {"bool", letter, {PGINT_SQL_BOOL, 0, 0}, false},
    {"bool_words", word, {PGINT_SQL_BOOL, 0, 0}, false},
    {"uuid", uuid, {PGINT_SQL_UUID, 0, 0}, false},
};

const typed_workload *typed_workload_at(size_t index) {
    return index < sizeof workloads / sizeof *workloads ? &workloads[index] : NULL;
}
