/* traced WORKLOAD CONTENDER: parses a few hundred values between two calls of trace_mark. */
#include <stdio.h>
#include <stdlib.h>

#include "../value_set.h"

static NEVER_INLINE void trace_mark(void) {
    __asm__ volatile("" : : : "memory");
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        set_parser *run;
    } contenders[] = {{"strtoint", run_strtoint},
                      {"parse", run_parse},
                      {"scan", run_scan},
                      {"column", run_column},
                      {"design_d", run_design_d}};
    static int64_t output[MOST_VALUES];
    enum { VALUES = 768 };

    const workload *whole = argc == 3 ? workload_named(argv[1]) : NULL;
    for (size_t i = 0; whole && i < sizeof contenders / sizeof *contenders; i++) {
        if (strcmp(argv[2], contenders[i].name) != 0)
            continue;
        static workload sample;
        sample = *whole;
        sample.stride = sample.rows / (VALUES / sample.columns) | 1;
        const value_set *set = value_set_of(&sample);
        printf("%s %zu\n", pgint_kernel(), set->count);

        trace_mark();
        const size_t failures = contenders[i].run(set, output);
        trace_mark();
        return failures || memcmp(output, set->expected, set->count * sample.type) != 0;
    }
    return EXIT_FAILURE;
}
