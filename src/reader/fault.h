/* What is wrong with a row. It points into memory that will be reused; error.h makes a copy. */
#ifndef PGINT_READER_FAULT_H
#define PGINT_READER_FAULT_H

#include <pgint/reader.h>
#include <stdbool.h>

typedef struct {
    pgint_cause cause;   /* 0 if there is no fault. */
    pgint_status status; /* Only for a bad value; other causes imply theirs. */
    const char *hint;    /* Only for a bad value, too. */
    bool has_column;
    size_t column;
    const char *value;
    size_t value_len;
    const pgint_field *fields;
    size_t fields_found;
} fault;

#endif
