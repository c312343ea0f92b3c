/* The cases for single values, columns and lists. */
#include "cases.h"
#include "suite.h"
#include "value_set.h"

static size_t run_plain_read(const value_set *set, void *out) {
    (void)out;
    read_plainly(set->packed, (size_t)set->offsets[set->count]);
    read_plainly(set->offsets, set->count * sizeof *set->offsets);
    return 0;
}

enum {
    IS_PGINT = 1,   /* Runs on each kernel. */
    PLAIN_ONLY = 2, /* Runs only on workloads of plain decimals without spaces. */
    NO_PARSING = 4, /* A lower bound on time. It has no result to check. */
    NAMED_ONLY = 8  /* Skips the sweep over digit counts, and the "fresh" workload. */
};

typedef struct {
    const char *name;
    set_parser *run;
    unsigned traits;
} contender;

static const contender contenders[] = {
    {"strtoint", run_strtoint, IS_PGINT},
    {"parse", run_parse, IS_PGINT},
    {"scan", run_scan, IS_PGINT | PLAIN_ONLY},
    {"chars", run_chars, IS_PGINT | PLAIN_ONLY},
    {"chars_alone", run_chars_alone, IS_PGINT | PLAIN_ONLY},
    {"column", run_column, IS_PGINT},
    {"views", run_views, IS_PGINT | NAMED_ONLY},
    {"inlined_parse", run_inlined_parse, 0},
    {"inlined_strtoint", run_inlined_strtoint, 0},
    {"postgres", run_postgres, 0},
    {"strtoll", run_strtoll, PLAIN_ONLY},
    {"from_chars", run_from_chars, PLAIN_ONLY},
    {"fast_float", run_fast_float, PLAIN_ONLY},
    {"abseil", run_abseil, PLAIN_ONLY},
    {"simdjson", run_simdjson, PLAIN_ONLY},
    {"boost", run_boost, PLAIN_ONLY},
    {"design_a", run_design_a, PLAIN_ONLY},
    {"design_b", run_design_b, 0},
    {"design_c", run_design_c, 0},
    {"design_d", run_design_d, 0},
    {"empty_call", run_empty_call, NO_PARSING},
    {"plain_read", run_plain_read, NO_PARSING},
};

/* These get the whole text, and must find where each value starts. */
static const contender list_contenders[] = {
    {"list", run_list, IS_PGINT | PLAIN_ONLY},     {"scan", chain_scan, IS_PGINT | PLAIN_ONLY},
    {"chars", chain_chars, IS_PGINT | PLAIN_ONLY}, {"from_chars", chain_from_chars, PLAIN_ONLY},
    {"fast_float", chain_fast_float, PLAIN_ONLY},
};

typedef struct {
    case_header header;
    const workload *workload;
    const contender *contender;
    const value_set *set;
    size_t failures;
} value_case;

static int64_t output[MAX_VALUES];

static bench_work warm_up(void *context) {
    value_case *c = context;
    const value_set *set = c->set = value_set_of(c->workload);
    enter_case(&c->header);
    c->contender->run(set, output);
    memset(output, 0x55, set->count * c->workload->type);
    return (bench_work){set->count, (size_t)set->offsets[set->count]};
}

/* Keep the name: instructions.py counts the instructions inside functions named timed_*. */
static void timed_values(void *context) {
    value_case *c = context;
    c->failures = c->contender->run(c->set, output);
}

static bool was_right(const void *context) {
    const value_case *c = context;
    return c->contender->traits & NO_PARSING ||
           (c->failures == c->set->errors &&
            memcmp(output, c->set->expected, c->set->count * c->workload->type) == 0);
}

static void add_cases(const char *layer, const workload *w, const contender *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        value_case c = {.workload = w, .contender = &table[i]};
        if (table[i].traits & NAMED_ONLY && (w->digits || w->fresh))
            continue;
        if (table[i].run && (w->plain || !(table[i].traits & PLAIN_ONLY)))
            register_case(layer, w->name, table[i].name, table[i].traits & IS_PGINT,
                          (bench_case){warm_up, timed_values, was_right}, &c.header, sizeof c);
    }
}

void register_values(void) {
    const workload *w;
    for (size_t i = 0; (w = workload_at(i)); i++) {
        add_cases("values", w, contenders, sizeof contenders / sizeof *contenders);
        if (w->type != PGINT_I16 && !w->fresh && (!w->digits || (w->digits == 5 && !w->any_sign)))
            add_cases("lists", w, list_contenders,
                      sizeof list_contenders / sizeof *list_contenders);
    }
}
