/* The AVX2 kernel, which also uses BMI1, BMI2 and POPCNT. */
#if !defined(__AVX2__) || !defined(__BMI__) || !defined(__BMI2__)
#error "This file needs flags of its own. Build with CMake or scripts/amalgamate: docs/building.md"
#endif

#define VEC_BITS 256
#include "vectors.h"

#include "../generic/convert.h"
#include "../generic/exact_load.h"
#include "../generic/segment.h"
#include "../generic/stripe.h"
#include "../generic/value.h"
#include "c_strings.h"
#include "mingw.h"
#include "u64_lanes.h"

#include "../generic/slots.h"
#include "../generic/typed/numeral_slots.h"
#include "../generic/value_slots.h"

#include "../generic/typed/slots.h"

DEFINE_KERNEL(avx2)
