#include "guarded.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

guarded guarded_new(size_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (size / page + 1) * page;
    char *all = mmap(NULL, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (all == MAP_FAILED || mprotect(all + page, usable, PROT_READ | PROT_WRITE) != 0)
        abort();
    return (guarded){all + page, all + page + usable};
}

void *against_begin(guarded memory, const void *bytes, size_t len) {
    return memcpy(memory.begin, bytes, len);
}

void *against_end(guarded memory, const void *bytes, size_t len) {
    return memcpy(memory.end - len, bytes, len);
}
