#include <stdio.h>

#include "cases.h"
#include "shim.h"
#include "value_set.h"

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--kernel") == 0)
        return puts(pgint_kernel()) < 0;
    bench_describe("compiler", BENCH_COMPILER);
    bench_describe("kernel", pgint_kernel());
    bench_describe("postgres", run_postgres ? BENCH_POSTGRES : "");
    bench_describe("fast_float", BENCH_FAST_FLOAT);
    bench_describe("abseil", BENCH_ABSEIL);
    bench_describe("simdjson", BENCH_SIMDJSON);
    bench_describe("boost", BENCH_BOOST);
    register_values();
    register_embeddings();
    register_rows();
    register_types();
    return bench_main(argc, argv);
}
