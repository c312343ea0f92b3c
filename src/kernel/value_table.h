/* The functions for one integer, in three tables so that a program links only those it calls. */
#ifndef PGINT_KERNEL_VALUE_TABLE_H
#define PGINT_KERNEL_VALUE_TABLE_H

#include "kernels.h"
#include "plain_decimal.h"

/* As the public functions. What these decline they hand to the general parser. */
typedef pgint_status parse_function(const char *s, size_t len, void *out);
typedef pgint_status strtoint_function(const char *s, void *out);
typedef pgint_status scan_function(const char *s, size_t len, void *out, size_t *used);

typedef struct {
    parse_function *parse[INTEGER_TYPES];
    strtoint_function *strtoint[INTEGER_TYPES];
} value_table;

DECLARE_TABLE(value);

typedef struct {
    scan_function *scan[INTEGER_TYPES];
} scan_table;

DECLARE_TABLE(scan);

#define FROM_CHARS_SLOT(name, c_type, type) scan_function *name;
typedef struct {
    EACH_C_INTEGER(FROM_CHARS_SLOT)
} from_chars_table;

DECLARE_TABLE(from_chars);

#endif
