#include "text.h"

#include <ctype.h>
#include <pgint/loader.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* ---- Spans ---- */

size_t span_count(span s, char c) {
    enum { STEP = 240 }; /* Counting in a byte lets the compiler use vectors. */
    size_t count = 0;
    while (s.len) {
        const size_t len = min_size(s.len, STEP);
        uint8_t in_step = 0;
        for (size_t i = 0; i < len; i++)
            in_step = (uint8_t)(in_step + (s.bytes[i] == c));
        count += in_step;
        s = span_after(s, len);
    }
    return count;
}

bool is_one_of(span s, const char *words) {
    for (span rest = span_of(words); rest.len;) {
        const span word = take_until(&rest, ' ');
        if (word.len == s.len && strncasecmp(word.bytes, s.bytes, s.len) == 0)
            return true;
    }
    return false;
}

static bool is_continuation(char c) {
    return ((uint8_t)c & 0xC0) == 0x80;
}

size_t utf8_len(span s) {
    const size_t good = s.bytes[0] ? pgint_utf8_len(s.bytes, min_size(s.len, 4)) : 1;
    size_t len = good > 0;
    while (len < good && is_continuation(s.bytes[len]))
        len++;
    return len;
}

bool starts_with_control(span s) {
    const uint8_t first = (uint8_t)s.bytes[0];
    return first < 0x20 || first == 0x7F ||
           (first == 0xC2 && s.len > 1 && ((uint8_t)s.bytes[1] & 0xE0) == 0x80);
}

span span_clip(span s, size_t most) {
    if (s.len <= most)
        return s;
    for (int i = 0; i < 3 && most && is_continuation(s.bytes[most]); i++)
        most--;
    return (span){s.bytes, most};
}

/* ---- Memory ---- */

void begin_to_fail(void) {
    static pthread_mutex_t failing = PTHREAD_MUTEX_INITIALIZER;
    static _Thread_local bool is_first;
    if (!is_first)
        pthread_mutex_lock(&failing);
    is_first = true;
}

void out_of_memory(void) {
    begin_to_fail();
    (void)fputs("pgint: out of memory\n", stderr);
    exit(EXIT_IO);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(max_size(count, 1), size);
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate_for_good(size_t count, size_t size) {
    static text all; /* Keeps them reachable, so that no tool takes them for leaks. */
    void *memory = allocate(count, size);
    text_add(&all, (const void *)&memory, sizeof memory);
    return memory;
}

const char *keep_string(span s) {
    return memcpy(allocate_for_good(s.len + 1, 1), s.bytes, s.len);
}

span keep_text(text *t) {
    const span kept = {keep_string(text_span(t)), t->len};
    text_free(t);
    return kept;
}

/* ---- Texts ---- */

void text_grow(text *t, size_t more) {
    if (more > SIZE_MAX / 2 - t->len)
        out_of_memory();
    const size_t capacity = max_size(t->len + more, t->capacity + t->capacity / 2 + 64);
    char *bytes = realloc(t->bytes, capacity);
    if (!bytes)
        out_of_memory();
    t->bytes = bytes;
    t->capacity = capacity;
}

void text_put(text *t, const char *string) {
    text_add(t, string, strlen(string));
}

void text_vformat(text *t, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int len = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (len < 0)
        out_of_memory();
    (void)vsnprintf(text_reserve(t, (size_t)len + 1), (size_t)len + 1, format, arguments);
    t->len += (size_t)len;
}

void text_format(text *t, const char *format, ...) {
    TEXT_ADD_ARGUMENTS(t, format);
}

const char *formatted(const char *format, ...) {
    text t = {0};
    TEXT_ADD_ARGUMENTS(&t, format);
    return keep_text(&t).bytes;
}

void text_drop_front(text *t, size_t count) {
    t->len -= count;
    if (count)
        memmove(t->bytes, t->bytes + count, t->len);
}

const char *text_string(text *t) {
    *text_reserve(t, 1) = '\0';
    return t->bytes;
}

void text_free(text *t) {
    free(t->bytes);
    *t = (text){0};
}

void warn(text *warnings, const char *format, ...) {
    TEXT_ADD_ARGUMENTS(warnings, format);
    text_add(warnings, "", 1);
}

/* ---- Showing bytes ---- */

void text_add_visible(text *t, span s) {
    for (size_t len; s.len; s = span_after(s, max_size(len, 1))) {
        const char c = s.bytes[0];
        len = starts_with_control(s) ? 0 : utf8_len(s);
        if (len)
            text_add(t, s.bytes, len);
        else if (c == '\t' || c == '\n' || c == '\r')
            text_put(t, c == '\t' ? "\\t" : c == '\n' ? "\\n" : "\\r");
        else
            text_format(t, "\\x%02x", (uint8_t)c);
    }
}

char take_visible_byte(span *s) {
    static const char *const escapes[] = {"\\t\t", "\\n\n", "\\r\r", "\\\\\\"};
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        if (take_prefix(s, (char[]){escapes[i][0], escapes[i][1], '\0'}))
            return escapes[i][2];
    const bool is_hex = s->len >= 4 && starts_with(*s, "\\x") && isxdigit((uint8_t)s->bytes[2]) &&
                        isxdigit((uint8_t)s->bytes[3]);
    const long value =
        is_hex ? strtol((char[]){s->bytes[2], s->bytes[3], '\0'}, NULL, 16) : s->bytes[0];
    *s = span_after(*s, is_hex ? 4 : 1);
    return (char)value;
}

void text_add_brief(text *t, span s) {
    enum { HEAD = 160, TAIL = 60 };
    if (s.len > HEAD + TAIL) {
        text_add_visible(t, span_clip(s, HEAD));
        text_put(t, "...");
        s = span_after(s, span_clip(s, s.len - TAIL).len);
    }
    text_add_visible(t, s);
}

void text_add_shell_word(text *t, span s) {
    text_put(t, "'");
    for (size_t i = 0; i < s.len; i++)
        if (s.bytes[i] == '\'')
            text_put(t, "'\\''");
        else
            text_add(t, &s.bytes[i], 1);
    text_put(t, "'");
}

void text_add_json(text *t, span s) {
    text_put(t, "\"");
    for (size_t len; s.len; s = span_after(s, max_size(len, 1))) {
        len = utf8_len(s);
        if (len == 0)
            text_put(t, "\\ufffd");
        else if (starts_with_control(s))
            text_format(t, "\\u%04x", (uint8_t)s.bytes[len - 1]);
        else if (s.bytes[0] == '"' || s.bytes[0] == '\\')
            text_format(t, "\\%c", s.bytes[0]);
        else
            text_add(t, s.bytes, len);
    }
    text_put(t, "\"");
}
