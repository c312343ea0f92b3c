/* Single plain decimals. Their slots are apart from value.c's, for a program to link only one set.
 */
#include <pgint/plain.h>
#include <stdatomic.h>

#include "../general/integer.h"
#include "../kernel/value_table.h"
#include "short.h"
#include "slots.h"

typedef struct {
    scan_function *_Atomic in_buffer;
    scan_function *_Atomic alone;
} from_chars_slots;

ALWAYS_INLINE pgint_status from_chars(const char *s, size_t len, void *out, size_t *used,
                                      from_chars_slots *slots, integer_type type) {
    if (LIKELY(len >= kernel_scan_min(type)))
        return accept_short_start(s, out, used, type)
                   ? PGINT_OK
                   : atomic_load_explicit(&slots->in_buffer, memory_order_relaxed)(s, len, out,
                                                                                   used);
    if (len >= KERNEL_PARSE_MIN)
        return atomic_load_explicit(&slots->alone, memory_order_relaxed)(s, len, out, used);
    *used = len;
    return accept_short_exactly(s, len, out, type)
               ? PGINT_OK
               : pgint_general_from_chars(s, len, out, used, type);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `c_type` declares.
#define DEFINE_ENTRY_POINT(name, c_type, type)                                                   \
    static pgint_status first_##name(const char *s, size_t len, void *out, size_t *used) {       \
        pgint_fill_from_chars_slots();                                                           \
        return pgint_from_chars_##name(s, len, out, used);                                       \
    }                                                                                            \
    static from_chars_slots slots_##name = {first_##name, first_##name};                         \
    pgint_status pgint_from_chars_##name(const char *s, size_t len, c_type *out, size_t *used) { \
        return from_chars(s, len, out, used, &slots_##name, type);                               \
    }
// NOLINTEND(bugprone-macro-parentheses)

EACH_C_INTEGER(DEFINE_ENTRY_POINT)

void pgint_fill_from_chars_slots(void) {
    const from_chars_table table = pgint_from_chars_table();
#define STORE_SLOTS(name, c_type, type)                                                         \
    atomic_store_explicit(&slots_##name.in_buffer, table.name.in_buffer, memory_order_relaxed); \
    atomic_store_explicit(&slots_##name.alone, table.name.alone, memory_order_relaxed);
    EACH_C_INTEGER(STORE_SLOTS)
}
