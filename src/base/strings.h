/* Access to the rows of a pgint_strings, and to bitmaps, up to 64 rows at a time. */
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

/*
 * ---- Arrow's string views ----
 *
 * pgint_strings cannot get new fields, so a view array is marked by a null `end`. Then `begin`
 * points to the views, `data` to the array of buffers, and `wide` is the number of buffers.
 * data_len is 0, so a loop that knows only offsets finds every row out of bounds, and reads
 * nothing.
 */

enum { INLINE_VIEW_MAX = 12 };

typedef struct __attribute__((may_alias)) {
    uint32_t length;
    char prefix[4]; /* A string of up to INLINE_VIEW_MAX bytes is stored inline, from here on. */
    uint32_t buffer, offset;
} string_view;

/* As in the C data interface, buffers[buffer_count] points to the buffers' int64_t sizes. */
static inline pgint_strings strings_of_views(const string_view *views, const void *const *buffers,
                                             size_t buffer_count) {
    return (pgint_strings){.begin = views, .data = (const char *)buffers, .wide = buffer_count};
}

ALWAYS_INLINE bool has_views(const pgint_strings *in) {
    return !in->end;
}

/*
 * Data buffer number `index`, with *len 0 if there is none. *len is capped at UINT32_MAX, which is
 * enough since a view's offset and length have 31 bits each.
 */
ALWAYS_INLINE const char *view_buffer(const pgint_strings *in, uint32_t index, size_t *len) {
    const void *const *buffers = (const void *const *)in->data;
    const int64_t size = index < in->wide ? ((const int64_t *)buffers[in->wide])[index] : 0;
    *len = size < UINT32_MAX ? (size_t)size : UINT32_MAX;
    return *len ? buffers[index] : "";
}

ALWAYS_INLINE bool view_at(const pgint_strings *in, size_t row, const char **s, size_t *len) {
    const string_view *view = (const string_view *)in->begin + row;
    *len = view->length;
    *s = (const char *)view + offsetof(string_view, prefix);
    if (view->length <= INLINE_VIEW_MAX)
        return true;
    size_t size;
    const char *data = view_buffer(in, view->buffer, &size);
    if ((view->offset | view->length) > INT32_MAX || view->offset + view->length > size)
        return false;
    *s = data + view->offset;
    return true;
}

/* ---- Offsets or views ---- */

ALWAYS_INLINE int64_t offset_at(const pgint_strings *in, const void *offsets, size_t row) {
    return in->wide ? ((const int64_t *)offsets)[row] : ((const int32_t *)offsets)[row];
}

/* False if the row's span is reversed or out of bounds. *s is not null, even if the data is. */
ALWAYS_INLINE bool string_at(const pgint_strings *in, size_t row, const char **s, size_t *len) {
    if (has_views(in))
        return view_at(in, row, s, len);
    const int64_t begin = offset_at(in, in->begin, row), end = offset_at(in, in->end, row);
    if (begin < 0 || end < begin || (uint64_t)end > in->data_len)
        return false;
    *s = begin < end ? in->data + begin : "";
    *len = (size_t)(end - begin);
    return true;
}

/* Rows [first, first + count) as a column of their own. */
static inline pgint_strings slice_of(const pgint_strings *in, size_t first, size_t count) {
    const size_t skipped = first * (has_views(in) ? sizeof(string_view)
                                    : in->wide    ? sizeof(int64_t)
                                                  : sizeof(int32_t));
    pgint_strings slice = *in;
    slice.count = count;
    slice.begin = (const char *)in->begin + skipped;
    slice.end = in->end ? (const char *)in->end + skipped : NULL;
    slice.valid_offset += first;
    return slice;
}

#endif
