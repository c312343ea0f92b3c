#include "shim.h"

#include <benchmark/benchmark.h>
#include <cstdlib>
#include <vector>

namespace {

bool any_wrong = false;

void measure(benchmark::State &state, bench_case functions, std::vector<char> context) {
    const bench_work work = functions.warm_up(context.data());
    while (state.KeepRunning())
        functions.run(context.data());
    if (!functions.was_right(context.data())) {
        any_wrong = true;
        state.SkipWithError("wrong result");
    }
    state.counters["values"] = static_cast<double>(work.values);
    state.counters["bytes"] = static_cast<double>(work.bytes);
}

} // namespace

void bench_register(const char *name, bench_case functions, const void *context, size_t size) {
    const auto *bytes = static_cast<const char *>(context);
    // One run parses half a million values or more, so one iteration per repetition is enough.
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns the benchmark.
    benchmark::RegisterBenchmark(name, measure, functions, std::vector<char>(bytes, bytes + size))
        ->Iterations(1);
}

void bench_describe(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

int bench_main(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return EXIT_FAILURE;
    const size_t ran = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return ran > 0 && !any_wrong ? EXIT_SUCCESS : EXIT_FAILURE;
}
