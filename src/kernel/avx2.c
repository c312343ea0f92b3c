/* The AVX2 kernel, which also uses BMI1, BMI2 and POPCNT. */
#define VEC_BITS 256
#include "x86.h"

#include "vector_convert.h"
#include "vector_line.h"
#include "vector_value.h"

#include "define.h"

DEFINE_KERNEL(avx2);
