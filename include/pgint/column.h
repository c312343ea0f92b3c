/*
 * Many strings to an array of integers, several per vector. Each row gets the result that
 * pgint_parse_iNN would give it. Bitmaps are Arrow's: row i is bit i % 8 of byte i / 8.
 */
#ifndef PGINT_COLUMN_H
#define PGINT_COLUMN_H

#include <pgint/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * String i is data[begin[i]..end[i]). Strings may overlap, and come in any order.
 * For an Arrow array, begin = offsets + slice, end = begin + 1 and valid_offset = slice.
 * pgint_strings_from_arrow, in pgint/arrow.h, fills this in, also for a string_view array.
 * This struct never grows.
 */
typedef struct pgint_strings {
    size_t count;
    const char *data;
    size_t data_len;      /* Any of these bytes may be read, and no others. */
    const void *begin;    /* int32_t[count], or int64_t[count] if wide. */
    const void *end;      /* As begin. */
    size_t wide;          /* Nonzero for 64-bit offsets. */
    const uint8_t *valid; /* Optional. A clear bit is a NULL, whose span is ignored. */
    size_t valid_offset;  /* The bit of valid that describes string 0. */
} pgint_strings;

/*
 * Convert every string, and return how many failed. A NULL is not a failure.
 *
 * values  gets count integers: 0 for a NULL or a failure.
 * valid   (optional) gets exactly (count + 7) / 8 bytes: a set bit for each row that has a value.
 * status  (optional) gets count bytes: PGINT_OK for a value or a NULL, PGINT_ERR_SYNTAX,
 *         PGINT_ERR_RANGE, or PGINT_ERR_USAGE for a span that is reversed or out of bounds.
 *
 * Outputs must not overlap inputs.
 */
PGINT_API size_t pgint_column_i16(const pgint_strings *in, int16_t *values, uint8_t *valid,
                                  uint8_t *status);
PGINT_API size_t pgint_column_i32(const pgint_strings *in, int32_t *values, uint8_t *valid,
                                  uint8_t *status);
PGINT_API size_t pgint_column_i64(const pgint_strings *in, int64_t *values, uint8_t *valid,
                                  uint8_t *status);

#ifdef __cplusplus
}
#endif

#endif
