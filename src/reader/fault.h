/* A fault as it is found, pointing into memory that is about to be reused. error.h keeps one. */
#ifndef PGINT_READER_FAULT_H
#define PGINT_READER_FAULT_H

#include <pgint/reader.h>
#include <stdbool.h>

typedef struct {
    pgint_cause cause;   /* 0 if there is no fault. */
    pgint_status status; /* Only for a bad value; other causes imply theirs. */
    const char *hint;    /* The same. */
    bool has_column;
    size_t column;
    const char *value;
    size_t value_len;
    const pgint_field *fields;
    size_t fields_found;
} fault;

#endif
