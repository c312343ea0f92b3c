/* Builds a message in the caller's buffer, truncating and counting like snprintf. */
#ifndef PGINT_MESSAGE_H
#define PGINT_MESSAGE_H

#include "bits.h"

typedef struct {
    char *buf;
    size_t cap;
    size_t len; /* Of the whole message, whether or not it fits. */
} message;

static inline message message_start(char *buf, size_t cap) {
    if (cap)
        buf[0] = '\0';
    return (message){.buf = buf, .cap = cap};
}

static inline void message_bytes(message *m, const char *bytes, size_t len) {
    if (len && m->len + 1 < m->cap) {
        const size_t fits = min_size(len, m->cap - 1 - m->len);
        memcpy(m->buf + m->len, bytes, fits);
        m->buf[m->len + fits] = '\0';
    }
    m->len += len;
}

static inline void message_text(message *m, const char *text) {
    message_bytes(m, text, strlen(text));
}

static inline void message_quoted(message *m, const char *bytes, size_t len) {
    message_text(m, "\"");
    message_bytes(m, bytes, len);
    message_text(m, "\"");
}

static inline void message_number(message *m, uint64_t number) {
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    message_bytes(m, first, (size_t)(digits + sizeof digits - first));
}

#endif
