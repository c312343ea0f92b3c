/*
 * The calls for single values: a kernel first, and the general parser for what it declines. The
 * kernel must have defined these functions, each of which accepts a plain decimal or declines:
 *
 *     accept_exactly        all of s[0..len)
 *     accept_string         a C string; after it has declined one, prepare_strings is called
 *     accept_start          the number that starts s, which has KERNEL_SCAN_MIN readable bytes
 *     accept_start_exactly  the number that starts s[0..len), where len is not 0
 *
 * Unless `only_plain` is set, the last two decline a number that might go on in PostgreSQL's
 * grammar, as in "1_000" or "0x1F".
 */
#ifndef PGINT_KERNEL_GENERIC_VALUE_CALLS_H
#define PGINT_KERNEL_GENERIC_VALUE_CALLS_H

#include "../../general/integer.h"
#include "../plain_decimal.h"

ALWAYS_INLINE pgint_status parse_value(const char *s, size_t len, void *out, pgint_type type) {
    return LIKELY(accept_exactly(s, len, out, type)) ? PGINT_OK
                                                     : pgint_general_parse(s, len, out, type);
}

ALWAYS_INLINE pgint_status parse_string(const char *s, void *out, pgint_type type) {
    if (LIKELY(accept_string(s, out, type)))
        return PGINT_OK;
    prepare_strings();
    return pgint_general_strtoint(s, out, type);
}

ALWAYS_INLINE pgint_status scan_generally(const char *s, size_t len, void *out, size_t *used,
                                          bool only_plain, integer_type type) {
    return only_plain ? pgint_general_from_chars(s, len, out, used, type)
                      : pgint_general_scan(s, len, out, used, type);
}

/* For short input that goes on after its number. One copy serves every type. */
static NEVER_INLINE pgint_status scan_short_input(const char *s, size_t len, void *out,
                                                  size_t *used, bool only_plain,
                                                  integer_type type) {
    return LIKELY(len && accept_start_exactly(s, len, out, used, only_plain, type))
               ? PGINT_OK
               : scan_generally(s, len, out, used, only_plain, type);
}

/*
 * The same as len >= KERNEL_SCAN_MIN. For an unsigned type it first repeats the test of the length
 * that accept_exactly makes. The compiler merges the two, so short input takes only one branch.
 */
ALWAYS_INLINE bool can_read_ahead(size_t len, integer_type type) {
    return (is_signed(type) || UNLIKELY(len - 1 >= min_size(type_digits(type), 16))) &&
           UNLIKELY(len >= KERNEL_SCAN_MIN);
}

/* Input shorter than KERNEL_SCAN_MIN is usually just the number, so that is tried first. */
ALWAYS_INLINE pgint_status scan_alone(const char *s, size_t len, void *out, size_t *used,
                                      bool only_plain, integer_type type) {
    *used = len;
    return LIKELY(accept_exactly(s, len, out, type))
               ? PGINT_OK
               : scan_short_input(s, len, out, used, only_plain, type);
}

ALWAYS_INLINE pgint_status scan_in_buffer(const char *s, size_t len, void *out, size_t *used,
                                          bool only_plain, integer_type type) {
    return LIKELY(accept_start(s, out, used, only_plain, type))
               ? PGINT_OK
               : scan_generally(s, len, out, used, only_plain, type);
}

#endif
