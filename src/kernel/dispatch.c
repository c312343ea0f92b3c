/*
 * Chooses the kernel at first use. Threads that race here all make the same choice, so there is no
 * lock. A single value then pays one load and one indirect jump.
 */
#include <stdlib.h>

#include "kernel.h"

#ifdef PGINT_HAVE_X86
#include <cpuid.h>

static bool has_all(unsigned features, unsigned wanted) {
    return (features & wanted) == wanted;
}

/* Whether the operating system saves the YMM registers. */
static bool saves_ymm(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return has_all(low, 0x6);
}

/* Tests every feature that the kernels' compiler flags switch on. */
static size_t list_x86(const kernel **usable) {
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !has_all(ecx, bit_SSE3 | bit_SSSE3 | bit_SSE4_1))
        return 0;
    usable[0] = &pgint_kernel_sse41;

    if (!has_all(ecx, bit_SSE4_2 | bit_POPCNT | bit_OSXSAVE | bit_AVX) || !saves_ymm() ||
        !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ||
        !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return 1;
    usable[1] = &pgint_kernel_avx2;
    return 2;
}
#endif

size_t pgint_kernels_usable(const kernel *usable[KERNELS_MAX]) {
    size_t count = 0;
    usable[count++] = &pgint_kernel_scalar;
#ifdef PGINT_HAVE_X86
    count += list_x86(usable + count);
#endif
#ifdef PGINT_HAVE_NEON
    usable[count++] = &pgint_kernel_neon;
#endif
    return count;
}

static const kernel *choose(void) {
    const kernel *usable[KERNELS_MAX] = {NULL};
    const size_t count = pgint_kernels_usable(usable);
    const char *wanted = getenv("PGINT_KERNEL");
    for (size_t i = 0; wanted && i < count; i++)
        if (strcmp(wanted, usable[i]->name) == 0)
            return usable[i];
    return usable[count - 1];
}

ALWAYS_INLINE pgint_status parse(const char *s, size_t len, void *out, pgint_type type) {
    return pgint_kernel_chosen()->parse[type_index(type)](s, len, out);
}

ALWAYS_INLINE pgint_status strtoint(const char *s, void *out, pgint_type type) {
    return pgint_kernel_chosen()->strtoint[type_index(type)](s, out);
}

ALWAYS_INLINE pgint_status scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type) {
    return pgint_kernel_chosen()->scan[type_index(type)](s, len, out, used);
}

DEFINE_VALUE_ENTRIES(16)
DEFINE_VALUE_ENTRIES(32)
DEFINE_VALUE_ENTRIES(64)

static const kernel unchosen = {
    .parse = EACH_WIDTH(parse),
    .strtoint = EACH_WIDTH(strtoint),
    .scan = EACH_WIDTH(scan),
};

_Atomic(const kernel *) pgint_kernel_active = &unchosen;

const kernel *pgint_kernel_chosen(void) {
    const kernel *active = active_kernel();
    if (UNLIKELY(active == &unchosen)) {
        active = choose();
        atomic_store_explicit(&pgint_kernel_active, active, memory_order_relaxed);
    }
    return active;
}
