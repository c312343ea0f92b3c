/*
 * Lets ASan detect overruns of the module's allocations. The server carves small allocations out of
 * a larger block, where an overrun goes unnoticed. One of more than 8 KiB gets its own malloc,
 * which is still freed with its memory context. So the linker redirects the module's calls here
 * (--wrap), and these functions add that much padding and poison it.
 */
#include "postgres.h"

#include <sanitizer/asan_interface.h>

#include "utils/memutils.h"

static void *fenced(MemoryContext memory, Size size) {
    enum { FENCE_BYTES = ALLOCSET_SEPARATE_THRESHOLD + 1 };
    char *bytes = MemoryContextAllocExtended(memory, size + FENCE_BYTES, MCXT_ALLOC_HUGE);
    ASAN_POISON_MEMORY_REGION(bytes + size, FENCE_BYTES);
    return bytes;
}

void *__wrap_MemoryContextAlloc(MemoryContext memory, Size size) {
    return fenced(memory, size);
}

void *__wrap_MemoryContextAllocHuge(MemoryContext memory, Size size) {
    return fenced(memory, size);
}

void *__wrap_palloc(Size size) {
    return fenced(CurrentMemoryContext, size);
}

void *__wrap_palloc0(Size size) {
    return memset(fenced(CurrentMemoryContext, size), 0, size);
}
