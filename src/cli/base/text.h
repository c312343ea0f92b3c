/* Byte strings that grow, and safe ways to show bytes from a file. Lack of memory ends the run. */
#ifndef PGINT_CLI_TEXT_H
#define PGINT_CLI_TEXT_H

#include <stdarg.h>

#include "../../base/bits.h"

#define COUNT_OF(array)    (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

#define UTF8_BOM "\xEF\xBB\xBF"

enum { EXIT_FINE = 0, EXIT_BAD_DATA = 1, EXIT_USAGE = 2, EXIT_IO = 3 };

/* Bytes that belong to someone else. */
typedef struct {
    const char *bytes;
    size_t len;
} span;

/* All zero is empty. */
typedef struct {
    char *bytes;
    size_t len;
    size_t capacity;
} text;

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_line_end(char c) {
    return (c == '\n') | (c == '\r');
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static inline span span_of(const char *string) {
    return (span){string, strlen(string)};
}

static inline span span_after(span s, size_t count) {
    return (span){s.bytes + count, s.len - count};
}

static inline bool starts_with(span s, const char *prefix) {
    return s.len >= strlen(prefix) && memcmp(s.bytes, prefix, strlen(prefix)) == 0;
}

static inline bool spans_equal(span a, span b) {
    return a.len == b.len && memcmp(a.bytes, b.bytes, a.len) == 0;
}

static inline bool span_is(span s, const char *string) {
    return spans_equal(s, span_of(string));
}

static inline bool span_holds(span s, char c) {
    return s.len && memchr(s.bytes, c, s.len);
}

static inline bool take_prefix(span *s, const char *prefix) {
    const bool found = starts_with(*s, prefix);
    if (found)
        *s = span_after(*s, strlen(prefix));
    return found;
}

static inline bool ends_with(span s, char c) {
    return s.len && s.bytes[s.len - 1] == c;
}

static inline span take_digits(span *s) {
    span digits = {s->bytes, 0};
    while (digits.len < s->len && is_digit(s->bytes[digits.len]))
        digits.len++;
    *s = span_after(*s, digits.len);
    return digits;
}

/* Takes what stands before the first c, or all of s, and drops that c. */
static inline span take_until(span *s, char c) {
    const char *end = s->len ? memchr(s->bytes, c, s->len) : NULL;
    const span taken = {s->bytes, end ? (size_t)(end - s->bytes) : s->len};
    *s = span_after(*s, taken.len + (end != NULL));
    return taken;
}

static inline span span_trim(span s) {
    while (s.len && is_space(s.bytes[0]))
        s = span_after(s, 1);
    while (s.len && is_space(s.bytes[s.len - 1]))
        s.len--;
    return s;
}

/* Whether s is one of `words`, which have a space between them. Letter case is ignored. */
bool is_one_of(span s, const char *words);

static inline span text_span(const text *t) {
    return (span){t->bytes ? t->bytes : "", t->len};
}

size_t span_count(span s, char c);

/* The length of the UTF-8 character that starts s, or 0 if there is none. */
size_t utf8_len(span s);
/* Whether s starts with a C0 or C1 control character, or DEL. */
bool starts_with_control(span s);
/* At most `most` bytes of s, without cutting a character. */
span span_clip(span s, size_t most);

/* Call this before a fatal message. If threads fail together, only the first returns from it. */
void begin_to_fail(void);
__attribute__((noreturn)) void out_of_memory(void);
/* Zeroed. */
void *allocate(size_t count, size_t size);
/* For settings and plans, whose copies share memory. Never freed. Only for the main thread. */
void *allocate_for_good(size_t count, size_t size);
const char *keep_string(span s);
/* The same for all of t, which it frees. */
span keep_text(text *t);

void text_grow(text *t, size_t more);

/* Makes room for `more` bytes, and returns where they go. */
static inline char *text_reserve(text *t, size_t more) {
    if (!t->bytes || more > t->capacity - t->len)
        text_grow(t, more);
    return t->bytes + t->len;
}

static inline void text_add(text *t, const void *bytes, size_t len) {
    if (len)
        memcpy(text_reserve(t, len), bytes, len);
    t->len += len;
}

void text_put(text *t, const char *string);
void text_format(text *t, const char *format, ...) PRINTF_LIKE(2);
void text_vformat(text *t, const char *format, va_list arguments);
/* For a function whose last named parameter is `format`. */
#define TEXT_ADD_ARGUMENTS(t, format)        \
    do {                                     \
        va_list arguments_;                  \
        va_start(arguments_, format);        \
        text_vformat(t, format, arguments_); \
        va_end(arguments_);                  \
    } while (0)
/* Kept for good. */
const char *formatted(const char *format, ...) PRINTF_LIKE(1);
/* Appends what one of the library's message functions writes. */
#define TEXT_ADD_MESSAGE(t, write, ...)                      \
    do {                                                     \
        const size_t cap_ = write(NULL, 0, __VA_ARGS__) + 1; \
        char *to_ = text_reserve(t, cap_);                   \
        (t)->len += write(to_, cap_, __VA_ARGS__);           \
    } while (0)
void text_drop_front(text *t, size_t count);
/* Valid until t next changes. */
const char *text_string(text *t);
void text_free(text *t);

/* Adds a warning to a list, which is a row of NUL-terminated strings. */
void warn(text *warnings, const char *format, ...) PRINTF_LIKE(2);

/* Takes the first off such a list. */
static inline const char *take_string(span *list) {
    const char *first = list->bytes;
    *list = span_after(*list, strlen(first) + 1);
    return first;
}

/* Control characters and bad UTF-8 become escapes such as \t and \x1b. */
void text_add_visible(text *t, span s);
/* The reverse, for one byte of an s that is not empty. It also takes \\ for a backslash. */
char take_visible_byte(span *s);
/* Cuts the middle out of a long s. */
void text_add_brief(text *t, span s);
/* In single quotes, for a shell. */
void text_add_shell_word(text *t, span s);
/* A JSON string. Bad UTF-8 becomes U+FFFD. */
void text_add_json(text *t, span s);

#endif
