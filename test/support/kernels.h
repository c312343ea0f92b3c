/*
 * Runs the same code on every kernel. On x86-64 that includes NEON, and AVX-512 if the CPU lacks
 * it, both emulated by SIMDe. If PGINT_TEST_CHOSEN_ONLY is set, only the kernel that the library
 * chooses is run, to save time on a slow machine.
 */
#ifndef TEST_KERNELS_H
#define TEST_KERNELS_H

#include <pgint.h>
#include <stdbool.h>

/*
 * Switches to kernel number `index`, or returns false if there is none. An existing reader keeps
 * the kernel that it was created with.
 */
bool use_kernel(size_t index);

#define FOR_EACH_KERNEL(index) for (size_t index = 0; use_kernel(index); (index)++)
#define FOR_EACH_TYPE(type)    for (pgint_type type = PGINT_I16; (type) <= PGINT_I64; (type) *= 2)

#endif
