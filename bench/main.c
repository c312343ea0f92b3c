#include <stdio.h>

#include "suite.h"
#include "value_set.h"

void register_case(const char *layer, const char *data, const char *contender, bool is_pgint,
                   bench_case functions, case_header *context, size_t size) {
    const kernel *usable[KERNELS_MAX] = {NULL};
    const size_t count = is_pgint ? pgint_kernels_usable(usable) : 1;
    for (size_t i = 0; i < count; i++) {
        char name[128];
        (void)snprintf(name, sizeof name, "%s/%s/%s%s%s", layer, data, contender,
                       is_pgint ? "." : "", is_pgint ? usable[i]->name : "");
        context->kernel = usable[i];
        bench_register(name, functions, context, size);
    }
}

void enter_case(const case_header *context) {
    if (context->kernel)
        pgint_kernel_active = context->kernel;
}

void read_plainly(const void *bytes, size_t len) {
    uint64_t all = 0;
    for (size_t at = 0; at + 8 <= len; at += 8)
        all |= load64((const char *)bytes + at);
    __asm__ volatile("" : : "g"(all));
}

int main(int argc, char **argv) {
    bench_describe("compiler", BENCH_COMPILER);
    bench_describe("kernel", pgint_kernel());
    bench_describe("postgres", run_postgres ? BENCH_POSTGRES : "");
    bench_describe("fast_float", BENCH_FAST_FLOAT);
    bench_describe("abseil", BENCH_ABSEIL);
    register_values();
    register_rows();
    return bench_main(argc, argv);
}
