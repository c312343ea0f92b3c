/* The part of word_primitives.h that x86 and Arm share, built on the `vec` primitives. */
#ifndef PGINT_KERNEL_GENERIC_VECTOR_LANES_H
#define PGINT_KERNEL_GENERIC_VECTOR_LANES_H

#include "../primitives.h"

enum { WORD_ROWS = VEC_BITS / 64 };
typedef uint64_t words __attribute__((vector_size(VEC_BITS / 8)));
typedef double reals __attribute__((vector_size(VEC_BITS / 8)));

#include "../word_primitives.h"

BINARY_PRIMITIVE(words, words_equal, (words)(a == b))
BINARY_PRIMITIVE(words, bytes_equal, (words)vec_eq8((vec)a, (vec)b))
BINARY_PRIMITIVE(words, bytes_above, (words)vec_gt8((vec)a, (vec)b))

ALWAYS_INLINE words bytes_exceed(words w, words limits) {
    return (words)vec_excess8((vec)w, (vec)limits);
}

ALWAYS_INLINE words words_fold(words digits) {
    const words fours = (words)vec_fold_fours((vec)digits);
    return words_times(fours, 10000) + (fours >> 32);
}

#endif
