/* v128_load_digits on AVX-512, where a load skips the bytes that its mask leaves out. */
#ifndef PGINT_KERNEL_X86_MASKED_LOAD_H
#define PGINT_KERNEL_X86_MASKED_LOAD_H

#include "v128.h"

/* Tests define this, to emulate the instructions. */
#ifndef XMM
#include <immintrin.h>
#define XMM(op) _mm_##op
#endif

ALWAYS_INLINE v128 v128_load_digits(const char *s, size_t count, size_t max) {
    (void)max;
    const uint16_t mask = INDEXED_CONSTANTS->last_bytes[count];
    const v128 text = XMM(maskz_loadu_epi8)(mask, address_from(s, (ptrdiff_t)count - 16));
    return XMM(maskz_sub_epi8)(mask, text, v128_constant(pgint_constants.ascii_zero));
}

#endif
