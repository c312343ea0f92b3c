/*
 * The calls for one decimal or float. Each tries a short numeral first. Longer ones have a function
 * of their own, so that the short path need not save registers.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_NUMERAL_SLOTS_H
#define PGINT_KERNEL_GENERIC_TYPED_NUMERAL_SLOTS_H

#include "numeral.h"

static NEVER_INLINE pgint_status parse_any_f32(const char *s, size_t len, float *out) {
    return LIKELY(accept_any_float(s, len, out, true))
               ? PGINT_OK
               : pgint_general_value(s, len, (target){.kind = TO_FLOAT4}, out, NULL);
}

static pgint_status parse_f32(const char *s, size_t len, float *out) {
    return LIKELY(division_is_nearest() && accept_short_float(s, len, false, out, true))
               ? PGINT_OK
               : parse_any_f32(s, len, out);
}

static NEVER_INLINE pgint_status parse_any_f64(const char *s, size_t len, double *out) {
    return LIKELY(accept_any_float(s, len, out, false))
               ? PGINT_OK
               : pgint_general_value(s, len, (target){.kind = TO_FLOAT8}, out, NULL);
}

static pgint_status parse_f64(const char *s, size_t len, double *out) {
    return LIKELY(division_is_nearest() && accept_short_float(s, len, false, out, false))
               ? PGINT_OK
               : parse_any_f64(s, len, out);
}

static NEVER_INLINE pgint_status parse_any_decimal(const char *s, size_t len, int precision,
                                                   int scale, pgint_decimal *out) {
    return LIKELY(numeric_exists(precision, scale) &&
                  accept_any_decimal(s, len, precision, scale, out))
               ? PGINT_OK
               : pgint_general_value(s, len, decimal_target(precision, scale), out, NULL);
}

static pgint_status parse_decimal(const char *s, size_t len, int precision, int scale,
                                  pgint_decimal *out) {
    return LIKELY(accept_short_decimal(s, len, false, precision, scale, out))
               ? PGINT_OK
               : parse_any_decimal(s, len, precision, scale, out);
}

static NEVER_INLINE pgint_status parse_any_as_written(const char *s, size_t len, pgint_decimal *out,
                                                      uint16_t *scale) {
    return LIKELY(accept_any_as_written(s, len, out, scale))
               ? PGINT_OK
               : pgint_general_value(s, len, (target){.kind = TO_DECIMAL_AS_WRITTEN}, out, scale);
}

static pgint_status parse_as_written(const char *s, size_t len, pgint_decimal *out,
                                     uint16_t *scale) {
    return LIKELY(accept_short_as_written(s, len, false, out, scale))
               ? PGINT_OK
               : parse_any_as_written(s, len, out, scale);
}

static void fill_numerals(typed_value_table *table) {
    table->to_f32 = parse_f32;
    table->to_f64 = parse_f64;
    table->to_decimal = parse_decimal;
    table->to_decimal_as_written = parse_as_written;
}

#ifdef VEC_BITS
static void fill_typed_value(typed_value_table *table) {
    fill_numerals(table);
}
#endif

#endif
