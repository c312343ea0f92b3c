/* Wrappers for the calls of pgint/plain.h that take the integer type as an argument. */
#ifndef TEST_PLAIN_H
#define TEST_PLAIN_H

#include <stdbool.h>

#include "typed.h"

typedef struct {
    size_t size;
    bool is_signed;
} c_integer;

#define FOR_EACH_C_INTEGER(type, min_size)                    \
    for (c_integer type = {min_size, true}; (type).size <= 8; \
         (type) = (c_integer){(type).size << !(type).is_signed, !(type).is_signed})

/* A uint64_t comes back as the int64_t of the same bits. */
static inline int64_t c_integer_at(const void *array, size_t index, c_integer type) {
    if (type.size == 1)
        return type.is_signed ? ((const int8_t *)array)[index] : ((const uint8_t *)array)[index];
    const int64_t value = integer_at(array, index, (pgint_type)type.size);
    return type.is_signed ? value : (int64_t)((uint64_t)value & UINT64_MAX >> (64 - 8 * type.size));
}

#define CALL_SIGNED_OR_NOT(type, prefix, bits, ...) \
    ((type).is_signed ? prefix##i##bits(__VA_ARGS__) : prefix##u##bits(__VA_ARGS__))

static inline pgint_status from_chars_to(c_integer type, const char *s, size_t len, void *out,
                                         size_t *used) {
    return type.size == 1   ? CALL_SIGNED_OR_NOT(type, pgint_from_chars_, 8, s, len, out, used)
           : type.size == 2 ? CALL_SIGNED_OR_NOT(type, pgint_from_chars_, 16, s, len, out, used)
           : type.size == 4 ? CALL_SIGNED_OR_NOT(type, pgint_from_chars_, 32, s, len, out, used)
                            : CALL_SIGNED_OR_NOT(type, pgint_from_chars_, 64, s, len, out, used);
}

static inline pgint_status list_as(c_integer type, const char *s, size_t len,
                                   const char *separators, void *values, size_t capacity,
                                   size_t *count, size_t *used) {
    return type.size == 4 ? CALL_SIGNED_OR_NOT(type, pgint_list_, 32, s, len, separators, values,
                                               capacity, count, used)
                          : CALL_SIGNED_OR_NOT(type, pgint_list_, 64, s, len, separators, values,
                                               capacity, count, used);
}

#endif
