/* The integer that starts a buffer, in PostgreSQL's grammar. */
#include <pgint/value.h>

#include "../kernel/value_table.h"
#include "slots.h"

#define DEFINE_CALL(bits)                                                                          \
    static pgint_status first_scan_##bits(const char *s, size_t len, void *out, size_t *used) {    \
        pgint_fill_scan_slots();                                                                   \
        return pgint_scan_i##bits(s, len, out, used);                                              \
    }                                                                                              \
    static scan_function *_Atomic scan_##bits = first_scan_##bits;                                 \
    pgint_status pgint_scan_i##bits(const char *s, size_t len, int##bits##_t *out, size_t *used) { \
        return READ_SLOT(scan_##bits)(s, len, out, used);                                          \
    }

DEFINE_CALL(16)
DEFINE_CALL(32)
DEFINE_CALL(64)

void pgint_fill_scan_slots(void) {
    const scan_table table = pgint_scan_table();
    WRITE_SLOT(scan_16, table.scan[type_index(PGINT_I16)]);
    WRITE_SLOT(scan_32, table.scan[type_index(PGINT_I32)]);
    WRITE_SLOT(scan_64, table.scan[type_index(PGINT_I64)]);
}
