#include "worker.h"

/* Short values are copied as so many bytes, which takes one instruction and no branch. */
enum { SHORT_VALUE = 16 };

static inline bool needs_escape(char c) {
    return (c == '\\') | ((uint8_t)(c - '\b') <= '\r' - '\b');
}

static bool any_needs_escape(span s) {
    uint8_t any = 0;
    for (size_t i = 0; i < s.len; i++)
        any |= needs_escape(s.bytes[i]);
    return any;
}

static char *put_escaped(char *to, span s) {
    for (size_t i = 0; i < s.len; i++) {
        char c = s.bytes[i];
        if (needs_escape(c)) {
            *to++ = '\\';
            c = (char)(c == '\\' ? c : "btnvfr"[c - '\b']);
        }
        *to++ = c;
    }
    return to;
}

typedef struct {
    pgint_vector vector;
    const char *end; /* Of the bytes that may be read. */
    bool has_escapes;
} column_to_write;

void write_rows(worker *w, size_t from, size_t to) {
    const dialect *d = &w->table->dialect;
    const size_t width = d->width;
    column_to_write *restrict columns = (void *)text_reserve(&w->scratch, width * sizeof *columns);
    size_t room = (to - from) * width * sizeof "\\N" + SHORT_VALUE;
    for (size_t i = 0; i < width; i++) {
        const span all = bytes_of(w->columns[i], from, to);
        columns[i] = (column_to_write){*w->columns[i], all.bytes + all.len, any_needs_escape(all)};
        room += 2 * all.len;
    }

    text *out = &w->result->output;
    char *restrict at = text_reserve(out, room);
    for (size_t row = from; row < to; row++) {
        for (const column_to_write *c = columns; c < columns + width; c++) {
            const span value = value_at(&c->vector, row);
            if (c->vector.valid && !bit_at(c->vector.valid, row)) {
                *at++ = '\\';
                *at++ = is_null_at(d, &c->vector, row) ? 'N' : 'D';
            } else if (c->has_escapes) {
                at = put_escaped(at, value);
            } else if (value.len <= SHORT_VALUE && c->end - value.bytes >= SHORT_VALUE) {
                at = (char *)memcpy(at, value.bytes, SHORT_VALUE) + value.len;
            } else {
                at = (char *)memcpy(at, value.bytes, value.len) + value.len;
            }
            *at++ = '\t';
        }
        at[-1] = '\n';
    }
    out->len = (size_t)(at - out->bytes);
}
