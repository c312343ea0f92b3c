/*
 * Loading a C string on x86. One unaligned load is twice as fast as the aligned ones that would
 * cover the same bytes. It cannot fault if it stays within the page, but valgrind would report what
 * it reads past the NUL. So under valgrind no such load is allowed.
 */
#ifndef PGINT_KERNEL_X86_C_STRINGS_H
#define PGINT_KERNEL_X86_C_STRINGS_H

#include "../valgrind.h"
#include "v128.h"

/* An address with all of these bits is in the last 16 bytes of a page. */
enum { END_OF_PAGE = 4096 - 16 };

/*
 * No load may start at an address that has all of these bits. It is 0, which rules out every
 * address, until valgrind is known to be absent. So the first call always takes the general parser.
 */
static uintptr_t unsafe_bits;

/* Threads that race here all store the same number. */
ALWAYS_INLINE void v128_prepare_strings(void) {
    if (UNLIKELY(!__atomic_load_n(&unsafe_bits, __ATOMIC_RELAXED)) && !is_under_valgrind())
        __atomic_store_n(&unsafe_bits, END_OF_PAGE, __ATOMIC_RELAXED);
}

#if defined(__AVX2__) || defined(__AVX512F__)
#define LOAD_UNALIGNED "vmovdqu"
#else
#define LOAD_UNALIGNED "movdqu"
#endif

ALWAYS_INLINE bool v128_load_string(const char *s, v128 *text) {
    if (UNLIKELY(!(~(uintptr_t)s & __atomic_load_n(&unsafe_bits, __ATOMIC_RELAXED))))
        return false;
    const char *hidden = (const char *)opaque_address(s);
    __asm__(LOAD_UNALIGNED " {(%1), %0|%0, [%1]}" : "=x"(*text) : "r"(hidden), "m"(*hidden));
    return true;
}

#endif
