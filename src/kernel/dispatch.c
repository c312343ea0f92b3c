/*
 * Chooses the kernel at first use, and fills its tables. Threads that race here all make the same
 * choice, so there is no lock.
 */
#include <stdatomic.h>
#include <stdlib.h>

#include "column_table.h"
#include "list_table.h"
#include "row_table.h"
#include "typed_table.h"
#include "typed_value_table.h"
#include "value_table.h"

#ifdef KERNELS_FOR_X86
#include "x86/cpu.h"
#endif

/* ---- The choice ---- */

#define ID(name, base, runs, unused) KERNEL_##name,
enum { EACH_KERNEL(ID, ) KERNEL_COUNT };

#define BIT(name, base, runs, unused) | 1 << KERNEL_##name
enum { NATIVE_KERNELS = 0 EACH_NATIVE_KERNEL(BIT, ) };

/* A bit for the kernel, and for each that it builds on. */
#define LINEAGE(name, base, runs, unused) LINEAGE_##name = LINEAGE_##base | 1 << KERNEL_##name,
enum { LINEAGE_nothing = 0, EACH_KERNEL(LINEAGE, ) };

#define FACTS(name, base, runs, unused) {#name, LINEAGE_##name},
static const struct {
    const char *name;
    unsigned lineage;
} kernels[] = {EACH_KERNEL(FACTS, )};

uint64_t pgint_kernels_usable(void) {
    uint64_t usable = 0;
#define ADD_IF_USABLE(name, base, runs, unused)                \
    if ((usable & LINEAGE_##base) == LINEAGE_##base && (runs)) \
        usable |= 1 << KERNEL_##name;
    EACH_KERNEL(ADD_IF_USABLE, )
    return usable;
}

const char *pgint_kernel_name(kernel_id kernel) {
    return kernels[kernel].name;
}

static kernel_id choose(void) {
    const uint64_t usable = pgint_kernels_usable() & NATIVE_KERNELS;
    const char *wanted = getenv("PGINT_KERNEL");
    FOR_EACH_BIT (kernel, wanted ? usable : 0)
        if (strcmp(wanted, kernels[kernel].name) == 0)
            return (kernel_id)kernel;
    return highest_bit(usable);
}

static _Atomic kernel_id chosen = KERNEL_COUNT;

void pgint_kernel_force(kernel_id kernel) {
    atomic_store_explicit(&chosen, kernel, memory_order_relaxed);
}

static kernel_id kernel_in_use(void) {
    kernel_id kernel = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (UNLIKELY(kernel == KERNEL_COUNT))
        pgint_kernel_force(kernel = choose());
    return kernel;
}

const char *pgint_kernel(void) {
    return pgint_kernel_name(kernel_in_use());
}

/* ---- The tables ---- */

#define FILL(name, base, runs, layer) \
    if (lineage >> KERNEL_##name & 1) \
        pgint_##name##_fill_##layer(&table);

#define DEFINE_TABLE(layer)                                        \
    layer##_table pgint_##layer##_table(void) {                    \
        const unsigned lineage = kernels[kernel_in_use()].lineage; \
        layer##_table table = {0};                                 \
        EACH_KERNEL(FILL, layer)                                   \
        return table;                                              \
    }

DEFINE_TABLE(value)
DEFINE_TABLE(scan)
DEFINE_TABLE(from_chars)
DEFINE_TABLE(column)
DEFINE_TABLE(list)
DEFINE_TABLE(row)
DEFINE_TABLE(typed)
DEFINE_TABLE(typed_value)
