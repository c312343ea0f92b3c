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

static bench_work rehearse(void *context) {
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
    return c->failures == (c->workload->is_local ? TYPED_ROWS : 0) &&
           memcmp(output, c->set->expected, output_size(c)) == 0;
}

static void add_case(const typed_workload *w, const char *name, typed_parser *run, bool is_pgint) {
    typed_case c = {.workload = w, .run = run};
    if (run)
        register_case("types", w->name, name, is_pgint,
                      (bench_case){rehearse, timed_types, was_right}, &c.header, sizeof c);
}

void register_types(void) {
    const typed_workload *w;
    for (size_t i = 0; (w = typed_workload_at(i)); i++) {
        add_case(w, "column", run_typed_column, true);
        add_case(w, "views", run_typed_views, true);
        add_case(w, "postgres", run_input_function, false);
        if (w->type.oid == PGINT_SQL_FLOAT4 || w->type.oid == PGINT_SQL_FLOAT8)
            add_case(w, "fast_float", run_fast_float_on_floats, false);
    }
}
