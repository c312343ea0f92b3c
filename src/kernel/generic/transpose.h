/*
 * Transposes 16 bytes of each row (four 32-bit or two 64-bit columns) into an array for each
 * column. The rows may have any stride. Each 128-bit part of a vector transposes one square: 4 by 4
 * in the two steps below, or 2 by 2 with only the second.
 *
 *     a0 b0 c0 d0        a0 a1 b0 b1        a0 a1 a2 a3
 *     a1 b1 c1 d1   ->   c0 c1 d0 d1   ->   b0 b1 b2 b3
 *     a2 b2 c2 d2        a2 a3 b2 b3        c0 c1 c2 c3
 *     a3 b3 c3 d3        c2 c3 d2 d3        d0 d1 d2 d3
 */
#ifndef PGINT_KERNEL_GENERIC_TRANSPOSE_H
#define PGINT_KERNEL_GENERIC_TRANSPOSE_H

#include "../primitives.h"

ALWAYS_INLINE void transpose(const int32_t *from, size_t stride, size_t rows, char *const to[4],
                             size_t size) {
    const size_t side = 16 / size, step = stride * (size / 4);
    char *const columns[4] = {to[0], to[1], side > 2 ? to[2] : NULL, side > 2 ? to[3] : NULL};
    for (size_t at = 0; at < rows * size; at += sizeof(vec), from += LANES * stride) {
        vec loaded[4];
        UNROLLED
        for (size_t i = 0; i < side; i++)
            loaded[i] = vec_load_parts(from + i * step, side * step);
        UNROLLED
        for (size_t i = 0; i < side; i++)
            vec_store(columns[i] + at,
                      side == 2 ? vec_zip64(loaded[0], loaded[1], i)
                                : vec_zip64(vec_zip32(loaded[0], loaded[1], i / 2),
                                            vec_zip32(loaded[2], loaded[3], i / 2), i % 2));
    }
}

#define DEFINE_TRANSPOSE(bits)                                                 \
    static void transpose_##bits(const void *from, size_t stride, size_t rows, \
                                 char *const to[4]) {                          \
        transpose(from, stride, rows, to, (bits) / 8);                         \
    }

#endif
