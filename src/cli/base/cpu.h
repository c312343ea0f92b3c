/* For loops that the compiler vectorises: write one ALWAYS_INLINE, and wrap a copy FOR_AVX2. */
#ifndef PGINT_CLI_CPU_H
#define PGINT_CLI_CPU_H

#include <stdbool.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__) || defined(__i386__)
#define FOR_AVX2 __attribute__((target("avx2")))
static inline bool has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}
#else
#define FOR_AVX2
static inline bool has_avx2(void) {
    return false;
}
#endif

#endif
