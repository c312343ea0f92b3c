/* The cases for columns of the types that are not integers. */
#include "cases.h"
#include "suite.h"
#include "support/sql_types.h"
#include "typed_set.h"

static size_t convert(const typed_set *set, const pgint_strings *in, void *out) {
    static uint16_t scales[TYPED_ROWS];
    static uint8_t valid[TYPED_ROWS / 8], status[TYPED_ROWS];
    return convert_as(set->source->type, in, out, scales, valid, status);
}

static size_t run_typed_column(const typed_set *set, void *out) {
    return convert(set, &set->column, out);
}

static size_t run_typed_views(const typed_set *set, void *out) {
    return convert(set, &set->views, out);
}

/* Evaluates `call` for each row, with `s`, `len` and `i` set, and returns how many failed. */
#define RETURN_FAILURES_OF(call)                                      \
    do {                                                              \
        size_t failures = 0;                                          \
        for (size_t i = 0; i < TYPED_ROWS; i++) {                     \
            const char *s = data + offsets[i];                        \
            const size_t len = (size_t)(offsets[i + 1] - offsets[i]); \
            failures += (call) != PGINT_OK;                           \
        }                                                             \
        return failures;                                              \
    } while (0)

/* Booleans come out as a byte each. */
static size_t run_typed_parse(const typed_set *set, void *out) {
    const char *data = set->column.data;
    const int32_t *offsets = set->column.begin;
    const int precision = set->source->type.precision, scale = set->source->type.scale;
    pgint_decimal *decimals = out;
    int64_t *times = out;
    uint16_t own_scale;
    switch (set->source->type.oid) {
    case PGINT_SQL_BOOL:
        RETURN_FAILURES_OF(pgint_parse_bool(s, len, (bool *)out + i));
    case PGINT_SQL_UUID:
        RETURN_FAILURES_OF(pgint_parse_uuid(s, len, (uint8_t *)out + 16 * i));
    case PGINT_SQL_FLOAT4:
        RETURN_FAILURES_OF(pgint_parse_f32(s, len, (float *)out + i));
    case PGINT_SQL_FLOAT8:
        RETURN_FAILURES_OF(pgint_parse_f64(s, len, (double *)out + i));
    case PGINT_SQL_DATE:
        RETURN_FAILURES_OF(pgint_parse_date(s, len, (int32_t *)out + i));
    case PGINT_SQL_TIME:
        RETURN_FAILURES_OF(pgint_parse_time(s, len, precision, times + i));
    case PGINT_SQL_TIMESTAMP:
        RETURN_FAILURES_OF(pgint_parse_timestamp(s, len, precision, times + i));
    case PGINT_SQL_TIMESTAMPTZ:
        RETURN_FAILURES_OF(pgint_parse_timestamptz(s, len, precision, times + i));
    default:
        if (precision)
            RETURN_FAILURES_OF(pgint_parse_decimal(s, len, precision, scale, decimals + i));
        RETURN_FAILURES_OF(pgint_parse_decimal_as_written(s, len, decimals + i, &own_scale));
    }
}

typedef struct {
    case_header header;
    const typed_workload *workload;
    typed_parser *run;
    const typed_set *set;
    size_t failures;
} typed_case;

static pgint_decimal output[TYPED_ROWS];

static size_t output_size(const typed_case *c) {
    return TYPED_ROWS / 8 * value_bits(c->workload->type);
}

static bench_work warm_up(void *context) {
    typed_case *c = context;
    c->set = typed_set_of(c->workload);
    enter_case(&c->header);
    c->run(c->set, output);
    memset(output, 0x55, output_size(c));
    return (bench_work){TYPED_ROWS, c->set->column.data_len};
}

static void timed_types(void *context) {
    typed_case *c = context;
    c->failures = c->run(c->set, output);
}

static bool was_right(const void *context) {
    const typed_case *c = context;
    if (c->run == run_input_function)
        return c->failures == 0;
    if (c->run == run_typed_parse && c->workload->type.oid == PGINT_SQL_BOOL) {
        const uint8_t *bits = c->set->expected;
        size_t wrong = c->failures;
        for (size_t i = 0; i < TYPED_ROWS; i++)
            wrong += ((const uint8_t *)output)[i] != (bits[i / 8] >> i % 8 & 1);
        return wrong == 0;
    }
    return c->failures == (c->workload->is_local ? TYPED_ROWS : 0) &&
           memcmp(output, c->set->expected, output_size(c)) == 0;
}

static void add_case(const typed_workload *w, const char *name, typed_parser *run, bool is_pgint) {
    typed_case c = {.workload = w, .run = run};
    if (run)
        register_case("types", w->name, name, is_pgint,
                      (bench_case){warm_up, timed_types, was_right}, &c.header, sizeof c);
}

void register_types(void) {
    const typed_workload *w;
    for (size_t i = 0; (w = typed_workload_at(i)); i++) {
        add_case(w, "column", run_typed_column, true);
        add_case(w, "views", run_typed_views, true);
        add_case(w, "parse", run_typed_parse, true);
        add_case(w, "postgres", run_input_function, false);
        if ((w->type.oid == PGINT_SQL_FLOAT4 || w->type.oid == PGINT_SQL_FLOAT8) &&
            !strstr(w->name, "padded")) /* fast_float takes no spaces. */
            add_case(w, "fast_float", run_fast_float_on_floats, false);
    }
}
