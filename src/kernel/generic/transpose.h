/*
 * Four columns out of rows of any length. Each 128-bit part of a vector takes four rows:
 *
 *     a0 b0 c0 d0        a0 a1 b0 b1        a0 a1 a2 a3
 *     a1 b1 c1 d1   ->   c0 c1 d0 d1   ->   b0 b1 b2 b3
 *     a2 b2 c2 d2        a2 a3 b2 b3        c0 c1 c2 c3
 *     a3 b3 c3 d3        c2 c3 d2 d3        d0 d1 d2 d3
 */
#ifndef PGINT_KERNEL_GENERIC_TRANSPOSE_H
#define PGINT_KERNEL_GENERIC_TRANSPOSE_H

#include "../primitives.h"

static void transpose(const int32_t *from, size_t stride, size_t rows, int32_t *const to[4]) {
    int32_t *const columns[4] = {to[0], to[1], to[2], to[3]};
    for (size_t row = 0; row < rows; row += LANES, from += LANES * stride) {
        vec loaded[4];
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            loaded[i] = vec_load_parts(from + i * stride, 4 * stride);
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            vec_store(columns[i] + row, vec_zip64(vec_zip32(loaded[0], loaded[1], i / 2),
                                                  vec_zip32(loaded[2], loaded[3], i / 2), i % 2));
    }
}

#endif
