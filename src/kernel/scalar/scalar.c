/* The scalar kernel, for any CPU and either byte order. */
#include "swar.h"
#include "swar_stripe.h"

#include "../generic/slots.h"

FILL_EVERY_SLOT(scalar)
