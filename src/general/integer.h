/*
 * The general parser for integers: the slow path that knows the whole grammar. Only it decides
 * between a syntax error and a range error.
 */
#ifndef PGINT_GENERAL_INTEGER_H
#define PGINT_GENERAL_INTEGER_H

#include "../base/integer.h"

/* As pgint_parse_iNN, pgint_strtointNN and pgint_scan_iNN, with the type as an argument. */
pgint_status pgint_general_parse(const char *s, size_t len, void *out, pgint_type type);
pgint_status pgint_general_strtoint(const char *s, void *out, pgint_type type);
pgint_status pgint_general_scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type);

/* As pgint_from_chars_*. */
pgint_status pgint_general_from_chars(const char *s, size_t len, void *out, size_t *used,
                                      integer_type type);

#endif
