/* Exhaustive checks, through every entry point and kernel. Each returns its count of strings. */
#ifndef PROOF_SWEEPS_H
#define PROOF_SWEEPS_H

#include <stdint.h>

/* Powers of two and ten, their neighbours, and values that wrap into range, in every base. */
uint64_t sweep_edges(void);

/* Every int16 in every base, and well beyond the type's range on both sides. */
uint64_t sweep_int16(void);

/* Every string of up to three bytes. */
uint64_t sweep_short_strings(void);

/* Every int32, in decimal. Checks part `share` (from 1) of `shares`, so processes can divide it. */
uint64_t sweep_int32(uint64_t share, uint64_t shares);

/*
 * Every date, time of day and UTC offset, the invalid ones next to them, and every fraction of a
 * second at every precision.
 */
uint64_t sweep_calendar(void);

/* Floats of 1 to 21 digits, at every power of ten in the normal range. */
uint64_t sweep_floats(void);

#endif
