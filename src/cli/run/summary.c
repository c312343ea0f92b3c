#include "summary.h"

#include "../base/cpu.h"
#include "../base/vector.h"

static void add_wide(wide_sum *sum, wide_sum more) {
    sum->low += more.low;
    sum->high += more.high + (sum->low < more.low);
}

static wide_sum widen(int64_t value) {
    return (wide_sum){(uint64_t)value, value < 0 ? UINT64_MAX : 0};
}

void summary_merge(summary *s, const summary *other) {
    if (other->non_null && (s->non_null == 0 || other->min < s->min))
        s->min = other->min;
    if (other->non_null && (s->non_null == 0 || other->max > s->max))
        s->max = other->max;
    s->non_null += other->non_null;
    s->unchecked += other->unchecked;
    s->has_defaults |= other->has_defaults;
    add_wide(&s->sum, other->sum);
}

/* ---- Whole batches. They have fewer than 2^31 rows, so no sum below can overflow. ---- */

#define DEFINE_SCAN(name, type)                                      \
    ALWAYS_INLINE summary name(const type *values, size_t rows) {    \
        type min = values[0], max = values[0];                       \
        int64_t sum = 0;                                             \
        for (size_t i = 0; i < rows; i++) {                          \
            min = (type)(values[i] < min ? values[i] : min);         \
            max = (type)(values[i] > max ? values[i] : max);         \
            sum += values[i];                                        \
        }                                                            \
        return (summary){.min = min, .max = max, .sum = widen(sum)}; \
    }
DEFINE_SCAN(scan_i16, int16_t)
DEFINE_SCAN(scan_i32, int32_t)

/* Sums the halves apart, after adding 2^63 to each value to make it unsigned. */
ALWAYS_INLINE summary scan_i64(const int64_t *values, size_t rows) {
    int64_t min = values[0], max = values[0];
    uint64_t lows = 0, highs = 0;
    for (size_t i = 0; i < rows; i++) {
        const uint64_t biased = (uint64_t)values[i] ^ UINT64_C(1) << 63;
        min = values[i] < min ? values[i] : min;
        max = values[i] > max ? values[i] : max;
        lows += biased & UINT32_MAX;
        highs += biased >> 32;
    }
    const wide_sum high = widen((int64_t)highs - (int64_t)((uint64_t)rows << 31));
    wide_sum sum = {high.low << 32, high.high << 32 | high.low >> 32};
    add_wide(&sum, (wide_sum){lows, 0});
    return (summary){.min = min, .max = max, .sum = sum};
}

ALWAYS_INLINE summary scan_any(const void *values, pgint_type type, size_t rows) {
    return type == PGINT_I16   ? scan_i16(values, rows)
           : type == PGINT_I32 ? scan_i32(values, rows)
                               : scan_i64(values, rows);
}

/* The baseline has no vector minimum for 32 or 64 bits. */
FOR_AVX2 static summary scan_avx2(const void *values, pgint_type type, size_t rows) {
    return scan_any(values, type, rows);
}

static summary scan(const void *values, pgint_type type, size_t rows) {
    return has_avx2() ? scan_avx2(values, type, rows) : scan_any(values, type, rows);
}

size_t count_bits(const uint8_t *bitmap, size_t from, size_t to) {
    size_t count = 0;
    for (; from < to && from % 8; from++)
        count += bit_at(bitmap, from);
    for (uint64_t word; from + 64 <= to; from += 64) {
        memcpy(&word, bitmap + from / 8, sizeof word);
        count += (size_t)__builtin_popcountll(word);
    }
    for (; from < to; from++)
        count += bit_at(bitmap, from);
    return count;
}

/* A NULL is stored as 0, which does no harm to the sum but may have passed for an extreme. */
static void correct_extremes(summary *s, const pgint_vector *column, pgint_type type, size_t from,
                             size_t to) {
    int64_t min = INT64_MAX, max = INT64_MIN;
    for (size_t row = from; row < to; row++) {
        const int64_t value = integer_at(column, type, row);
        const bool valid = bit_at(column->valid, row);
        min = valid && value < min ? value : min;
        max = valid && value > max ? value : max;
    }
    s->min = min;
    s->max = max;
}

void summary_add_column(summary *s, const pgint_vector *column, pgint_type type, size_t from,
                        size_t to) {
    summary batch = {0};
    if (from < to && type != PGINT_BYTES) {
        batch = scan((const char *)column->values + from * (size_t)type, type, to - from);
        if (column->valid && (batch.min == 0 || batch.max == 0))
            correct_extremes(&batch, column, type, from, to);
    }
    batch.non_null = column->valid ? count_bits(column->valid, from, to) : to - from;
    batch.has_defaults = column->is_default && count_bits(column->is_default, from, to);
    summary_merge(s, &batch);
}

void summary_add_integer(summary *s, int64_t value) {
    summary_merge(s, &(summary){.non_null = 1, .min = value, .max = value, .sum = widen(value)});
}

bool is_twice(wide_sum sum, int64_t value) {
    wide_sum twice = widen(value);
    add_wide(&twice, twice);
    return sum.low == twice.low && sum.high == twice.high;
}

void text_add_sum(text *t, wide_sum sum) {
    if (sum.high >> 63) {
        text_put(t, "-");
        sum = (wide_sum){~sum.low, ~sum.high};
        add_wide(&sum, widen(1));
    }
    char digits[40];
    size_t at = sizeof digits;
    do { /* Long division by ten, 32 bits at a time. */
        const uint64_t upper = sum.high % 10 << 32 | sum.low >> 32;
        const uint64_t lower = upper % 10 << 32 | (sum.low & UINT32_MAX);
        sum = (wide_sum){upper / 10 << 32 | lower / 10, sum.high / 10};
        digits[--at] = (char)('0' + lower % 10);
    } while (sum.low || sum.high);
    text_add(t, digits + at, sizeof digits - at);
}
