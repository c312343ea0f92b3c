/* Google Benchmark, from C. */
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How much input one run of a case parses. */
typedef struct {
    size_t values;
    size_t bytes;
} bench_work;

typedef struct {
    bench_work (*warm_up)(void *context); /* Untimed: sets up, and warms caches and predictors. */
    void (*run)(void *context);
    bool (*was_right)(const void *context);
} bench_case;

/* Copies the name and the context. */
void bench_register(const char *name, bench_case functions, const void *context, size_t size);

/* Adds to the "context" object of the JSON output. */
void bench_describe(const char *key, const char *value);

/* Takes Google Benchmark's flags. Fails if a case gave a wrong result, or none ran. */
int bench_main(int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
