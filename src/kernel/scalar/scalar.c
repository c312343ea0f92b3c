/* The scalar kernel, for any CPU and either byte order. */
#include "swar.h"
#include "swar_lanes.h"
#include "swar_stripe.h"
#include "value.h"

#include "../generic/slots.h"
#include "../generic/value_slots.h"

#include "numerals.h"
#include "typed_values.h"

#include "../generic/typed/slots.h"

DEFINE_KERNEL(scalar)
