/* The columns' types, from a pass over the whole file. */
#ifndef PGINT_CLI_INFER_H
#define PGINT_CLI_INFER_H

#include "../detect/plan.h"
#include "harvest.h"

/* The plan with its types settled. Says them on stderr. */
plan infer_types(const plan *guess, const tally *total, text *warnings);

#endif
