#include "kernels.h"

#include "kernel/kernel.h"

bool use_kernel(size_t index) {
    /* Listed once, since CPUID is slow in a virtual machine. */
    static const kernel *usable[KERNELS_MAX];
    static size_t count;
    if (count == 0) {
        count = pgint_kernels_usable(usable);
#ifdef EMULATED_NEON
        if (count > 1) /* The emulation is compiled for SSE4.1. */
            usable[count++] = &pgint_kernel_neon;
#endif
    }
    if (index < count)
        pgint_kernel_active = usable[index];
    return index < count;
}
