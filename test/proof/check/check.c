#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SHOWN = 1500 };

check_context checking = {.activity = "starting"};

static void show(const char *label, span text) {
    (void)fprintf(stderr, "%s (%zu bytes): ", label, text.len);
    for (size_t i = 0; i < text.len && i < MAX_SHOWN; i++) {
        const unsigned char c = (unsigned char)text.bytes[i];
        (void)fprintf(stderr, c >= ' ' && c <= '~' && c != '<' ? "%c" : "<%02x>", c);
    }
    (void)fputc('\n', stderr);
}

void check_failed(const char *file, int line, const char *format, ...) {
    (void)fprintf(stderr, "%s:%d: %s on %s: ", file, line, checking.activity, pgint_kernel());
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    if (checking.seed)
        (void)fprintf(stderr, "seed: %llu\n", (unsigned long long)checking.seed);
    show("input", checking.input);
    abort();
}

void check_bytes(const char *file, int line, const char *what, span got, span expected) {
    if (got.len == expected.len && (!got.len || memcmp(got.bytes, expected.bytes, got.len) == 0))
        return;
    show("got", got);
    show("expected", expected);
    check_failed(file, line, "%s differs", what);
}

void *allocate_exactly(size_t size) {
    void *memory = size ? malloc(size) : NULL;
    CHECK(memory || !size);
    return memory;
}

void *garbage(size_t size) {
    void *memory = allocate_exactly(size);
    return size ? memset(memory, 0xA5, size) : NULL;
}

void *copy_exactly(const void *bytes, size_t size) {
    return size ? memcpy(allocate_exactly(size), bytes, size) : NULL;
}

uint64_t hash_of(span text) {
    uint64_t hash = 0;
    for (size_t i = 0; i < text.len; i++) {
        hash ^= (unsigned char)text.bytes[i];
        hash = random_next(&hash);
    }
    return hash;
}
