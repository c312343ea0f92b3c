/* The cases for lists of floats, and for the same floats as a column of vectors. */
#include "embeddings.h"

#include <pgint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cases.h"
#include "suite.h"
#include "support/random.h"

enum { DIMENSIONS = 768, VECTORS = 400, FLOATS = DIMENSIONS * VECTORS, MAX_FLOAT_LEN = 32 };

typedef struct {
    const char *name;
    bool are_doubles;
    int digits;
    uint64_t small_one_in; /* A small value is printed with an exponent. */

    /* Made on first use. */
    float_list list;
    pgint_strings vectors;
    int32_t offsets[VECTORS + 1];
    char *expected;
} embeddings;

static embeddings workloads[] = {{"embeddings", false, 9, .small_one_in = 300},
                                 {"embeddings_f64", true, 9, .small_one_in = 300},
                                 {"embeddings_exponents", false, 9, .small_one_in = 10},
                                 {"embeddings_17_digits", true, 17, .small_one_in = 300}};

static size_t size_of_value(const embeddings *e) {
    return e->are_doubles ? sizeof(double) : sizeof(float);
}

static void make_embeddings(embeddings *e) {
    char *list = malloc((size_t)FLOATS * MAX_FLOAT_LEN),
         *column = malloc((size_t)FLOATS * MAX_FLOAT_LEN);
    if (!list || !column || !(e->expected = malloc(FLOATS * size_of_value(e))))
        abort();
    uint64_t random = 1;
    size_t len = 0, column_len = 0;
    for (size_t i = 0; i < FLOATS; i++) {
        const double scale = random_below(&random, e->small_one_in) ? 0.1 : 1e-4;
        const double drawn = scale * (double)(int64_t)random_next(&random) / 0x1p63;
        const char *text = list + len;
        len += (size_t)snprintf(list + len, MAX_FLOAT_LEN, "%.*g,", e->digits, drawn);
        const double wide = strtod(text, NULL);
        const float narrow = strtof(text, NULL);
        memcpy(e->expected + i * size_of_value(e), e->are_doubles ? (const void *)&wide : &narrow,
               size_of_value(e));

        const char *brackets = e->are_doubles ? "{}" : "[]";
        if (i % DIMENSIONS == 0)
            column[column_len++] = brackets[0];
        memcpy(column + column_len, text, (size_t)(list + len - text));
        column_len += (size_t)(list + len - text);
        if ((i + 1) % DIMENSIONS == 0) {
            column[column_len - 1] = brackets[1];
            e->offsets[(i + 1) / DIMENSIONS] = (int32_t)column_len;
        }
    }
    e->list = (float_list){list, len, e->are_doubles};
    e->vectors =
        (pgint_strings){VECTORS, column, column_len, .begin = e->offsets, .end = e->offsets + 1};
}

/* ---- Contenders. Each returns how many values it has stored. ---- */

typedef size_t embeddings_parser(const embeddings *e, void *out);

static size_t run_float_list(const embeddings *e, void *out) {
    size_t count, used;
    if (e->are_doubles)
        pgint_list_f64(e->list.text, e->list.len, ",", out, FLOATS, &count, &used);
    else
        pgint_list_f32(e->list.text, e->list.len, ",", out, FLOATS, &count, &used);
    return count;
}

static size_t run_array_column(const embeddings *e, void *out) {
    static int32_t offsets[VECTORS + 1];
    const pgint_sql_type doubles = {.oid = PGINT_SQL_FLOAT8_ARRAY};
    const pgint_sql_type vector = {.oid = PGINT_SQL_VECTOR, .precision = DIMENSIONS};
    pgint_elements elements = {.values = out, .capacity = FLOATS};
    pgint_column_array(&e->vectors, e->are_doubles ? &doubles : &vector, offsets, &elements, NULL,
                       NULL);
    return elements.count;
}

static size_t run_rival_list(const embeddings *e, void *out) {
    return run_fast_float_on_list(&e->list, out);
}

/* ---- Cases ---- */

typedef struct {
    case_header header;
    embeddings *workload;
    embeddings_parser *run;
    size_t count;
} embeddings_case;

static double output[FLOATS];

static bench_work warm_up(void *context) {
    const embeddings_case *c = context;
    if (!c->workload->expected)
        make_embeddings(c->workload);
    enter_case(&c->header);
    c->run(c->workload, output);
    memset(output, 0x55, FLOATS * size_of_value(c->workload));
    return (bench_work){FLOATS, c->workload->list.len};
}

static void timed_embeddings(void *context) {
    embeddings_case *c = context;
    c->count = c->run(c->workload, output);
}

static bool was_right(const void *context) {
    const embeddings_case *c = context;
    return c->count == FLOATS && memcmp((const char *)output, c->workload->expected,
                                        FLOATS * size_of_value(c->workload)) == 0;
}

static void add_case(embeddings *e, const char *name, embeddings_parser *run, bool is_pgint) {
    embeddings_case c = {.workload = e, .run = run};
    register_case("lists", e->name, name, is_pgint,
                  (bench_case){warm_up, timed_embeddings, was_right}, &c.header, sizeof c);
}

void register_embeddings(void) {
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        add_case(&workloads[i], "list", run_float_list, true);
        add_case(&workloads[i], "array", run_array_column, true);
        if (run_fast_float_on_list)
            add_case(&workloads[i], "fast_float", run_rival_list, false);
    }
}
