#include "writer.h"

/* The most that an integer and its tab take, and the most that a wide store overshoots by. */
enum { INTEGER_ROOM = 21, OVERSHOOT = 8 };

#define TEN(p) p "0" p "1" p "2" p "3" p "4" p "5" p "6" p "7" p "8" p "9"
#define HUNDRED(p) \
    TEN(p "0")     \
    TEN(p "1")     \
    TEN(p "2") TEN(p "3") TEN(p "4") TEN(p "5") TEN(p "6") TEN(p "7") TEN(p "8") TEN(p "9")

/* "000" to "999", end to end. */
static const char triples[3 * 1000 + OVERSHOOT] = HUNDRED("0") HUNDRED("1") HUNDRED("2")
    HUNDRED("3") HUNDRED("4") HUNDRED("5") HUNDRED("6") HUNDRED("7") HUNDRED("8") HUNDRED("9");

/* ---- Integers ---- */

static inline char *put_triple(char *to, uint32_t value) {
    memcpy(to, triples + 3 * value, 4);
    return to + 3;
}

static inline char *put_leading_triple(char *to, uint32_t value) {
    const uint32_t zeros = (uint32_t)(value < 100) + (value < 10);
    memcpy(to, triples + 3 * value + zeros, 4);
    return to + 3 - zeros;
}

static inline char *put_below_billion(char *to, uint32_t value) {
    if (value < 1000)
        return put_leading_triple(to, value);
    const uint32_t thousands = value / 1000;
    if (thousands < 1000)
        to = put_leading_triple(to, thousands);
    else
        to = put_triple(put_leading_triple(to, thousands / 1000), thousands % 1000);
    return put_triple(to, value % 1000);
}

static char *put_large(char *to, uint64_t value) {
    enum { BILLION = 1000000000 };
    const uint64_t high = value / BILLION;
    const uint32_t low = (uint32_t)(value % BILLION);
    to = high < BILLION ? put_below_billion(to, (uint32_t)high) : put_large(to, high);
    return put_triple(put_triple(put_triple(to, low / 1000000), low / 1000 % 1000), low % 1000);
}

static inline char *put_integer(char *to, int64_t value) {
    const uint64_t negative = (uint64_t)value >> 63;
    const uint64_t magnitude = ((uint64_t)value ^ (0 - negative)) + negative;
    *to = '-';
    to += negative;
    return magnitude < 1000000000 ? put_below_billion(to, (uint32_t)magnitude)
                                  : put_large(to, magnitude);
}

/* ---- Text ---- */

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

static inline char *put_marker(char *to, pgint_field_kind kind) {
    to[0] = '\\';
    to[1] = kind == PGINT_FIELD_NULL ? 'N' : 'D';
    return to + 2;
}

/* ---- Rows ---- */

void write_rows(text *out, const pgint_batch *batch, const pgint_type *types, size_t count,
                size_t from, size_t to) {
    /* A bit for each column that has something to escape. Columns 64 apart share one. */
    uint64_t escaped = 0;
    size_t room = (to - from) * count * INTEGER_ROOM + OVERSHOOT;
    for (size_t i = 0; i < count; i++)
        if (types[i] == PGINT_BYTES) {
            const span all = bytes_of(batch->columns[i], from, to);
            escaped |= (uint64_t)any_needs_escape(all) << i % 64;
            room += 2 * all.len;
        }

    const pgint_vector *const *columns = batch->columns;
    char *at = text_reserve(out, room);
    for (size_t row = from; row < to; row++) {
        for (size_t i = 0; i < count; i++) {
            const pgint_vector *column = columns[i];
            const pgint_field_kind kind = kind_at(column, row);
            if (kind != PGINT_FIELD_VALUE) {
                at = put_marker(at, kind);
            } else if (types[i] != PGINT_BYTES) {
                at = put_integer(at, integer_at(column, types[i], row));
            } else {
                const span value = bytes_of(column, row, row + 1);
                at = escaped >> i % 64 & 1 ? put_escaped(at, value)
                                           : (char *)memcpy(at, value.bytes, value.len) + value.len;
            }
            *at++ = '\t';
        }
        at[-1] = '\n';
    }
    out->len = (size_t)(at - out->bytes);
}

static void end_field(text *out, char *at) {
    *at++ = '\t';
    out->len = (size_t)(at - out->bytes);
}

void write_integer(text *out, int64_t value) {
    end_field(out, put_integer(text_reserve(out, INTEGER_ROOM + OVERSHOOT), value));
}

void write_field(text *out, const pgint_field *field) {
    char *at = text_reserve(out, 2 * field->len + 3);
    end_field(out, field->kind == PGINT_FIELD_VALUE ? put_escaped(at, field_span(field))
                                                    : put_marker(at, field->kind));
}

void end_row(text *out) {
    out->bytes[out->len - 1] = '\n';
}
