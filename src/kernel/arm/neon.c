/* The NEON kernel, for little-endian AArch64. */
#include "vectors.h"

#include "../generic/convert.h"
#include "../generic/exact_load.h"
#include "../generic/segment.h"
#include "../generic/stripe.h"
#include "../generic/value.h"
#include "u64_lanes.h"

#include "../generic/slots.h"
#include "../generic/typed/numeral_slots.h"
#include "../generic/value_slots.h"

#include "../generic/typed/slots.h"

DEFINE_KERNEL(neon)
