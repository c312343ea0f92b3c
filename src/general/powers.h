/* Powers of ten. scripts/make_powers.py makes the tables. */
#ifndef PGINT_GENERAL_POWERS_H
#define PGINT_GENERAL_POWERS_H

#include "target.h"
#include "wide.h"

enum { WORD_DIGITS = 19 }; /* Any number of this many digits fits a uint64_t. */

/* Beyond these powers, a nonzero number of up to WORD_DIGITS digits gives zero or infinity. */
enum { MIN_POWER = -342, MAX_POWER = 308 };

/* The leading 64 bits of each power from 10^MIN_POWER on, truncated. */
extern INTERNAL const uint64_t pgint_powers_of_ten[MAX_POWER - MIN_POWER + 1];

/* Exact, from 10^0. */
extern INTERNAL const wide pgint_whole_powers[DECIMAL_DIGITS + 1];

#endif
