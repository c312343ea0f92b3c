/* The calls that parse a single decimal, float, date, time, boolean or UUID. */
#include "../base/lookup.h"
#include "../kernel/typed_value_table.h"
#include "../value/slots.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these are lists of parameters and of arguments.
#define DEFINE_CALL(name, parameters, arguments)                         \
    static pgint_status first_##name parameters {                        \
        pgint_fill_typed_value_slots();                                  \
        return pgint_parse_##name arguments;                             \
    }                                                                    \
    static pgint_status(*_Atomic slot_##name) parameters = first_##name; \
    pgint_status pgint_parse_##name parameters {                         \
        return READ_SLOT(slot_##name) arguments;                         \
    }
// NOLINTEND(bugprone-macro-parentheses)

EACH_TYPED_VALUE(DEFINE_CALL)

void pgint_fill_typed_value_slots(void) {
    const typed_value_table table = pgint_typed_value_table();
#define FILL_SLOT(name, parameters, arguments) WRITE_SLOT(slot_##name, table.to_##name);
    EACH_TYPED_VALUE(FILL_SLOT)
}

/* ---- Booleans: parsed here, since that costs less than an indirect call to a kernel ---- */

enum { NO_BOOLEAN = 2 };

#define BOOLEAN_OF(unused, c)                                           \
    ((c) == '1' || ((c) | 0x20) == 't' || ((c) | 0x20) == 'y'   ? true  \
     : (c) == '0' || ((c) | 0x20) == 'f' || ((c) | 0x20) == 'n' ? false \
                                                                : NO_BOOLEAN)

static NEVER_INLINE pgint_status parse_any_bool(const char *s, size_t len, bool *out) {
    return pgint_general_value(s, len, (target){.kind = TO_BOOL}, out, NULL);
}

pgint_status pgint_parse_bool(const char *s, size_t len, bool *out) {
    static const uint8_t letters[] = {TABLE_256(BOOLEAN_OF, 0)};
    if (len == 1) {
        const uint8_t value = letters[(uint8_t)s[0]];
        *out = value & 1;
        return LIKELY(value != NO_BOOLEAN) ? PGINT_OK : parse_any_bool(s, len, out);
    }
    /* The length picks "true" or "false". Compare the last four letters, then the first. */
    static const char ends[2][5] = {"true", "alse"};
    if (LIKELY(len - 4 <= 1) &&
        LIKELY((load32(s + len - 4) | 0x20202020) == load32(ends[len - 4])) &&
        LIKELY((s[0] | 0x20) == "tf"[len - 4])) {
        *out = len == 4;
        return PGINT_OK;
    }
    return parse_any_bool(s, len, out);
}
