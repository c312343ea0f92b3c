/*
 * The kernels that the tests emulate on x86-64. The build includes this header first (-include) in
 * their sources and in dispatch.c.
 */
#ifndef TEST_EMULATED_H
#define TEST_EMULATED_H

#define EACH_EMULATED_KERNEL(X, argument)       \
    X(neon, scalar, cpu_runs_sse41(), argument) \
    X(avx512_emulated, avx2, !cpu_runs_avx512(), argument)

#endif
