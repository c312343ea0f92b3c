/* The kernels that an x86-64 host may lack. They, and dispatch.c, are built with this first. */
#ifndef TEST_EMULATED_H
#define TEST_EMULATED_H

#define EACH_EMULATED_KERNEL(X, argument)       \
    X(neon, scalar, cpu_runs_sse41(), argument) \
    X(avx512_emulated, avx2, !cpu_runs_avx512(), argument)

#endif
