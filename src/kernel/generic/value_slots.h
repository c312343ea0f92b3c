/*
 * Instantiates the calls for single values for each type, and puts them into the dispatch tables.
 */
#ifndef PGINT_KERNEL_GENERIC_VALUE_SLOTS_H
#define PGINT_KERNEL_GENERIC_VALUE_SLOTS_H

#include "../value_table.h"
#include "value_calls.h"

/* Long input has a function of its own, so that the path for short input saves no registers. */
#define DEFINE_SCAN(name, only_plain, type)                                                 \
    static NEVER_INLINE pgint_status in_buffer_##name(const char *s, size_t len, void *out, \
                                                      size_t *used) {                       \
        return scan_in_buffer(s, len, out, used, only_plain, type);                         \
    }                                                                                       \
    static pgint_status scan_##name(const char *s, size_t len, void *out, size_t *used) {   \
        return can_read_ahead(len, type) ? in_buffer_##name(s, len, out, used)              \
                                         : scan_alone(s, len, out, used, only_plain, type); \
    }

#define DEFINE_VALUE_CALLS(bits)                                             \
    static pgint_status parse_##bits(const char *s, size_t len, void *out) { \
        return parse_value(s, len, out, PGINT_I##bits);                      \
    }                                                                        \
    static pgint_status strtoint_##bits(const char *s, void *out) {          \
        return parse_string(s, out, PGINT_I##bits);                          \
    }                                                                        \
    DEFINE_SCAN(bits, false, PGINT_I##bits)

DEFINE_VALUE_CALLS(16)
DEFINE_VALUE_CALLS(32)
DEFINE_VALUE_CALLS(64)

static void fill_value(value_table *table) {
    FILL_EACH_WIDTH(table, parse);
    FILL_EACH_WIDTH(table, strtoint);
}

static void fill_scan(scan_table *table) {
    FILL_EACH_WIDTH(table, scan);
}

#define DEFINE_FROM_CHARS(name, c_type, type) DEFINE_SCAN(name, true, type)
EACH_C_INTEGER(DEFINE_FROM_CHARS)

static void fill_from_chars(from_chars_table *table) {
#define FILL_FROM_CHARS(name, c_type, type) table->name = scan_##name;
    EACH_C_INTEGER(FILL_FROM_CHARS)
}

#endif
