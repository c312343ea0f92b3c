/*
 * Wrappers for the integer calls that take the width as an argument. Outputs start as garbage, so
 * that a call that fails to write them is caught.
 */
#ifndef TEST_TYPED_H
#define TEST_TYPED_H

#include <pgint.h>

typedef struct {
    pgint_status status;
    int64_t value;
    size_t used; /* Only from scan. */
} parsed;

static inline int64_t integer_at(const void *array, size_t index, pgint_type type) {
    return type == PGINT_I16   ? ((const int16_t *)array)[index]
           : type == PGINT_I32 ? ((const int32_t *)array)[index]
                               : ((const int64_t *)array)[index];
}

#define RETURN_PARSED(function, used_value, ...)                                                   \
    union {                                                                                        \
        int64_t i64;                                                                               \
        int32_t i32;                                                                               \
        int16_t i16;                                                                               \
    } room = {0x5555555555555555};                                                                 \
    void *out = &room;                                                                             \
    const pgint_status status = type == PGINT_I16   ? function##16(__VA_ARGS__)                    \
                                : type == PGINT_I32 ? function##32(__VA_ARGS__)                    \
                                                    : function##64(__VA_ARGS__);                   \
    return (parsed) {                                                                              \
        status, type == PGINT_I16 ? room.i16 : type == PGINT_I32 ? room.i32 : room.i64, used_value \
    }

static inline parsed parse_as(pgint_type type, const char *s, size_t len) {
    RETURN_PARSED(pgint_parse_i, 0, s, len, out);
}

static inline parsed strtoint_as(pgint_type type, const char *s) {
    RETURN_PARSED(pgint_strtoint, 0, s, out);
}

static inline parsed scan_as(pgint_type type, const char *s, size_t len) {
    size_t used = SIZE_MAX;
    RETURN_PARSED(pgint_scan_i, used, s, len, out, &used);
}

static inline size_t column_as(pgint_type type, const pgint_strings *in, void *values,
                               uint8_t *valid, uint8_t *status) {
    return type == PGINT_I16   ? pgint_column_i16(in, values, valid, status)
           : type == PGINT_I32 ? pgint_column_i32(in, values, valid, status)
                               : pgint_column_i64(in, values, valid, status);
}

#endif
