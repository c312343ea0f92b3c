/*
 * Plain decimals, for formats other than PostgreSQL's: digits, after a "-" if the type is signed.
 * There is no "+", space, "_" or base prefix. No function here allocates or reads outside
 * s[0..len), and s may be null if len is 0.
 */
#ifndef PGINT_PLAIN_H
#define PGINT_PLAIN_H

#include <pgint/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Parse the longest plain decimal at the start of s[0..len), exactly as std::from_chars does in
 * base 10, and set *used to its length. len may end with the number, or run on to the end of your
 * buffer. *out is 0 on an error.
 *
 * PGINT_ERR_SYNTAX: no number starts here, and *used is 0.
 * PGINT_ERR_RANGE:  *used still spans the number.
 */
PGINT_API pgint_status pgint_from_chars_i8(const char *s, size_t len, int8_t *out, size_t *used);
PGINT_API pgint_status pgint_from_chars_i16(const char *s, size_t len, int16_t *out, size_t *used);
PGINT_API pgint_status pgint_from_chars_i32(const char *s, size_t len, int32_t *out, size_t *used);
PGINT_API pgint_status pgint_from_chars_i64(const char *s, size_t len, int64_t *out, size_t *used);
PGINT_API pgint_status pgint_from_chars_u8(const char *s, size_t len, uint8_t *out, size_t *used);
PGINT_API pgint_status pgint_from_chars_u16(const char *s, size_t len, uint16_t *out, size_t *used);
PGINT_API pgint_status pgint_from_chars_u32(const char *s, size_t len, uint32_t *out, size_t *used);
PGINT_API pgint_status pgint_from_chars_u64(const char *s, size_t len, uint64_t *out, size_t *used);

#ifdef __SIZEOF_INT128__
PGINT_API pgint_status pgint_from_chars_i128(const char *s, size_t len, __int128_t *out,
                                             size_t *used);
PGINT_API pgint_status pgint_from_chars_u128(const char *s, size_t len, __uint128_t *out,
                                             size_t *used);
#endif

/*
 * Parse a list: fields between runs of any of the bytes in the C string `separators`, each field a
 * plain decimal. Separators may also lead and trail. The end of the input ends a field, so cut a
 * stream after a separator. values[0..*count) are stored, and the rest is left alone.
 *
 * PGINT_OK:         the input has ended or `values` is full. *used is len, or the start of the
 *                   first field that found no room.
 * PGINT_ERR_SYNTAX: the field that starts at *used is no plain decimal.
 * PGINT_ERR_RANGE:  it is one, but does not fit the type.
 * PGINT_ERR_USAGE:  `separators` is null. *count and *used are 0.
 */
PGINT_API pgint_status pgint_list_i32(const char *s, size_t len, const char *separators,
                                      int32_t *values, size_t capacity, size_t *count,
                                      size_t *used);
PGINT_API pgint_status pgint_list_i64(const char *s, size_t len, const char *separators,
                                      int64_t *values, size_t capacity, size_t *count,
                                      size_t *used);
PGINT_API pgint_status pgint_list_u32(const char *s, size_t len, const char *separators,
                                      uint32_t *values, size_t capacity, size_t *count,
                                      size_t *used);
PGINT_API pgint_status pgint_list_u64(const char *s, size_t len, const char *separators,
                                      uint64_t *values, size_t capacity, size_t *count,
                                      size_t *used);

/*
 * The same for floats, with the nearest value at any number of digits. A field may have a point and
 * an exponent, as in "-1.5e-07" or ".5", or be "inf", "infinity" or "nan" in any case. A number
 * that would round to infinity, or to zero without being zero, is PGINT_ERR_RANGE.
 */
PGINT_API pgint_status pgint_list_f32(const char *s, size_t len, const char *separators,
                                      float *values, size_t capacity, size_t *count, size_t *used);
PGINT_API pgint_status pgint_list_f64(const char *s, size_t len, const char *separators,
                                      double *values, size_t capacity, size_t *count, size_t *used);

#ifdef __cplusplus
}
#endif

#endif
