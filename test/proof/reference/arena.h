/* Memory that is freed all at once, so that the reference need not think about it. */
#ifndef REFERENCE_ARENA_H
#define REFERENCE_ARENA_H

#include <stddef.h>

/* Starts as all zero. */
typedef struct {
    struct arena_block *newest;
} arena;

typedef struct {
    const char *bytes;
    size_t len;
} span;

/* Zeroed, and never null. */
void *arena_take(arena *memory, size_t size);

__attribute__((format(printf, 2, 3))) const char *arena_print(arena *memory, const char *format,
                                                              ...);

void arena_free(arena *memory);

#endif
