/* traced WORKLOAD CONTENDER: parses a sample of the values between trace_start and trace_stop. */
#include <stdio.h>
#include <stdlib.h>

#include "../table.h"
#include "../value_set.h"

static NEVER_INLINE void trace_start(void) {
    __asm__ volatile("nop" : : : "memory");
}

static NEVER_INLINE void trace_stop(void) {
    __asm__ volatile("" : : : "memory");
}

static size_t stride_for(const workload *w, size_t values) {
    return w->rows / (values / w->columns) | 1;
}

/* Each of these returns how many values it has parsed, or 0 if it was wrong. */
static size_t trace_values(const workload *whole, set_parser *run, size_t count) {
    static int64_t output[MAX_VALUES];
    static workload sample;
    sample = *whole;
    sample.stride = stride_for(whole, count);
    const value_set *set = value_set_of(&sample);
    run(set, output);
    trace_start();
    const size_t failures = run(set, output);
    trace_stop();
    return failures || memcmp(output, set->expected, set->count * sample.type) != 0 ? 0
                                                                                    : set->count;
}

static size_t trace_reader(const workload *whole, size_t count) {
    static table t;
    table_write(&t, &(table_style){.workload = whole->name, .stride = stride_for(whole, count)});
    const pgint_options options = {sizeof options, t.columns, t.types, .flags = 0};
    pgint_reader *reader;
    if (pgint_reader_new(&options, &reader, NULL, 0) != PGINT_OK)
        return 0;
    const table_totals checked = table_read(&t, reader, true);
    trace_start();
    table_read(&t, reader, false);
    trace_stop();
    return checked.rows == t.expected.rows && checked.sum == t.expected.sum ? t.fields : 0;
}

int main(int argc, char **argv) {
    /* Faster contenders get more values, to amortise their fixed cost per run. */
    static const struct {
        const char *name;
        set_parser *run;
        size_t count;
    } contenders[] = {{"strtoint", run_strtoint, 768}, {"parse", run_parse, 768},
                      {"scan", run_scan, 768},         {"design_d", run_design_d, 768},
                      {"column", run_column, 6144},    {"reader", NULL, 24000}};

    const workload *whole = argc == 3 ? workload_named(argv[1]) : NULL;
    for (size_t i = 0; whole && i < sizeof contenders / sizeof *contenders; i++) {
        if (strcmp(argv[2], contenders[i].name) != 0)
            continue;
        const size_t values = contenders[i].run
                                  ? trace_values(whole, contenders[i].run, contenders[i].count)
                                  : trace_reader(whole, contenders[i].count);
        printf("traced %s %zu\n", pgint_kernel(), values);
        return values ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return EXIT_FAILURE;
}
