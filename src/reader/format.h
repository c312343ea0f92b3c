/* A reader's options: checked as COPY checks them, with the defaults filled in. */
#ifndef PGINT_READER_FORMAT_H
#define PGINT_READER_FORMAT_H

#include <pgint/reader.h>

#include "../base/message.h"
#include "../kernel/row_table.h"

enum { TYPE_MASK = 0xFFFF };

/* A NULL or DEFAULT string. One that is absent has a length that no field has. */
typedef struct {
    const char *text;
    size_t len;
} marker;

typedef struct {
    dialect dialect;
    uint64_t flags;
    size_t column_count;
    const pgint_type *types; /* With their flags. */
    const char *const *names;
    marker null_marker;
    marker default_marker;
    size_t max_row_bytes;
    size_t batch_bytes;
    uint64_t reject_limit;
    bool indexable;       /* No byte has two roles that only the plain path can tell apart. */
    bool numeric_markers; /* A kernel could take a marker for a number. */
    bool ends_run[256];   /* The bytes that matter to finding a row's end. */
    void *storage;        /* Holds all that the pointers above point to. */
} format;

/* On failure, explains in `why` and leaves nothing to free. */
pgint_status pgint_format_init(format *f, const pgint_options *options, message *why);
void pgint_format_free(format *f);

ALWAYS_INLINE pgint_type column_type(const format *f, size_t column) {
    return f->types[column] & TYPE_MASK;
}

ALWAYS_INLINE bool is_marker(marker m, const char *text, size_t len) {
    if (len != m.len)
        return false;
    for (size_t i = 0; i < len; i++)
        if (text[i] != m.text[i])
            return false;
    return true;
}

#endif
