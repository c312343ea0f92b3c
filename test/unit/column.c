#include "check.h"
#include "guarded.h"
#include "recorded.h"
#include "support/random.h"

enum { MAX_ROWS = 4096 };

/* Strings end to end, with offsets of both widths. */
typedef struct {
    char data[1 << 18];
    int32_t narrow[MAX_ROWS + 1];
    int64_t wide[MAX_ROWS + 1];
    const recorded_integer *rows[MAX_ROWS];
    size_t count;
} array;

static array source;
static int64_t values[MAX_ROWS];
static uint8_t valid[MAX_ROWS / 8 + 1], status[MAX_ROWS];

static bool bit_at(const uint8_t *bitmap, size_t i) {
    return bitmap[i / 8] >> i % 8 & 1;
}

/*
 * Takes the recorded inputs of up to `longest` bytes. A kernel picks a specialised loop by the
 * lengths in a block, so varying the limit exercises each loop.
 */
static void fill_source(size_t longest) {
    source.count = 0;
    for (size_t i = 0; i < recorded_integer_count; i++) {
        const recorded_integer *r = &recorded_integers[i];
        if (r->len > longest)
            continue;
        const size_t row = source.count++, at = (size_t)source.narrow[row];
        CHECK(row < MAX_ROWS && at + r->len <= sizeof source.data,
              "the table has outgrown the array");
        memcpy(source.data + at, r->text, r->len);
        source.wide[row + 1] = source.narrow[row + 1] = (int32_t)(at + r->len);
        source.rows[row] = r;
    }
}

static void check_slice(pgint_type type, size_t first, size_t count, bool wide,
                        const uint8_t *present) {
    const pgint_strings in = {
        .count = count,
        .data = source.data,
        .data_len = (size_t)source.narrow[source.count],
        .begin = wide ? (void *)(source.wide + first) : (void *)(source.narrow + first),
        .end = wide ? (void *)(source.wide + first + 1) : (void *)(source.narrow + first + 1),
        .wide = wide,
        .valid = present,
        .valid_offset = first,
    };
    memset(values, 0x55, sizeof values);
    memset(valid, 0xFF, sizeof valid);
    memset(status, 0x55, sizeof status);
    size_t failures = column_as(type, &in, values, valid, status);
    CHECK(failures == column_as(type, &in, values, NULL, NULL), "the optional outputs matter");

    for (size_t i = 0; i < count; i++) {
        const recorded_integer *r = source.rows[first + i];
        const bool is_null = present && !bit_at(present, first + i);
        const recorded_answer a = is_null ? (recorded_answer){PGINT_OK, 0} : r->answers[type / 4];
        check_parsed((parsed){(pgint_status)status[i], integer_at(values, i, type), 0}, a.status,
                     a.value, "column", type, r->text, r->len);
        CHECK(bit_at(valid, i) == (!is_null && a.status == PGINT_OK), "bit %zu is wrong", i);
        failures -= a.status != PGINT_OK;
    }
    CHECK(failures == 0, "the count of failures is wrong");
    for (size_t i = count; i % 8; i++)
        CHECK(!bit_at(valid, i), "spare bit %zu is set", i);
    CHECK(valid[(count + 7) / 8] == 0xFF, "wrote past the bitmap");
}

Test(column, gives_every_recorded_answer) {
    static const size_t longest[] = {4, 5, 8, 9, 12, 13, 16, 17, 20, 21, SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(longest); i++) {
        fill_source(longest[i]);
        FOR_EACH_KERNEL (k)
            FOR_EACH_TYPE (type)
                for (size_t first = 0; first < 9; first++)
                    check_slice(type, first, source.count - first, first % 2, NULL);
    }
}

Test(column, takes_any_slice_with_nulls) {
    uint8_t present[MAX_ROWS / 8];
    uint64_t random = 1;
    fill_source(24);
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t count = 0; count < 300; count++) {
                for (size_t i = 0; i < sizeof present; i++)
                    present[i] = (uint8_t)(count % 7 == 0   ? 0
                                           : count % 7 == 1 ? 0xFF
                                                            : random_next(&random));
                check_slice(type, (size_t)random_below(&random, source.count - count), count,
                            count % 2, present);
            }
}

/* Every row points at "345" in one shared text, except `row`, which spans [begin, end). */
static void check_span(pgint_type type, size_t row, int64_t begin, int64_t end, bool wide,
                       bool is_null, recorded_answer wanted) {
    enum { ROWS = 70 };
    static const char text[] = "1234567890123456789012345678901234567890";
    static guarded memory;
    if (!memory.begin)
        memory = guarded_new(sizeof text);
    int64_t spans[2][ROWS];
    int32_t narrow[2][ROWS];
    uint8_t present[ROWS / 8 + 1];
    memset(present, 0xFF, sizeof present);
    present[row / 8] ^= (uint8_t)(is_null << row % 8);
    for (size_t i = 0; i < ROWS; i++) {
        narrow[0][i] = (int32_t)(spans[0][i] = i == row ? begin : 32);
        narrow[1][i] = (int32_t)(spans[1][i] = i == row ? end : 35);
    }

    const pgint_strings in = {ROWS,
                              (row % 2 ? against_end : against_begin)(memory, text, 40),
                              40,
                              wide ? (void *)spans[0] : (void *)narrow[0],
                              wide ? (void *)spans[1] : (void *)narrow[1],
                              wide,
                              present,
                              0};
    const size_t failures = column_as(type, &in, values, valid, status);
    CHECK(failures == (wanted.status != PGINT_OK), "%zu failures", failures);
    for (size_t i = 0; i < ROWS; i++) {
        const recorded_answer a = i == row ? wanted : (recorded_answer){PGINT_OK, 345};
        CHECK(status[i] == a.status && integer_at(values, i, type) == a.value,
              "%s: row %zu with %" PRId64 "..%" PRId64 " in row %zu", pgint_kernel(), i, begin, end,
              row);
    }
}

Test(column, a_bad_span_fails_its_own_row_unless_it_is_null) {
    const int64_t far = INT64_C(1) << 32;
    const struct {
        int64_t begin, end;
        bool wide_only;
    } bad[] = {
        {36, 35, false},
        {38, 41, false},
        {41, 41, false},
        {-1, 2, false},
        {-3, -1, false},
        {-1, 35, false},
        {INT32_MIN, 35, false},
        {INT32_MAX - 2, INT32_MAX, false},
        {INT32_MAX, INT32_MIN + 2, false},
        {far + 32, far + 35, true},
        {32 - far, 35, true},
        {32, far + 35, true},
        {INT64_MAX - 2, INT64_MAX, true},
        {INT64_MIN + 32, INT64_MIN + 35, true},
    };
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t i = 0; i < COUNT_OF(bad); i++)
                for (size_t row = 0; row < 70; row += 3)
                    for (int wide = bad[i].wide_only; wide < 2; wide++) {
                        check_span(type, row, bad[i].begin, bad[i].end, wide, false,
                                   (recorded_answer){PGINT_ERR_USAGE, 0});
                        check_span(type, row, bad[i].begin, bad[i].end, wide, true,
                                   (recorded_answer){PGINT_OK, 0});
                    }
}

Test(column, spans_may_overlap_and_touch_either_end) {
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t row = 0; row < 70; row += 3)
                for (int wide = 0; wide < 2; wide++) {
                    check_span(type, row, 0, 2, wide, false, (recorded_answer){PGINT_OK, 12});
                    check_span(type, row, 28, 31, wide, false, (recorded_answer){PGINT_OK, 901});
                    check_span(type, row, 36, 40, wide, false, (recorded_answer){PGINT_OK, 7890});
                    check_span(type, row, 40, 40, wide, false,
                               (recorded_answer){PGINT_ERR_SYNTAX, 0});
                }
}

Test(column, empty_arrays_may_be_null_pointers) {
    static const int32_t offsets[] = {0, 0};
    const pgint_strings none = {0}, one_empty = {.count = 1, .begin = offsets, .end = offsets + 1};
    cr_assert(pgint_column_i32(&none, NULL, NULL, NULL) == 0, "nothing failed");
    cr_assert(pgint_column_i64(&one_empty, values, valid, status) == 1 &&
                  status[0] == PGINT_ERR_SYNTAX,
              "status %d", status[0]);
}
