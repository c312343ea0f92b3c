#include "kernels.h"

#include <stdlib.h>

#include "kernel/kernels.h"
#include "value/slots.h"

bool use_kernel(size_t index) {
    static uint64_t usable; /* Cached, since CPUID is slow in a virtual machine. */
    if (!usable) {
        usable = pgint_kernels_usable();
        FOR_EACH_BIT (kernel, getenv("PGINT_TEST_CHOSEN_ONLY") ? usable : 0)
            if (pgint_kernel_name((kernel_id)kernel) == pgint_kernel())
                usable = UINT64_C(1) << kernel;
    }
    FOR_EACH_BIT (kernel, usable)
        if (index-- == 0) {
            pgint_kernel_force((kernel_id)kernel);
            pgint_fill_value_slots();
            pgint_fill_scan_slots();
            pgint_fill_from_chars_slots();
            pgint_fill_typed_value_slots();
            return true;
        }
    return false;
}
