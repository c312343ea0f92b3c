/* The data sets, each from a fixed seed. docs/performance.md describes them. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <pgint.h>
#include <stdbool.h>

enum { FIELD_MAX = 80 };

/* One value of a workload, and what a parser must make of it. */
typedef struct {
    char text[FIELD_MAX];
    int64_t value; /* 0 unless the kind is FIELD_VALUE. */
    enum { FIELD_VALUE, FIELD_NULL, FIELD_ERROR } kind;
} field;

typedef struct workload {
    char name[16];
    size_t columns;
    size_t rows;   /* Of the whole table. */
    size_t stride; /* The in-memory benchmarks use every stride-th row. */
    void (*make)(const struct workload *w, size_t row, size_t column, uint64_t *random, field *out);
    pgint_type type;
    unsigned digits; /* For the sweep over digit counts; otherwise 0. */
    bool any_length; /* From 1 to `digits`, at random. */
    bool any_sign;   /* Half are negative, at random. */
    bool plain;      /* Only plain decimals, so that any rival can read it. */
    bool fresh;      /* Written byte by byte just before it is parsed. */
} workload;

/* Workload `index`, or null after the last. */
const workload *workload_at(size_t index);
const workload *workload_named(const char *name);

/*
 * Calls `visit` for each field of every stride-th row, in order. If PGINT_BENCH_SMALL is set in the
 * environment, as it is by bench/run --check and --record, it stops after a tenth of the rows.
 */
void workload_visit(const workload *w, size_t stride,
                    void (*visit)(void *context, size_t column, const field *f), void *context);

/* Returns zeroed memory, or exits. */
void *must_allocate(size_t count, size_t size);

#endif
