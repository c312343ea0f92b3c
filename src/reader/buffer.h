/* Memory that grows by doubling and is then kept, so that a steady state allocates nothing. */
#ifndef PGINT_READER_BUFFER_H
#define PGINT_READER_BUFFER_H

#include <stdlib.h>

#include "../base/bits.h"

typedef struct {
    void *data;
    size_t capacity;
} buffer;

/* Preserves the contents, even on failure. */
static inline bool buffer_reserve(buffer *b, size_t size) {
    if (LIKELY(size <= b->capacity))
        return true;
    const size_t capacity = max_size(size, b->capacity <= SIZE_MAX / 4 ? 2 * b->capacity : 0);
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): it has grown, so it is not 0.
    void *data = realloc(b->data, capacity);
    if (!data)
        return false;
    b->data = data;
    b->capacity = capacity;
    return true;
}

static inline void buffer_free(buffer *b) {
    free(b->data);
    *b = (buffer){0};
}

#endif
