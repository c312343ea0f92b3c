/* Rows as plain COPY text. */
#ifndef PGINT_CLI_WRITER_H
#define PGINT_CLI_WRITER_H

#include "../base/vector.h"

/* Writes the rows [from, to) of a batch's first `count` columns. */
void write_rows(text *out, const pgint_batch *batch, const pgint_type *types, size_t count,
                size_t from, size_t to);

/* Each writes one field and a tab. */
void write_integer(text *out, int64_t value);
void write_field(text *out, const pgint_field *field);
/* Turns the last tab into a line end. */
void end_row(text *out);

#endif
