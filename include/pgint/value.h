/*
 * One string to one integer, as PostgreSQL 16 and later read it:
 *
 *     input  = space* [ "+" | "-" ] number space*
 *     number = dec ( ["_"] dec )*
 *            | "0x" ( ["_"] hex )+  |  "0o" ( ["_"] oct )+  |  "0b" ( ["_"] bin )+
 *
 * Each function returns PGINT_OK, PGINT_ERR_SYNTAX or PGINT_ERR_RANGE, whichever PostgreSQL would
 * report, and sets *out to 0 on an error. None allocates, and time is linear in the input.
 */
#ifndef PGINT_VALUE_H
#define PGINT_VALUE_H

#include <pgint/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Parse all of s[0..len) and read nothing else. A NUL is junk. s may be null if len is 0. */
PGINT_API pgint_status pgint_parse_i16(const char *s, size_t len, int16_t *out);
PGINT_API pgint_status pgint_parse_i32(const char *s, size_t len, int32_t *out);
PGINT_API pgint_status pgint_parse_i64(const char *s, size_t len, int64_t *out);

/*
 * Parse a C string. Like strlen, these may load up to 15 bytes on either side of it, but never from
 * another page, and never so that valgrind, a sanitizer or memory tagging would report it.
 */
PGINT_API pgint_status pgint_strtoint16(const char *s, int16_t *out);
PGINT_API pgint_status pgint_strtoint32(const char *s, int32_t *out);
PGINT_API pgint_status pgint_strtoint64(const char *s, int64_t *out);

/*
 * Parse the longest `[sign] number` at the start of s[0..len), skipping no spaces, and set *used to
 * its length: "12_" gives 12 and uses 2 bytes, "0x" gives 0 and uses 1. Let len run to the end of
 * your buffer: any of those bytes may be read, and that is what makes these fast.
 *
 * PGINT_ERR_SYNTAX: no number starts here, and *used is 0.
 * PGINT_ERR_RANGE:  *used still spans the number.
 */
PGINT_API pgint_status pgint_scan_i16(const char *s, size_t len, int16_t *out, size_t *used);
PGINT_API pgint_status pgint_scan_i32(const char *s, size_t len, int32_t *out, size_t *used);
PGINT_API pgint_status pgint_scan_i64(const char *s, size_t len, int64_t *out, size_t *used);

/*
 * Write PostgreSQL's English message for s[0..len), which failed with `status` as `type`.
 * Like snprintf, this truncates to cap - 1 bytes, terminates, and returns the whole length; buf may
 * be null if cap is 0. The input is quoted byte for byte, so a NUL in it is a NUL in the message.
 * The message is empty unless the status is SYNTAX or RANGE and the type is an integer type.
 */
PGINT_API size_t pgint_value_message(char *buf, size_t cap, pgint_status status, pgint_type type,
                                     const char *s, size_t len);

#ifdef __cplusplus
}
#endif

#endif
