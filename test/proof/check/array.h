/* The checks of arrays and vectors. */
#ifndef CHECK_ARRAY_H
#define CHECK_ARRAY_H

#include "../reference/typed.h"
#include "layout.h"

/* Compares elements [begin, end) with those of a row, which may have no value. */
void check_elements(const void *values, const uint8_t *valid, size_t begin, size_t end,
                    pgint_sql_type type, const typed_answer *expected);

/* Checks pgint_column_array on the kernel in use. */
void check_array_column(uint64_t *random, const column *c, pgint_sql_type type,
                        const typed_answer *expected);

#endif
