#include "profile.h"

static void add_wide(wide_sum *sum, wide_sum more) {
    sum->low += more.low;
    sum->high += more.high + (sum->low < more.low);
}

static wide_sum widen(int64_t value) {
    return (wide_sum){(uint64_t)value, value < 0 ? UINT64_MAX : 0};
}

void summary_merge(summary *s, const summary *more) {
    if (more->integers && (!s->integers || more->min < s->min))
        s->min = more->min;
    if (more->integers && (!s->integers || more->max > s->max))
        s->max = more->max;
    s->non_null += more->non_null;
    s->nulls += more->nulls;
    s->defaults += more->defaults;
    s->unchecked += more->unchecked;
    s->unordered += more->unordered;
    s->integers += more->integers;
    add_wide(&s->sum, more->sum);
}

/*
 * The compiler turns these loops into vector code. A batch has fewer than 2^31 rows, so a sum of
 * 32-bit numbers cannot overflow. A bigint is summed as two such halves, of which the low one is
 * unsigned.
 */
#define DEFINE_SCAN(name, type)                                                  \
    ALWAYS_INLINE summary name(const type *values, size_t rows) {                \
        type min = values[0], max = values[0];                                   \
        int64_t lows = 0, highs = 0;                                             \
        for (size_t i = 0; i < rows; i++) {                                      \
            min = (type)(values[i] < min ? values[i] : min);                     \
            max = (type)(values[i] > max ? values[i] : max);                     \
            lows += sizeof(type) < 8 ? values[i] : (int64_t)(uint32_t)values[i]; \
            highs += sizeof(type) < 8 ? 0 : (int64_t)values[i] >> 32;            \
        }                                                                        \
        wide_sum sum = {(uint64_t)highs << 32, (uint64_t)(highs >> 32)};         \
        add_wide(&sum, widen(lows));                                             \
        return (summary){.min = min, .max = max, .sum = sum};                    \
    }
DEFINE_SCAN(scan_i16, int16_t)
DEFINE_SCAN(scan_i32, int32_t)
DEFINE_SCAN(scan_i64, int64_t)

ALWAYS_INLINE summary scan_any(const void *values, size_t size, size_t rows) {
    return size == 2   ? scan_i16(values, rows)
           : size == 4 ? scan_i32(values, rows)
                       : scan_i64(values, rows);
}

#if defined(__x86_64__) || defined(__i386__)
/* SSE2 has no minimum or maximum for 32 or 64 bits. */
__attribute__((target("avx2"))) static summary scan_avx2(const void *values, size_t size,
                                                         size_t rows) {
    return scan_any(values, size, rows);
}
#define scan(...) (__builtin_cpu_supports("avx2") ? scan_avx2(__VA_ARGS__) : scan_any(__VA_ARGS__))
#else
#define scan scan_any
#endif

size_t count_set_bits(const uint8_t *bitmap, size_t from, size_t to) {
    size_t count = 0;
    for (; from < to && from % 8; from++)
        count += bit_at(bitmap, from);
    for (; from + 64 <= to; from += 64)
        count += count_bits(load64(bitmap + from / 8));
    for (; from < to; from++)
        count += bit_at(bitmap, from);
    return count;
}

/* A NULL is stored as 0, which does no harm to the sum but may have passed for an extreme. */
static void correct_extremes(summary *s, const pgint_vector *column, size_t size, size_t from,
                             size_t to) {
    s->min = INT64_MAX;
    s->max = INT64_MIN;
    for (size_t row = from; row < to; row++) {
        const int64_t value = scan_any((const char *)column->values + row * size, size, 1).min;
        const bool valid = bit_at(column->valid, row);
        s->min = valid && value < s->min ? value : s->min;
        s->max = valid && value > s->max ? value : s->max;
    }
}

void summary_add_column(summary *s, const pgint_vector *column, size_t integer_size, size_t from,
                        size_t to) {
    summary batch = {0};
    if (from < to && integer_size) {
        batch = scan((const char *)column->values + from * integer_size, integer_size, to - from);
        if (column->valid && (batch.min == 0 || batch.max == 0))
            correct_extremes(&batch, column, integer_size, from, to);
    }
    batch.non_null = column->valid ? count_set_bits(column->valid, from, to) : to - from;
    batch.defaults = column->is_default ? count_set_bits(column->is_default, from, to) : 0;
    batch.nulls = to - from - batch.non_null - batch.defaults;
    batch.integers = integer_size ? batch.non_null : 0;
    summary_merge(s, &batch);
}

void summary_add_integer(summary *s, int64_t value) {
    summary_merge(s, &(summary){.integers = 1, .min = value, .max = value, .sum = widen(value)});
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
