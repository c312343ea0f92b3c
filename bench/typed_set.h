/* Columns of decimals, floats, dates and the like, each from a fixed seed. See docs/types.md. */
#ifndef BENCH_TYPED_SET_H
#define BENCH_TYPED_SET_H

#include <pgint.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TYPED_ROWS = 500000 };

/* One row, and what a parser must make of it. */
typedef struct {
    char text[48];
    union {
        pgint_decimal decimal;
        float f32;
        double f64;
        int32_t days;
        int64_t microseconds;
        bool boolean;
        uint8_t uuid[16];
    } value;
} typed_field;

typedef struct {
    const char *name;
    void (*make)(uint64_t *random, typed_field *out);
    pgint_sql_type type; /* A time's precision is as in test/support/sql_types.h. */
    bool is_local;       /* No row has a time zone, so each gets PGINT_LOCAL_TIME. */
} typed_workload;

/* Workload `index`, or null after the last. */
const typed_workload *typed_workload_at(size_t index);

typedef struct {
    const typed_workload *source;
    pgint_strings column, views; /* The same rows in Arrow's two layouts. */
    char *terminated;            /* C strings: row i starts at its offset in `column`, plus i. */
    void *expected;
} typed_set;

/* Builds the set on first use, and caches it. */
const typed_set *typed_set_of(const typed_workload *w);

/* Converts the whole set into `out`, and returns how many rows have no value. */
typedef size_t typed_parser(const typed_set *set, void *out);

/* Weak symbols: null if the rival is not linked in. run_input_function writes Datums to `out`. */
__attribute__((weak)) typed_parser run_input_function, run_fast_float_on_floats;

#ifdef __cplusplus
}
#endif

#endif
