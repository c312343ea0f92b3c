#include "typed_set.h"

#include "support/sql_types.h"
#include "support/view.h"
#include "workload.h"

typedef struct cached_typed_set {
    typed_set set;
    const void *buffers[2]; /* For the string views: the data buffer, and a pointer to its size. */
    int64_t size;
    struct cached_typed_set *next;
} cached_typed_set;

static void fill(cached_typed_set *made) {
    typed_set *set = &made->set;
    const size_t bits = value_bits(set->source->type);
    char *packed = must_allocate(TYPED_ROWS, sizeof(typed_field));
    int32_t *offsets = must_allocate(TYPED_ROWS + 1, sizeof *offsets);
    string_view *views = must_allocate(TYPED_ROWS, sizeof *views);
    uint8_t *expected = set->expected = must_allocate(TYPED_ROWS / 8, bits);
    set->terminated = must_allocate(TYPED_ROWS, sizeof(typed_field));

    uint64_t random = 16;
    for (size_t i = 0, at = 0; i < TYPED_ROWS; i++) {
        typed_field f = {0};
        set->source->make(&random, &f);
        const size_t len = strlen(f.text);
        memcpy(packed + at, f.text, len);
        memcpy(set->terminated + at + i, f.text, len);
        views[i] = view_of(f.text, len, at);
        at += len;
        offsets[i + 1] = (int32_t)at;
        if (bits == 1)
            expected[i / 8] |= (uint8_t)(f.value.boolean << i % 8);
        else
            memcpy(expected + i * bits / 8, &f.value, bits / 8);
    }

    made->size = offsets[TYPED_ROWS];
    made->buffers[0] = packed;
    made->buffers[1] = &made->size;
    set->views = strings_of_views(views, made->buffers, 1);
    set->views.count = TYPED_ROWS;
    set->column = (pgint_strings){.count = TYPED_ROWS,
                                  .data = packed,
                                  .data_len = (size_t)made->size,
                                  .begin = offsets,
                                  .end = offsets + 1};
}

const typed_set *typed_set_of(const typed_workload *w) {
    static cached_typed_set *cache;
    for (cached_typed_set *known = cache; known; known = known->next)
        if (known->set.source == w)
            return &known->set;

    cached_typed_set *made = must_allocate(1, sizeof *made);
    made->set.source = w;
    fill(made);
    made->next = cache;
    cache = made;
    return &made->set;
}
