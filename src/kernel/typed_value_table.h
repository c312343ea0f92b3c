/* The calls of typed.h for one value. What these decline they hand to the general parser. */
#ifndef PGINT_KERNEL_TYPED_VALUE_TABLE_H
#define PGINT_KERNEL_TYPED_VALUE_TABLE_H

#include "../general/typed.h"
#include "kernels.h"

/* X(name, the parameters of pgint_parse_name, the same as arguments) */
#define EACH_TYPED_VALUE(X)                                                                     \
    X(f32, (const char *s, size_t len, float *out), (s, len, out))                              \
    X(f64, (const char *s, size_t len, double *out), (s, len, out))                             \
    X(decimal, (const char *s, size_t len, int precision, int scale, pgint_decimal *out),       \
      (s, len, precision, scale, out))                                                          \
    X(decimal_as_written, (const char *s, size_t len, pgint_decimal *out, uint16_t *scale),     \
      (s, len, out, scale))                                                                     \
    X(date, (const char *s, size_t len, int32_t *out), (s, len, out))                           \
    X(time, (const char *s, size_t len, int precision, int64_t *out), (s, len, precision, out)) \
    X(timestamp, (const char *s, size_t len, int precision, int64_t *out),                      \
      (s, len, precision, out))                                                                 \
    X(timestamptz, (const char *s, size_t len, int precision, int64_t *out),                    \
      (s, len, precision, out))                                                                 \
    X(uuid, (const char *s, size_t len, uint8_t *out), (s, len, out))

// NOLINTNEXTLINE(bugprone-macro-parentheses): `parameters` declares.
#define TYPED_VALUE_SLOT(name, parameters, arguments) pgint_status(*to_##name) parameters;
typedef struct {
    EACH_TYPED_VALUE(TYPED_VALUE_SLOT)
} typed_value_table;

DECLARE_TABLE(typed_value);

#endif
