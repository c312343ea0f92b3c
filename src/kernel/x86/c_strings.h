/*
 * Loading a C string on x86. One unaligned load is twice as fast as the aligned ones that would
 * cover the same bytes. It cannot fault if it stays within the page, but valgrind would report what
 * it reads past the NUL. So under valgrind no such load is allowed.
 */
#ifndef PGINT_KERNEL_X86_C_STRINGS_H
#define PGINT_KERNEL_X86_C_STRINGS_H

#include "v128.h"

/* An address with all of these bits is in the last 16 bytes of a page. */
enum { END_OF_PAGE = 4096 - 16 };

/* No load starts at an address that has all of these bits. At first that rules out every load. */
static uintptr_t unsafe_bits;

/*
 * Valgrind's documented way to ask: rotations that add up to nothing, then an exchange of a
 * register with itself. A real CPU leaves the answer at 0.
 */
#ifdef __x86_64__
#define ASK_VALGRIND \
    "rol $3, %%rdi; rol $13, %%rdi; rol $61, %%rdi; rol $51, %%rdi; xchg %%rbx, %%rbx"
#else
#define ASK_VALGRIND \
    "rol $3, %%edi; rol $13, %%edi; rol $29, %%edi; rol $19, %%edi; xchg %%ebx, %%ebx"
#endif

ALWAYS_INLINE bool is_under_valgrind(void) {
    static const size_t request_running_on_valgrind[6] = {0x1001};
    size_t answer = 0;
    __asm__ volatile(ASK_VALGRIND : "+d"(answer) : "a"(request_running_on_valgrind) : "cc");
    return answer;
}

/* Threads that race here all store the same number. */
ALWAYS_INLINE void v128_prepare_strings(void) {
    if (UNLIKELY(!__atomic_load_n(&unsafe_bits, __ATOMIC_RELAXED)) && !is_under_valgrind())
        __atomic_store_n(&unsafe_bits, END_OF_PAGE, __ATOMIC_RELAXED);
}

ALWAYS_INLINE bool v128_load_string(const char *s, v128 *text) {
    if (UNLIKELY(!(~(uintptr_t)s & __atomic_load_n(&unsafe_bits, __ATOMIC_RELAXED))))
        return false;
    *text = v128_load(opaque_address(s)); /* The compiler must not know how long the string is. */
    return true;
}

#endif
