/* The columns' types, from a pass over the whole file. */
#ifndef PGINT_CLI_INFER_H
#define PGINT_CLI_INFER_H

#include "harvest.h"
#include "layout.h"

/* Settles the layout's types and says them. Returns whether a column has turned out to be text. */
bool infer_types(layout *l, const tally *total);

#endif
