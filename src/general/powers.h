/* Powers of ten. scripts/make_powers.py makes the tables. */
#ifndef PGINT_GENERAL_POWERS_H
#define PGINT_GENERAL_POWERS_H

#include "target.h"
#include "wide.h"

enum { WORD_DIGITS = 19 }; /* A uint64_t holds any so many. */

/* Times so many digits, lesser powers give a float of zero, and greater ones infinity. */
enum { MIN_POWER = -342, GREATEST_POWER = 308 };

/* The first 64 bits of each, rounded down. */
extern INTERNAL const uint64_t pgint_powers_of_ten[GREATEST_POWER - MIN_POWER + 1];

/* Exact, from 10^0. */
extern INTERNAL const wide pgint_whole_powers[DECIMAL_DIGITS + 1];

#endif
