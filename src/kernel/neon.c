/* The NEON kernel, for little-endian AArch64. */
#include "neon.h"

#include "vector_convert.h"
#include "vector_line.h"
#include "vector_value.h"

#include "define.h"

DEFINE_KERNEL(neon);
