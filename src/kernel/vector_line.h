/* What index.h asks about a line of 64 bytes, answered with vectors. */
#ifndef PGINT_KERNEL_VECTOR_LINE_H
#define PGINT_KERNEL_VECTOR_LINE_H

#include "tables.h"

enum { LINE_PARTS = 64 / sizeof(vec) };

/* A byte to look for, in the form that makes looking cheap. */
typedef vec needle;

ALWAYS_INLINE needle needle_of(char byte) {
    return vec_each64(EACH_BYTE(byte));
}

ALWAYS_INLINE uint64_t line_find(const char *line, needle wanted) {
    vec parts[LINE_PARTS];
    UNROLLED
    for (size_t i = 0; i < LINE_PARTS; i++)
        parts[i] = vec_eq8(vec_load(line + i * sizeof(vec)), wanted);
    return line_bits(parts);
}

ALWAYS_INLINE uint64_t line_find_non_ascii(const char *line) {
    vec parts[LINE_PARTS];
    UNROLLED
    for (size_t i = 0; i < LINE_PARTS; i++)
        parts[i] = vec_gt8(needle_of(0), vec_load(line + i * sizeof(vec)));
    return line_bits(parts);
}

/* Nonzero if the line has a NUL, a byte beyond ASCII, `a` or `b`. */
ALWAYS_INLINE uint64_t line_any_rare(const char *line, needle a, needle b) {
    const needle one = vec_load(pgint_tables.ones);
    vec any = needle_of(0);
    UNROLLED
    for (size_t i = 0; i < LINE_PARTS; i++) {
        const vec text = vec_load(line + i * sizeof(vec));
        any = vec_or(vec_or(any, vec_gt8(one, text)), vec_or(vec_eq8(text, a), vec_eq8(text, b)));
    }
    return vec_any_top_bit(any);
}

#endif
