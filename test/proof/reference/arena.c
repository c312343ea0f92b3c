#include "arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384 };

struct arena_block {
    struct arena_block *older;
    size_t used, room;
    _Alignas(8) char bytes[];
};

void *arena_take(arena *memory, size_t size) {
    struct arena_block *block = memory->newest;
    size = (size + 7) / 8 * 8;
    if (!block || block->room - block->used < size) {
        const size_t room = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        block = malloc(sizeof *block + room);
        if (!block)
            abort();
        *block = (struct arena_block){.older = memory->newest, .room = room};
        memory->newest = block;
    }
    block->used += size;
    return memset(block->bytes + block->used - size, 0, size);
}

const char *arena_print(arena *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_take(memory, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(arena *memory) {
    while (memory->newest) {
        struct arena_block *block = memory->newest;
        memory->newest = block->older;
        free(block);
    }
}
