/*
 * Whether something may call a volatile function, and so see which rows are in the table yet. These
 * only read the catalogs. They simplify nothing, since that runs functions and can fail.
 */
#ifndef PGINT_POSTGRES_VOLATILITY_H
#define PGINT_POSTGRES_VOLATILITY_H

#include "postgres.h"

#include "nodes/nodes.h"

bool expression_is_volatile(Node *expression);

/* The same, but for nextval, which cannot see the table. Accepts null. */
bool default_is_volatile(Node *expression);

/* Of reading a value of the type: input functions and domain checks, at any depth. */
bool input_is_volatile(Oid type);

#endif
