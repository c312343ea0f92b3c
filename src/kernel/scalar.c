/* The scalar kernel, for any CPU and either byte order. */
#include "swar.h"
#include "swar_line.h"

#include "define.h"

DEFINE_KERNEL(scalar);
