/* The scalar parsers that PostgreSQL's developers considered, with pgint_strtointNN's contract. */
#ifndef BENCH_DESIGNS_H
#define BENCH_DESIGNS_H

#include <pgint.h>

#define DECLARE_DESIGN(name)                         \
    pgint_status name##16(const char *s, void *out); \
    pgint_status name##32(const char *s, void *out); \
    pgint_status name##64(const char *s, void *out)

DECLARE_DESIGN(design_a);   /* Version 15: one decimal loop with overflow-checking builtins. */
DECLARE_DESIGN(design_b);   /* The general parser alone. */
DECLARE_DESIGN(design_c);   /* A fast path with overflow-checking builtins. */
DECLARE_DESIGN(design_d);   /* A fast path that accumulates unsigned and compares with a limit. */
DECLARE_DESIGN(empty_call); /* A lower bound on any call: stores 0 and returns. */

#endif
