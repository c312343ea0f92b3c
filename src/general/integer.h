/* The general parser: the whole grammar, and the only judge of syntax against range. */
#ifndef PGINT_GENERAL_INTEGER_H
#define PGINT_GENERAL_INTEGER_H

#include "../base/integer.h"

/* The contracts of pgint_parse_iNN, pgint_strtointNN and pgint_scan_iNN, for any integer type. */
pgint_status pgint_general_parse(const char *s, size_t len, void *out, pgint_type type);
pgint_status pgint_general_strtoint(const char *s, void *out, pgint_type type);
pgint_status pgint_general_scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type);

/* That of pgint_from_chars_*. */
pgint_status pgint_general_from_chars(const char *s, size_t len, void *out, size_t *used,
                                      integer_type type);

#endif
