/*
 * Dispatch for the calls that parse one value. Each jumps through a function pointer, its slot. A
 * slot starts out pointing to a stub, which fills the slots with the kernel's functions and repeats
 * the call.
 *
 * So a call pays one indirect jump. A comparison and a direct jump would save about a twentieth,
 * for only one kernel, and ifunc does not work with musl or MinGW.
 */
#ifndef PGINT_VALUE_SLOTS_H
#define PGINT_VALUE_SLOTS_H

#include <stdatomic.h>

/* Relaxed order is enough: a slot points to code, so there is no data to publish with it. */
#define READ_SLOT(slot)            atomic_load_explicit(&(slot), memory_order_relaxed)
#define WRITE_SLOT(slot, function) atomic_store_explicit(&(slot), function, memory_order_relaxed)

/* Tests and benchmarks call these after forcing a kernel. */
void pgint_fill_value_slots(void);
void pgint_fill_scan_slots(void);
void pgint_fill_from_chars_slots(void);
void pgint_fill_typed_value_slots(void);

#endif
