/* Single values keep their kernel's loops in slots, which the first call fills. */
#ifndef PGINT_VALUE_SLOTS_H
#define PGINT_VALUE_SLOTS_H

/* Tests and benchmarks call these after forcing a kernel. */
void pgint_fill_value_slots(void);
void pgint_fill_from_chars_slots(void);

#endif
