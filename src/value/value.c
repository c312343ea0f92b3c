/* Single values in PostgreSQL's grammar. */
#include <pgint/value.h>

#include "../kernel/value_table.h"
#include "slots.h"

#define DEFINE_CALLS(bits)                                                            \
    static pgint_status first_parse_##bits(const char *s, size_t len, void *out) {    \
        pgint_fill_value_slots();                                                     \
        return pgint_parse_i##bits(s, len, out);                                      \
    }                                                                                 \
    static pgint_status first_strtoint_##bits(const char *s, void *out) {             \
        pgint_fill_value_slots();                                                     \
        return pgint_strtoint##bits(s, out);                                          \
    }                                                                                 \
    static parse_function *_Atomic parse_##bits = first_parse_##bits;                 \
    static strtoint_function *_Atomic strtoint_##bits = first_strtoint_##bits;        \
                                                                                      \
    pgint_status pgint_parse_i##bits(const char *s, size_t len, int##bits##_t *out) { \
        return READ_SLOT(parse_##bits)(s, len, out);                                  \
    }                                                                                 \
    pgint_status pgint_strtoint##bits(const char *s, int##bits##_t *out) {            \
        return READ_SLOT(strtoint_##bits)(s, out);                                    \
    }

DEFINE_CALLS(16)
DEFINE_CALLS(32)
DEFINE_CALLS(64)

void pgint_fill_value_slots(void) {
    const value_table table = pgint_value_table();
#define FILL_SLOTS(bits)                                              \
    WRITE_SLOT(parse_##bits, table.parse[type_index(PGINT_I##bits)]); \
    WRITE_SLOT(strtoint_##bits, table.strtoint[type_index(PGINT_I##bits)])
    FILL_SLOTS(16);
    FILL_SLOTS(32);
    FILL_SLOTS(64);
}
