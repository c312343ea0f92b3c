/* The rows of a pgint_strings, and bitmaps of up to 64 of them. */
#ifndef PGINT_STRINGS_H
#define PGINT_STRINGS_H

#include <pgint/column.h>

#include "bits.h"

/* Bits [first, first + count) of a bitmap, reading only their own bytes. */
static inline uint64_t read_bits(const uint8_t *bitmap, size_t first, size_t count) {
    const uint8_t *from = bitmap + first / 8;
    const size_t shift = first % 8, bytes = (shift + count + 7) / 8;
    uint64_t bits = 0;
    if (bytes >= 8)
        bits = load64(from);
    else
        for (size_t i = 0; i < bytes; i++)
            bits |= (uint64_t)from[i] << 8 * i;
    bits >>= shift;
    if (bytes == 9)
        bits |= (uint64_t)from[8] << (64 - shift);
    return bits & low_bits(count);
}

/* Writes the bytes that hold `count` bits, and no others. */
ALWAYS_INLINE void write_bits(uint8_t *to, uint64_t bits, size_t count) {
    if (count > 56)
        store64(to, bits);
    else
        for (size_t i = 0; 8 * i < count; i++)
            to[i] = (uint8_t)(bits >> 8 * i);
}

/* A bit for each of `count` rows from `first` that is not NULL. */
ALWAYS_INLINE uint64_t present_rows(const pgint_strings *in, size_t first, size_t count) {
    return in->valid ? read_bits(in->valid, in->valid_offset + first, count) : low_bits(count);
}

ALWAYS_INLINE int64_t offset_at(const pgint_strings *in, const void *offsets, size_t row) {
    return in->wide ? ((const int64_t *)offsets)[row] : ((const int32_t *)offsets)[row];
}

/* False if the row's span is reversed or out of bounds. *s is not null, even if the data is. */
ALWAYS_INLINE bool string_at(const pgint_strings *in, size_t row, const char **s, size_t *len) {
    const int64_t begin = offset_at(in, in->begin, row), end = offset_at(in, in->end, row);
    if (begin < 0 || end < begin || (uint64_t)end > in->data_len)
        return false;
    *s = begin < end ? in->data + begin : "";
    *len = (size_t)(end - begin);
    return true;
}

#endif
