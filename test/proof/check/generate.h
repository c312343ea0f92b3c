/* Inputs for the checks, from a seed: mostly good, and wrong in the ways that trip parsers. */
#ifndef CHECK_GENERATE_H
#define CHECK_GENERATE_H

#include "check.h"

/* A buffer for a generated input. Once it is full, further bytes are dropped. */
typedef struct {
    char *bytes;
    size_t len, room;
} draft;

enum { VALUE_ROOM = 256, CASE_ROOM = 200000 };

static inline void add_byte(draft *t, char c) {
    if (t->len < t->room)
        t->bytes[t->len++] = c;
}

static inline void add_text(draft *t, const char *s) {
    while (*s)
        add_byte(t, *s++);
}

static inline span span_of(draft t) {
    return (span){t.bytes, t.len};
}

/* Adds high * 2^64 + low in base 2, 8, 10 or 16, with the base's prefix. */
void add_magnitude(draft *t, uint64_t high, uint64_t low, unsigned base);

/* Adds 0 to `most` spaces. */
void add_spaces(uint64_t *random, draft *t, size_t most);

/* A plain decimal that fits the type, of any length up to max_digits. */
void generate_decimal(uint64_t *random, draft *t, pgint_type type, size_t max_digits);

/* How the values of one column are drawn. */
typedef struct {
    pgint_sql_type type;
    uint64_t style;  /* A random seed for the shape that the values share. */
    uint64_t rarity; /* One value in `rarity` is unusual. */
    bool is_plain;   /* Prefer usual values that inference recognises as typed, not text. */
} value_style;

void generate_typed_value(uint64_t *random, draft *t, const value_style *how);

void generate_value(uint64_t *random, draft *t);
void generate_column(uint64_t *random, draft *t);
void generate_list(uint64_t *random, draft *t);
void generate_typed(uint64_t *random, draft *t);
void generate_reader_case(uint64_t *random, draft *t);

/* A reader case that uses only the options that PostgreSQL's COPY has. */
void generate_copy_case(uint64_t *random, draft *t);

#endif
