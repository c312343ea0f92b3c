/*
 * Strings to Arrow lists: arrays of integers or floats, such as {1,2,NULL}, as PostgreSQL 18 reads
 * them, and vectors such as [0.1, 0.2], as pgvector does.
 *
 *     pgint_elements elements = {.capacity = pgint_array_capacity(&strings, &type)};
 *     elements.values = malloc(elements.capacity * sizeof(float));
 *     failures = pgint_column_array(&strings, &type, offsets, &elements, valid, status);
 */
#ifndef PGINT_ARRAY_H
#define PGINT_ARRAY_H

#include <pgint/typed.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The elements of all rows, end to end. Never grows. */
typedef struct pgint_elements {
    void *values;    /* Room for `capacity` of the element type. A NULL element is 0. */
    uint8_t *valid;  /* Optional: (capacity + 7) / 8 bytes. A bit is clear for a NULL element. */
    size_t capacity; /* No more than INT32_MAX are used. */
    size_t count;    /* How many there are. A call appends, so start with 0. */
} pgint_elements;

/*
 * A capacity that is sure to be enough, found from the strings' lengths alone: n for each row of a
 * vector(n), and otherwise one for every two bytes.
 */
PGINT_API size_t pgint_array_capacity(const pgint_strings *in, const pgint_sql_type *type);

/*
 * Convert every string to `type`, which is an array type or PGINT_SQL_VECTOR. The result, `valid`
 * and `status` are as for pgint_column_convert, and pgint_convert_message explains a failure.
 *
 * offsets  gets count + 1 numbers. Row i has the elements from offsets[i] up to offsets[i + 1].
 *          A row without a value has none or, in a vector(n), n zeros.
 *
 * PGINT_ERR_UNSUPPORTED  The array has bounds, backslashes or more than one dimension.
 * PGINT_ERR_USAGE        The span is bad, the type is of another kind, or the row's elements (or
 *                        its n zeros) do not fit the capacity. It then has none.
 *
 * What lies beyond elements->count, up to the capacity, may be overwritten.
 */
PGINT_API size_t pgint_column_array(const pgint_strings *in, const pgint_sql_type *type,
                                    int32_t *offsets, pgint_elements *elements, uint8_t *valid,
                                    uint8_t *status);

#ifdef __cplusplus
}
#endif

#endif
