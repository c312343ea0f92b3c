#include "layout.h"

#include <stdlib.h>

/* A line of just "N" is a NULL. */
static column from_lines(arena *memory, span lines, bool adjacent) {
    column c = {.cells = arena_take(memory, (lines.len + 1) * sizeof(cell)),
                .data = arena_take(memory, lines.len),
                .adjacent = adjacent};
    for (size_t at = 0; at < lines.len; at++) {
        cell *next = &c.cells[c.count++];
        next->begin = (int64_t)c.data_len;
        while (at < lines.len && lines.bytes[at] != '\n')
            c.data[c.data_len++] = lines.bytes[at++];
        next->end = (int64_t)c.data_len;
        next->is_null = next->end == next->begin + 1 && c.data[next->begin] == 'N';
        if (!adjacent && at < lines.len)
            c.data[c.data_len++] = '5';
    }
    return c;
}

static int64_t bad_offset(uint64_t *random, const column *c, int64_t near, bool wide) {
    const int64_t len = (int64_t)c->data_len, four_gib = INT64_C(1) << 32;
    const int64_t narrow[] = {-1, 0, len, len + 1, near - 1, near + 1, INT32_MIN, INT32_MAX - 1};
    const int64_t large[] = {near + four_gib, near - four_gib, INT64_MIN, INT64_MAX};
    return wide && one_in(random, 3) ? PICK(random, large) : PICK(random, narrow);
}

static void spoil_offsets(uint64_t *random, column *c, bool wide) {
    for (size_t i = 0; i < c->count; i++) {
        cell *here = &c->cells[i];
        const int64_t begin = here->begin, end = here->end;
        if (one_in(random, 12))
            here->end = bad_offset(random, c, end, wide);
        if (c->adjacent && i > 0)
            here->begin = here[-1].end;
        else if (one_in(random, 12))
            here->begin = bad_offset(random, c, begin, wide);
    }
}

static void shuffle(uint64_t *random, column *c) {
    for (size_t i = 1; i < c->count; i++) {
        const size_t other = below(random, i + 1);
        const cell kept = c->cells[i];
        c->cells[i] = c->cells[other];
        c->cells[other] = kept;
    }
}

static void set_offset(void *offsets, size_t index, int64_t value, bool wide) {
    if (wide)
        ((int64_t *)offsets)[index] = value;
    else
        ((int32_t *)offsets)[index] = (int32_t)value;
}

static pgint_strings lay_out(uint64_t *random, column *c, bool wide) {
    const size_t size = wide ? 8 : 4, valid_offset = below(random, 70);
    char *begin = allocate_exactly((c->count + c->adjacent) * size);
    char *end = c->adjacent ? begin + size : allocate_exactly(c->count * size);
    const bool few_nulls = one_in(random, 2);
    const size_t valid_len = one_in(random, 3) ? 0 : (valid_offset + c->count + 7) / 8;
    uint8_t *valid = allocate_exactly(valid_len);
    for (size_t i = 0; i < valid_len; i++)
        valid[i] = (uint8_t)random_next(random);

    for (size_t i = 0, bit = valid_offset; i < c->count; i++, bit++) {
        set_offset(begin, i, c->cells[i].begin, wide);
        set_offset(end, i, c->cells[i].end, wide);
        c->cells[i].is_null =
            valid && (c->cells[i].is_null || one_in(random, few_nulls ? 400 : 40));
        if (valid && bit_at(valid, bit) == c->cells[i].is_null)
            valid[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    return (pgint_strings){.count = c->count,
                           .data = copy_exactly(c->data, c->data_len),
                           .data_len = c->data_len,
                           .begin = begin,
                           .end = end,
                           .wide = wide,
                           .valid = valid,
                           .valid_offset = valid_offset};
}

static void free_spans(const column *c) {
    free((void *)c->in.data);
    free((void *)c->in.begin);
    free(c->adjacent ? NULL : (void *)c->in.end);
}

column column_from(arena *memory, span input, uint64_t *random) {
    const char *first_end = memchr(input.bytes, '\n', input.len);
    const size_t first_len = first_end ? (size_t)(first_end - input.bytes) + 1 : input.len;
    *random = hash_of((span){input.bytes, first_len});

    const bool adjacent = one_in(random, 2), wide = one_in(random, 2);
    column c = from_lines(memory, (span){input.bytes + first_len, input.len - first_len}, adjacent);
    if (!adjacent && one_in(random, 3))
        shuffle(random, &c);
    const bool spoils = one_in(random, 3), as_views = one_in(random, 4);
    if (spoils && !as_views)
        spoil_offsets(random, &c, wide);
    c.in = lay_out(random, &c, wide);
    if (as_views) {
        free_spans(&c);
        lay_out_views(random, &c, spoils);
    }
    return c;
}

void column_free(column *c) {
    if (c->views.release) {
        c->views.release(&c->views);
    } else {
        free_spans(c);
        free((void *)c->in.valid);
    }
}
