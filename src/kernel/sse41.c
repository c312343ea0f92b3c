/* The SSE4.1 kernel. */
#define VEC_BITS 128
#include "x86.h"

#include "vector_convert.h"
#include "vector_line.h"
#include "vector_value.h"

#include "define.h"

DEFINE_KERNEL(sse41);
