/*
 * Makes the functions for single values, a copy for each type, out of a kernel's three ways to
 * accept one:
 *
 *     accept_exactly   all of s[0..len), for len from KERNEL_PARSE_MIN on
 *     accept_string    a C string of KERNEL_STRING_MIN bytes or more
 *     accept_start     the number that starts s, which has kernel_scan_min readable bytes; unless
 *                      `only_plain`, it declines what PostgreSQL's grammar might continue
 */
#ifndef PGINT_KERNEL_GENERIC_VALUE_SLOTS_H
#define PGINT_KERNEL_GENERIC_VALUE_SLOTS_H

#include "../../general/integer.h"
#include "../value_table.h"

/* Under -flto, gcc instruments at link time, too late for READ_EXACTLY to have been chosen. */
#if defined(VEC_BITS) && !defined(READ_EXACTLY) && __GNUC__ >= 11
#define READS_PAST_NUL __attribute__((no_sanitize("address", "hwaddress", "thread")))
#elif defined(VEC_BITS) && !defined(READ_EXACTLY)
#define READS_PAST_NUL __attribute__((no_sanitize_address, no_sanitize_thread))
#else
#define READS_PAST_NUL
#endif

#define DEFINE_VALUE_LOOPS(bits)                                                          \
    static pgint_status parse_##bits(const char *s, size_t len, void *out) {              \
        return LIKELY(accept_exactly(s, len, out, PGINT_I##bits))                         \
                   ? PGINT_OK                                                             \
                   : pgint_general_parse(s, len, out, PGINT_I##bits);                     \
    }                                                                                     \
    READS_PAST_NUL static pgint_status strtoint_##bits(const char *s, void *out) {        \
        return LIKELY(accept_string(s, out, PGINT_I##bits))                               \
                   ? PGINT_OK                                                             \
                   : pgint_general_strtoint(s, out, PGINT_I##bits);                       \
    }                                                                                     \
    static pgint_status scan_##bits(const char *s, size_t len, void *out, size_t *used) { \
        return LIKELY(accept_start(s, out, used, false, PGINT_I##bits))                   \
                   ? PGINT_OK                                                             \
                   : pgint_general_scan(s, len, out, used, PGINT_I##bits);                \
    }

DEFINE_VALUE_LOOPS(16)
DEFINE_VALUE_LOOPS(32)
DEFINE_VALUE_LOOPS(64)

static void fill_value(value_table *table) {
    FILL_EACH_WIDTH(table, parse);
    FILL_EACH_WIDTH(table, strtoint);
    FILL_EACH_WIDTH(table, scan);
}

/* An input too short for accept_start is most often the number and nothing else. */
#define DEFINE_FROM_CHARS(name, c_type, type)                                                  \
    static pgint_status in_buffer_##name(const char *s, size_t len, void *out, size_t *used) { \
        return LIKELY(accept_start(s, out, used, true, type))                                  \
                   ? PGINT_OK                                                                  \
                   : pgint_general_from_chars(s, len, out, used, type);                        \
    }                                                                                          \
    static pgint_status alone_##name(const char *s, size_t len, void *out, size_t *used) {     \
        *used = len;                                                                           \
        return LIKELY(accept_exactly(s, len, out, type))                                       \
                   ? PGINT_OK                                                                  \
                   : pgint_general_from_chars(s, len, out, used, type);                        \
    }

EACH_C_INTEGER(DEFINE_FROM_CHARS)

static void fill_from_chars(from_chars_table *table) {
#define FILL_FROM_CHARS(name, c_type, type) \
    table->name = (from_chars_functions){in_buffer_##name, alone_##name};
    EACH_C_INTEGER(FILL_FROM_CHARS)
}

#endif
