/* Other CPUs' kernels, for an x86-64 host. Their files, and dispatch.c, are built with this first.
 */
#ifndef TEST_EMULATED_H
#define TEST_EMULATED_H

#define EACH_EMULATED_KERNEL(X, argument) X(neon, scalar, cpu_runs_sse41(), argument)

#endif
