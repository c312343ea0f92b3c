/* Whole families of strings, through every entry point and kernel. Each returns how many. */
#ifndef PROOF_SWEEPS_H
#define PROOF_SWEEPS_H

#include <stdint.h>

/* Powers of two and ten with their neighbours, and what wraps back into range, in every base. */
uint64_t sweep_edges(void);

/* In every base, and well beyond the type's range on both sides. */
uint64_t sweep_int16(void);

/* Every string of up to three bytes. */
uint64_t sweep_short_strings(void);

/* In decimal. The work comes in equal shares, numbered from 1, for processes to divide. */
uint64_t sweep_int32(uint64_t share, uint64_t shares);

/* Every date, time of day and offset, with those just beyond, and every fraction's roundings. */
uint64_t sweep_calendar(void);

/* Floats of 1 to 21 digits, at every power of ten in the normal range. */
uint64_t sweep_floats(void);

#endif
