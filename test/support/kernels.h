/*
 * Running the same code on every kernel. On x86-64 that includes NEON, and AVX-512 if the CPU lacks
 * it, emulated by SIMDe. PGINT_TEST_CHOSEN_ONLY keeps a slow machine to the kernel that it chooses.
 */
#ifndef TEST_KERNELS_H
#define TEST_KERNELS_H

#include <pgint.h>
#include <stdbool.h>

/* Makes kernel number `index` the one in use; false after the last. A reader keeps its own. */
bool use_kernel(size_t index);

#define FOR_EACH_KERNEL(index) for (size_t index = 0; use_kernel(index); (index)++)
#define FOR_EACH_TYPE(type)    for (pgint_type type = PGINT_I16; (type) <= PGINT_I64; (type) *= 2)

#endif
