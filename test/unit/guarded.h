/* Memory between two inaccessible pages, so that a stray read or write faults. */
#ifndef TEST_GUARDED_H
#define TEST_GUARDED_H

#include <stddef.h>

typedef struct {
    char *begin;
    char *end;
} guarded;

/* At least `size` bytes, which last as long as the test. */
guarded guarded_new(size_t size);

/* These copy the bytes next to the leading or trailing guard page, and return the copy. */
void *against_begin(guarded memory, const void *bytes, size_t len);
void *against_end(guarded memory, const void *bytes, size_t len);

#endif
