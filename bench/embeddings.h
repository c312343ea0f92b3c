/* Embeddings as text: floats of nine digits, with mixed signs and some exponents. */
#ifndef BENCH_EMBEDDINGS_H
#define BENCH_EMBEDDINGS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Floats with a comma after each. */
typedef struct {
    const char *text;
    size_t len;
    bool are_doubles;
} float_list;

/* A weak symbol: null without fast_float. Returns how many values it has stored. */
__attribute__((weak)) size_t run_fast_float_on_list(const float_list *list, void *out);

#ifdef __cplusplus
}
#endif

#endif
