/* The NEON kernel, for little-endian AArch64. */
#include "vectors.h"

#include "../generic/convert.h"
#include "../generic/stripe.h"
#include "../generic/value.h"

#include "../generic/slots.h"

#include "words.h"

#include "../generic/typed/slots.h"

DEFINE_KERNEL(neon)
