/* The NEON kernel, for little-endian AArch64. */
#include "vectors.h"

#include "../generic/convert.h"
#include "../generic/stripe.h"

#include "../generic/slots.h"
#include "../value_table.h"

#include "words.h"

#include "../generic/typed/slots.h"

INHERIT(value)
INHERIT(from_chars)

DEFINE_KERNEL(neon)
