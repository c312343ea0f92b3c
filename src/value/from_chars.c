/* The pgint_from_chars calls, up to 64 bits. slots.h explains the dispatch. */
#include <pgint/plain.h>

#include "../kernel/value_table.h"
#include "slots.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `c_type` declares.
#define DEFINE_CALL(name, c_type, type)                                                          \
    static pgint_status first_##name(const char *s, size_t len, void *out, size_t *used) {       \
        pgint_fill_from_chars_slots();                                                           \
        return pgint_from_chars_##name(s, len, out, used);                                       \
    }                                                                                            \
    static scan_function *_Atomic slot_##name = first_##name;                                    \
    pgint_status pgint_from_chars_##name(const char *s, size_t len, c_type *out, size_t *used) { \
        return READ_SLOT(slot_##name)(s, len, out, used);                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

EACH_C_INTEGER(DEFINE_CALL)

void pgint_fill_from_chars_slots(void) {
    const from_chars_table table = pgint_from_chars_table();
#define FILL_SLOT(name, c_type, type) WRITE_SLOT(slot_##name, table.name);
    EACH_C_INTEGER(FILL_SLOT)
}
