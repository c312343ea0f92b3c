/* An error must outlive the input, so each is one record with copies of all that it points to. */
#ifndef PGINT_READER_ERROR_H
#define PGINT_READER_ERROR_H

#include "fault.h"
#include "format.h"

typedef struct {
    pgint_error error; /* First, so that pgint_error_message finds the rest. */
    const format *format;
} error_record;

/* The bytes that pgint_error_write needs, rounded up so that a following record is aligned. */
size_t pgint_error_size(const format *f, const fault *why, const pgint_row *row);

pgint_error *pgint_error_write(void *memory, const format *f, const fault *why,
                               const pgint_row *row);

/* The message for a row that has `found` fields instead of `wanted`. */
void pgint_write_field_count(message *m, const char *const *names, size_t wanted, size_t found);

/* Builds the error in *record, without allocating. */
pgint_error *pgint_error_out_of_memory(error_record *record, const format *f,
                                       const pgint_position *pos);

#endif
