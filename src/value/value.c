/* Single values in PostgreSQL's grammar. */
#include <pgint/value.h>
#include <stdatomic.h>

#include "../general/integer.h"
#include "../kernel/value_table.h"
#include "short.h"
#include "slots.h"

/* ---- The way to the kernel ---- */

static parse_function first_parse_16, first_parse_32, first_parse_64;
static strtoint_function first_strtoint_16, first_strtoint_32, first_strtoint_64;
static scan_function first_scan_16, first_scan_32, first_scan_64;

/*
 * A call pays one indirect jump through its slot. A comparison and a direct call measured no
 * faster, and ifunc does not work with musl or mingw.
 */
static struct {
    parse_function *_Atomic parse;
    strtoint_function *_Atomic strtoint;
    scan_function *_Atomic scan;
} slots[INTEGER_TYPES] = {{first_parse_16, first_strtoint_16, first_scan_16},
                          {first_parse_32, first_strtoint_32, first_scan_32},
                          {first_parse_64, first_strtoint_64, first_scan_64}};

/* A slot points to code, so there is nothing for a stronger order to publish. */
#define SLOT(type, name) atomic_load_explicit(&slots[type_index(type)].name, memory_order_relaxed)

void pgint_fill_value_slots(void) {
    const value_table table = pgint_value_table();
    for (size_t i = 0; i < INTEGER_TYPES; i++) {
        atomic_store_explicit(&slots[i].parse, table.parse[i], memory_order_relaxed);
        atomic_store_explicit(&slots[i].strtoint, table.strtoint[i], memory_order_relaxed);
        atomic_store_explicit(&slots[i].scan, table.scan[i], memory_order_relaxed);
    }
}

#define DEFINE_FIRST_CALLS(bits)                                                                \
    static pgint_status first_parse_##bits(const char *s, size_t len, void *out) {              \
        pgint_fill_value_slots();                                                               \
        return SLOT(PGINT_I##bits, parse)(s, len, out);                                         \
    }                                                                                           \
    static pgint_status first_strtoint_##bits(const char *s, void *out) {                       \
        pgint_fill_value_slots();                                                               \
        return SLOT(PGINT_I##bits, strtoint)(s, out);                                           \
    }                                                                                           \
    static pgint_status first_scan_##bits(const char *s, size_t len, void *out, size_t *used) { \
        pgint_fill_value_slots();                                                               \
        return SLOT(PGINT_I##bits, scan)(s, len, out, used);                                    \
    }

DEFINE_FIRST_CALLS(16)
DEFINE_FIRST_CALLS(32)
DEFINE_FIRST_CALLS(64)

/* ---- The entry points ---- */

ALWAYS_INLINE pgint_status parse(const char *s, size_t len, void *out, pgint_type type) {
    if (len >= KERNEL_PARSE_MIN)
        return SLOT(type, parse)(s, len, out);
    return accept_short_exactly(s, len, out, type) ? PGINT_OK
                                                   : pgint_general_parse(s, len, out, type);
}

ALWAYS_INLINE pgint_status strtoint(const char *s, void *out, pgint_type type) {
    bool accepted;
    if (UNLIKELY(!s[0]))
        accepted = false;
    else if (UNLIKELY(!s[1]))
        accepted = accept_digits(s, 1, out, type);
    else if (!s[2])
        accepted = accept_digits(s, 2, out, type) || accept_short_exactly(s, 2, out, type);
    else
        return accept_three_digits(s, out, type) ? PGINT_OK : SLOT(type, strtoint)(s, out);
    return accepted ? PGINT_OK : pgint_general_strtoint(s, out, type);
}

ALWAYS_INLINE pgint_status scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type) {
    if (UNLIKELY(len < kernel_scan_min(type)))
        return pgint_general_scan(s, len, out, used, type);
    return accept_short_start(s, out, used, type) ? PGINT_OK : SLOT(type, scan)(s, len, out, used);
}

#define DEFINE_VALUE_FUNCTIONS(bits)                                                               \
    pgint_status pgint_parse_i##bits(const char *s, size_t len, int##bits##_t *out) {              \
        return parse(s, len, out, PGINT_I##bits);                                                  \
    }                                                                                              \
    pgint_status pgint_strtoint##bits(const char *s, int##bits##_t *out) {                         \
        return strtoint(s, out, PGINT_I##bits);                                                    \
    }                                                                                              \
    pgint_status pgint_scan_i##bits(const char *s, size_t len, int##bits##_t *out, size_t *used) { \
        return scan(s, len, out, used, PGINT_I##bits);                                             \
    }

DEFINE_VALUE_FUNCTIONS(16)
DEFINE_VALUE_FUNCTIONS(32)
DEFINE_VALUE_FUNCTIONS(64)
