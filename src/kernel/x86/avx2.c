/* The AVX2 kernel, which also uses BMI1, BMI2 and POPCNT. */
#define VEC_BITS 256
#include "vectors.h"

#include "../generic/convert.h"
#include "../generic/stripe.h"
#include "../generic/value.h"

#include "../generic/slots.h"

#include "words.h"

#include "../generic/typed/slots.h"

DEFINE_KERNEL(avx2)
