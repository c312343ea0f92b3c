/* A bump allocator: memory is handed out consecutively, and freed all at once. */
#ifndef PGINT_POSTGRES_ARENA_H
#define PGINT_POSTGRES_ARENA_H

#include "postgres.h"

#include "nodes/pg_list.h"
#include "utils/memutils.h"

/* Initialise as {.memory = ...}. */
typedef struct {
    MemoryContext memory;
    char *bytes;
    size_t used, capacity;
    List *outgrown;
} byte_arena;

static inline void arena_grow(byte_arena *arena, size_t len) {
    MemoryContext caller = MemoryContextSwitchTo(arena->memory);
    if (arena->bytes)
        arena->outgrown = lappend(arena->outgrown, arena->bytes);
    arena->capacity = Max(len, Max(2 * arena->capacity, (size_t)1024));
    arena->bytes = MemoryContextAllocHuge(arena->memory, arena->capacity);
    arena->used = 0;
    MemoryContextSwitchTo(caller);
}

/* Aligned for any type, and not cleared. */
static inline char *arena_take(byte_arena *arena, size_t len) {
    len = MAXALIGN(len);
    if (unlikely(len > arena->capacity - arena->used))
        arena_grow(arena, len);
    arena->used += len;
    return arena->bytes + arena->used - len;
}

/* Keeps the newest buffer, up to MAX_KEPT bytes, so that a steady load allocates nothing. */
static inline void arena_reset(byte_arena *arena) {
    enum { MAX_KEPT = 4 << 20 };
    arena->used = 0;
    if (arena->outgrown) {
        list_free_deep(arena->outgrown);
        arena->outgrown = NIL;
    }
    if (arena->capacity > MAX_KEPT) {
        pfree(arena->bytes);
        *arena = (byte_arena){.memory = arena->memory};
    }
}

#endif
