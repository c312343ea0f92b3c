/* The second look at a row that the reader has refused. */
#ifndef PGINT_CLI_REPAIR_H
#define PGINT_CLI_REPAIR_H

#include "rows.h"

/* Takes the row as it would stand in a clean file, or else counts it as bad. */
void repair_row(row_reader *r, const pgint_error *error);
/* The same for a row that the reader has accepted with something in its padding. */
void repair_padded_row(row_reader *r, const pgint_row *row);

void count_bad_row(row_reader *r, const fault *f);
/* Adds a refused row's values to the evidence of their columns. */
void weigh_fields(row_reader *r, const pgint_field *fields);
/* Whether a row of only delimiters is a spreadsheet's blank row, rather than COPY's row of NULLs.
 */
bool drops_bare_rows(const layout *l);

#endif
