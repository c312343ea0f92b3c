/*
 * A kernel is the set of fast paths for one instruction set. It accepts plain input and declines
 * all else. It never reports an error itself, so every kernel agrees with the general parser by
 * construction.
 *
 * Its loops are reached through tables, one for each layer, so that a program links only the loops
 * of the layers that it calls. A table is filled slot by slot: by the scalar kernel first, then by
 * each kernel that the chosen one builds on, and last by the chosen one. Each overwrites only the
 * slots that it makes faster.
 */
#ifndef PGINT_KERNEL_KERNELS_H
#define PGINT_KERNEL_KERNELS_H

#include "../base/bits.h"

/* X(name, the kernel that it builds on, whether this CPU runs it, argument), the best last. */
#if defined(__x86_64__)
#define KERNELS_FOR_X86
#define EACH_VECTOR_KERNEL(X, argument)          \
    X(sse41, scalar, cpu_runs_sse41(), argument) \
    X(avx2, sse41, cpu_runs_avx2(), argument)    \
    X(avx512, avx2, cpu_runs_avx512(), argument)
#elif defined(__i386__)
#define KERNELS_FOR_X86
#define EACH_VECTOR_KERNEL(X, argument)          \
    X(sse41, scalar, cpu_runs_sse41(), argument) \
    X(avx2, sse41, cpu_runs_avx2(), argument)
#elif defined(__AARCH64EL__)
#define KERNELS_FOR_ARM
#define EACH_VECTOR_KERNEL(X, argument) X(neon, scalar, true, argument)
#else
#define EACH_VECTOR_KERNEL(X, argument)
#endif

/* The tests add other CPUs' kernels, emulated. These are never chosen. */
#ifndef EACH_EMULATED_KERNEL
#define EACH_EMULATED_KERNEL(X, argument)
#endif

#define EACH_NATIVE_KERNEL(X, argument) \
    X(scalar, nothing, true, argument) EACH_VECTOR_KERNEL(X, argument)
#define EACH_KERNEL(X, argument) EACH_NATIVE_KERNEL(X, argument) EACH_EMULATED_KERNEL(X, argument)

/* A kernel's place in EACH_KERNEL. */
typedef unsigned kernel_id;

/* A bit for each kernel that this CPU runs. */
uint64_t pgint_kernels_usable(void);

const char *pgint_kernel_name(kernel_id kernel);

/*
 * For tests and benchmarks. Existing readers, and slots that are already filled (value/slots.h),
 * keep the previous kernel.
 */
void pgint_kernel_force(kernel_id kernel);

/* Declares pgint_LAYER_table(), of the kernel in use, and each kernel's function that fills it. */
#define DECLARE_FILL(name, base, runs, layer) \
    void pgint_##name##_fill_##layer(layer##_table *table);
#define DECLARE_TABLE(layer)         \
    EACH_KERNEL(DECLARE_FILL, layer) \
    layer##_table pgint_##layer##_table(void)

/* The last line of a kernel's file, which has a function fill_LAYER for each layer. */
#define DEFINE_FILL(name, layer)                             \
    void pgint_##name##_fill_##layer(layer##_table *table) { \
        fill_##layer(table);                                 \
    }
#define DEFINE_KERNEL(name)       \
    DEFINE_FILL(name, value)      \
    DEFINE_FILL(name, scan)       \
    DEFINE_FILL(name, from_chars) \
    DEFINE_FILL(name, column)     \
    DEFINE_FILL(name, list)       \
    DEFINE_FILL(name, row) DEFINE_FILL(name, typed) DEFINE_FILL(name, typed_value)

/* Defines an empty fill_LAYER, for a layer in which the kernel makes nothing faster. */
#define INHERIT(layer)                               \
    static void fill_##layer(layer##_table *table) { \
        (void)table;                                 \
    }

/* Fills a slot for each integer type with the functions slot_16, slot_32 and slot_64. */
#define FILL_EACH_WIDTH(table, slot) \
    ((table)->slot[0] = slot##_16, (table)->slot[1] = slot##_32, (table)->slot[2] = slot##_64)

#endif
