#include "suite.h"

#include <stdio.h>

#include "value/slots.h"

void register_case(const char *layer, const char *data, const char *contender, bool is_pgint,
                   bench_case functions, case_header *context, size_t size) {
    FOR_EACH_BIT (kernel, is_pgint ? pgint_kernels_usable() : 1) {
        char name[128];
        context->kernel = (kernel_id)kernel;
        (void)snprintf(name, sizeof name, "%s/%s/%s%s%s", layer, data, contender,
                       is_pgint ? "." : "", is_pgint ? pgint_kernel_name(context->kernel) : "");
        bench_register(name, functions, context, size);
    }
}

void enter_case(const case_header *context) {
    pgint_kernel_force(context->kernel);
    pgint_fill_value_slots();
    pgint_fill_scan_slots();
    pgint_fill_from_chars_slots();
    pgint_fill_typed_value_slots();
}

void read_plainly(const void *bytes, size_t len) {
    uint64_t all = 0;
    for (size_t at = 0; at + 8 <= len; at += 8)
        all |= load64((const char *)bytes + at);
    __asm__ volatile("" : : "g"(all));
}
