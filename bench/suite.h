/* What all cases share. A case is named LAYER/WORKLOAD/CONTENDER, then ".KERNEL" if pgint's. */
#ifndef BENCH_SUITE_H
#define BENCH_SUITE_H

#include "kernel/kernels.h"
#include "shim.h"

/* The start of every case's context. */
typedef struct {
    kernel_id kernel; /* Irrelevant to a rival's case. */
} case_header;

/* Registers a rival's case once, and one of pgint's once for each kernel that the CPU runs. */
void register_case(const char *layer, const char *data, const char *contender, bool is_pgint,
                   bench_case functions, case_header *context, size_t size);

/* Switches to the case's kernel. */
void enter_case(const case_header *context);

/* Reads every byte and does nothing else: a lower bound on the time of columns and rows. */
void read_plainly(const void *bytes, size_t len);

#endif
