/*
 * Memory for the batches. A table that stays in memory spends more time on page faults than on
 * parsing, unless its pages are huge. So buffers are cut one after another from large slabs, which
 * are aligned for huge pages. A slab goes back to the system when its last buffer is released.
 */
#include "native.h"

#include <stdatomic.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, SLAB_BYTES = 2 * HUGE_PAGE, ALIGNMENT = 64 /* As Arrow advises. */ };

struct slab {
    atomic_size_t users; /* Its buffers, and one more while it is the current slab. */
    void *mapping;
    size_t mapped, size, used;
};

static slab *new_slab(size_t size) {
    const size_t mapped = size + HUGE_PAGE;
    char *mapping = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    slab *s = (void *)(mapping + (-(uintptr_t)mapping & (HUGE_PAGE - 1)));
#ifdef MADV_HUGEPAGE
    madvise(s, size, MADV_HUGEPAGE);
#endif
    *s = (slab){1, mapping, mapped, size, ALIGNMENT};
    return s;
}

void unref_slab(slab *s) {
    if (s && atomic_fetch_sub(&s->users, 1) == 1)
        munmap(s->mapping, s->mapped);
}

/* Just before each buffer stands a pointer to its slab. */
static void *allocate(void *context, size_t size) {
    slab **current = context;
    const size_t taken = (size + sizeof(slab *) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!*current || (*current)->size - (*current)->used < taken) {
        unref_slab(*current);
        if (!(*current = new_slab(Py_MAX(SLAB_BYTES, taken + ALIGNMENT))))
            return NULL;
    }
    slab *s = *current, **buffer = (void *)((char *)s + s->used);
    buffer[-1] = s;
    s->used += taken;
    atomic_fetch_add(&s->users, 1);
    return buffer;
}

static void release(void *context, void *buffer) {
    (void)context; /* It may be gone by now. */
    unref_slab(((slab **)buffer)[-1]);
}

pgint_allocator slab_allocator(slab **current) {
    return (pgint_allocator){allocate, release, current};
}
