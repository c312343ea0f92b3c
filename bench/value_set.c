#include "value_set.h"

#include <stdlib.h>

#include "support/view.h"

void count_failure(size_t *failures) {
    ++*failures;
}

typedef struct cached_set {
    value_set set;
    bool any_null;
    struct cached_set *next;
} cached_set;

static void add_view(value_set *set, size_t row, const char *text, size_t len) {
    ((string_view *)set->views)[row] = view_of(text, len, (size_t)set->long_strings_len);
    if (len > INLINE_VIEW_MAX) {
        memcpy(set->long_strings + set->long_strings_len, text, len);
        set->long_strings_len += (int64_t)len;
    }
}

static void add_field(void *context, size_t column, const field *f) {
    cached_set *made = context;
    value_set *set = &made->set;
    const size_t i = set->count++, at = (size_t)set->offsets[i], len = strlen(f->text);
    add_view(set, i, f->text, len);
    memcpy(set->packed + at, f->text, len);
    memcpy(set->terminated + at + i, f->text, len);
    memcpy(set->delimited + at + i, f->text, len);
    set->delimited[at + i + len] = column + 1 < set->source->columns ? '\t' : '\n';
    set->cells[i].len = (uint16_t)len;
    set->cells[i].is_null = f->kind == FIELD_NULL;
    set->cells[i + 1].start = (uint32_t)(at + i + len + 1);
    set->offsets[i + 1] = (int32_t)(at + len);
    set->valid[i / 8] |= (uint8_t)((f->kind != FIELD_NULL) << i % 8);
    store_integer(set->expected, i, (uint64_t)f->value, set->source->type);
    set->errors += f->kind == FIELD_ERROR;
    made->any_null |= f->kind == FIELD_NULL;
}

const value_set *value_set_of(const workload *w) {
    static cached_set *cache;
    for (cached_set *known = cache; known; known = known->next)
        if (known->set.source == w)
            return &known->set;

    const size_t most = (w->rows / w->stride + 1) * w->columns;
    cached_set *made = must_allocate(1, sizeof *made);
    made->set = (value_set){
        .source = w,
        .terminated = must_allocate(most, FIELD_MAX),
        .delimited = must_allocate(most, FIELD_MAX),
        .cells = must_allocate(most + 1, sizeof(cell)),
        .packed = must_allocate(most, FIELD_MAX),
        .offsets = must_allocate(most + 1, sizeof(int32_t)),
        .views = must_allocate(most, sizeof(string_view)),
        .long_strings = must_allocate(most, FIELD_MAX),
        .valid = must_allocate(most / 8 + 1, 1),
        .expected = must_allocate(most, w->type),
    };
    workload_visit(w, w->stride, add_field, made);
    if (!made->any_null) {
        free(made->set.valid);
        made->set.valid = NULL;
    }
    made->next = cache;
    cache = made;
    return &made->set;
}
