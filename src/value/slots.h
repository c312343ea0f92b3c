/*
 * Single values keep their kernel's functions in slots. Each slot starts with a function that fills
 * them all and then calls again.
 *
 * So a call pays one indirect jump. A comparison and a direct jump would save about a twentieth,
 * for only one kernel, and ifunc does not work with musl or MinGW.
 */
#ifndef PGINT_VALUE_SLOTS_H
#define PGINT_VALUE_SLOTS_H

#include <stdatomic.h>

/* A slot points to code, so there is nothing for a stronger order to publish. */
#define READ_SLOT(slot)            atomic_load_explicit(&(slot), memory_order_relaxed)
#define WRITE_SLOT(slot, function) atomic_store_explicit(&(slot), function, memory_order_relaxed)

/* Tests and benchmarks call these after forcing a kernel. */
void pgint_fill_value_slots(void);
void pgint_fill_scan_slots(void);
void pgint_fill_from_chars_slots(void);
void pgint_fill_typed_value_slots(void);

#endif
