/* Which kernels an x86 CPU runs. Each test covers all that the kernel's compiler flags turn on. */
#ifndef PGINT_KERNEL_X86_CPU_H
#define PGINT_KERNEL_X86_CPU_H

#include <cpuid.h>

#include "../../base/bits.h"

typedef struct {
    unsigned eax, ebx, ecx, edx;
} cpuid_leaf;

/* All zero if the CPU has no such leaf. */
static inline cpuid_leaf read_cpuid(unsigned number) {
    cpuid_leaf leaf = {0};
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

static inline bool has_all(unsigned features, unsigned wanted) {
    return (features & wanted) == wanted;
}

enum { XMM_AND_YMM = 0x06, MASKS_AND_ZMM = 0xE0 };

/* Whether the operating system saves those registers. The CPU must have OSXSAVE. */
static inline bool system_saves(unsigned registers) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return has_all(low, registers);
}

static inline bool cpu_runs_sse41(void) {
    return has_all(read_cpuid(1).ecx, bit_SSE3 | bit_SSSE3 | bit_SSE4_1);
}

static inline bool cpu_runs_avx2(void) {
    return has_all(read_cpuid(1).ecx, bit_SSE4_2 | bit_POPCNT | bit_OSXSAVE | bit_AVX) &&
           system_saves(XMM_AND_YMM) && has_all(read_cpuid(7).ebx, bit_AVX2 | bit_BMI | bit_BMI2);
}

/* For a CPU that runs AVX2. */
static inline bool cpu_runs_avx512(void) {
    const cpuid_leaf features = read_cpuid(7);
    return has_all(read_cpuid(1).ecx, bit_FMA | bit_F16C) && system_saves(MASKS_AND_ZMM) &&
           has_all(features.ebx, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL) &&
           has_all(features.ecx, bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512VNNI);
}

#endif
