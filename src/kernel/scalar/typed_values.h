/*
 * Parses one date, time or UUID by running the block loops' code on a single row without margins.
 * The fields are at fixed places, so a vector would gain little, and every kernel uses these.
 */
#ifndef PGINT_KERNEL_SCALAR_TYPED_VALUES_H
#define PGINT_KERNEL_SCALAR_TYPED_VALUES_H

#include "../generic/typed/datetimes.h"
#include "../generic/typed/numeral_slots.h"
#include "../generic/typed/uuids.h"

/* s[0..len) as a text_rows of one row. len must be at least 8. */
#define ROW_ALONE(s, len) \
    ((text_rows){.base = (s), .length = &(uint32_t){(uint32_t)(len)}, .readable = (len)})

ALWAYS_INLINE pgint_status parse_stamp(const char *s, size_t len, int precision, void *out,
                                       target_kind kind) {
    const target to = time_target(kind, precision);
    if (LIKELY(len >= DATE_LEN && len <= MAX_TEXT_LEN)) {
        words junk = 0, is_local;
        const words value = read_stamp(ROW_ALONE(s, len), rounding_of(&to), kind, &is_local, &junk);
        if (LIKELY(!junk)) {
            store_integer(out, 0, value, (integer_type)value_size(kind));
            return is_local ? PGINT_LOCAL_TIME : PGINT_OK;
        }
    }
    return pgint_general_value(s, len, to, out, NULL);
}

static pgint_status parse_timestamp(const char *s, size_t len, int precision, int64_t *out) {
    return parse_stamp(s, len, precision, out, TO_TIMESTAMP);
}

static pgint_status parse_timestamptz(const char *s, size_t len, int precision, int64_t *out) {
    return parse_stamp(s, len, precision, out, TO_TIMESTAMPTZ);
}

static NEVER_INLINE pgint_status parse_any_date(const char *s, size_t len, int32_t *out) {
    return parse_stamp(s, len, SECOND_DIGITS, out, TO_DATE);
}

static pgint_status parse_date(const char *s, size_t len, int32_t *out) {
    if (LIKELY(len == DATE_LEN)) {
        words junk = 0;
        *out = (int32_t)(read_days(ROW_ALONE(s, DATE_LEN), &junk) - DAYS_BEFORE_1970);
        if (LIKELY(!junk))
            return PGINT_OK;
    }
    return parse_any_date(s, len, out);
}

ALWAYS_INLINE bool accept_time(text_rows row, const target *to, int64_t *out) {
    words junk = 0;
    *out = (int64_t)read_time(row, rounding_of(to), &junk);
    return !junk;
}

static NEVER_INLINE pgint_status parse_any_time(const char *s, size_t len, int precision,
                                                int64_t *out) {
    const target to = time_target(TO_TIME, precision);
    char padded[CLOCK_LEN] = "00:00:00";
    const bool is_short = len == MINUTES_LEN;
    if (is_short)
        memcpy(padded, s, MINUTES_LEN);
    const size_t padded_len = is_short ? CLOCK_LEN : len;
    return LIKELY(padded_len >= CLOCK_LEN && padded_len <= MAX_TEXT_LEN &&
                  accept_time(ROW_ALONE(is_short ? padded : s, padded_len), &to, out))
               ? PGINT_OK
               : pgint_general_value(s, len, to, out, NULL);
}

/* Whole seconds need no rounding. */
static pgint_status parse_time(const char *s, size_t len, int precision, int64_t *out) {
    const target to = time_target(TO_TIME, SECOND_DIGITS);
    return LIKELY(len == CLOCK_LEN && accept_time(ROW_ALONE(s, CLOCK_LEN), &to, out))
               ? PGINT_OK
               : parse_any_time(s, len, precision, out);
}

static pgint_status parse_uuid(const char *s, size_t len, uint8_t *out) {
    return LIKELY((len == UUID_LEN || len == UUID_DIGITS) &&
                  store_uuids(ROW_ALONE(s, len), true, out))
               ? PGINT_OK
               : pgint_general_value(s, len, (target){.kind = TO_UUID}, out, NULL);
}

static void fill_typed_value(typed_value_table *table) {
    fill_numerals(table);
    table->to_date = parse_date;
    table->to_time = parse_time;
    table->to_timestamp = parse_timestamp;
    table->to_timestamptz = parse_timestamptz;
    table->to_uuid = parse_uuid;
}

#endif
