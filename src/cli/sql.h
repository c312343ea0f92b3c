/* The statements that load a checked file. */
#ifndef PGINT_CLI_SQL_H
#define PGINT_CLI_SQL_H

#include "layout.h"
#include "summary.h"

/* CREATE TABLE and \copy, safe both to run and to show. */
void add_statements(text *out, const layout *l, const summary *summaries);

#endif
