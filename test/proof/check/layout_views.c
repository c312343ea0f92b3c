/* Builds a string_view array from Arrow's specification, without the library's definitions. */
#include <stdlib.h>

#include "layout.h"

enum { MAX_BUFFERS = 4, FIRST_DATA = 2, LONGEST_INLINE = 12 };

/* An inline string overlays the last three fields. */
typedef struct {
    int32_t length, prefix, buffer, offset;
} view;

typedef struct {
    size_t count;
    char *bytes[MAX_BUFFERS];
    int64_t sizes[MAX_BUFFERS];
} data_buffers;

static view noise(uint64_t *random) {
    const uint64_t words[] = {random_next(random), random_next(random)};
    view v;
    memcpy(&v, words, sizeof v);
    return v;
}

/* Arrow pads an inline string with zeros. Padding with digits reveals a parser that reads it. */
static view view_of(span text, data_buffers *data, size_t buffer, char padding) {
    view v;
    memset(&v, padding, sizeof v);
    v.length = (int32_t)text.len;
    memcpy((char *)&v + sizeof v.length, text.bytes, text.len <= LONGEST_INLINE ? text.len : 4);
    if (text.len > LONGEST_INLINE) {
        v.buffer = (int32_t)buffer;
        v.offset = (int32_t)data->sizes[buffer];
        memcpy(data->bytes[buffer] + v.offset, text.bytes, text.len);
        data->sizes[buffer] += v.length;
    }
    return v;
}

static view spoiled(uint64_t *random, view v, const data_buffers *data) {
    if (v.length <= LONGEST_INLINE)
        v = (view){.length = LONGEST_INLINE + 1};
    const int32_t size = (int32_t)data->sizes[v.buffer];
    const view ways[] = {
        {-1, 0, v.buffer, v.offset},
        {INT32_MIN + v.length, 0, v.buffer, v.offset},
        {INT32_MAX, 0, v.buffer, v.offset},
        {v.length, 0, -1, v.offset},
        {v.length, 0, (int32_t)data->count, v.offset},
        {v.length, 0, v.buffer, -1},
        {v.length, 0, v.buffer, INT32_MIN + v.offset},
        {v.length, 0, v.buffer, INT32_MAX - 1},
        {v.length, 0, v.buffer, size - v.length + 1},
    };
    return PICK(random, ways);
}

static void release_views(struct ArrowArray *array) {
    for (int64_t i = 0; i < array->n_buffers; i++)
        free((void *)array->buffers[i]);
    free(array->buffers);
    array->release = NULL;
}

static void release_nothing(struct ArrowSchema *schema) {
    schema->release = NULL;
}

static void write_views(uint64_t *random, const column *c, view *views, data_buffers *data) {
    const char padding = one_in(random, 2) ? '\0' : '7';
    const bool noisy_nulls = one_in(random, 3);
    const uint64_t rows_to_a_buffer = one_in(random, 4) ? 2 : 100;
    for (size_t i = 0, buffer = 0; i < c->count; i++) {
        if (one_in(random, rows_to_a_buffer))
            buffer = below(random, data->count);
        if (c->cells[i].is_null && one_in(random, 2))
            views[i] = noisy_nulls ? noise(random) : (view){0};
        else
            views[i] = view_of(text_of(c, c->cells[i]), data, buffer, padding);
    }
}

void lay_out_views(uint64_t *random, column *c, bool spoils) {
    const size_t skipped = c->in.valid || one_in(random, 2) ? c->in.valid_offset : 0;
    view *all_views = allocate_exactly((skipped + c->count) * sizeof(view));
    view *views = c->count ? all_views + skipped : NULL;
    data_buffers data = {.count = 1 + below(random, MAX_BUFFERS)};
    for (size_t i = 0; i < data.count; i++)
        data.bytes[i] = allocate_exactly(c->data_len);
    write_views(random, c, views, &data);

    const void *buffers[FIRST_DATA + MAX_BUFFERS + 1] = {c->in.valid, all_views};
    for (size_t i = 0; i < data.count; i++) {
        buffers[FIRST_DATA + i] = copy_exactly(data.bytes[i], (size_t)data.sizes[i]);
        free(data.bytes[i]);
    }
    while (data.count && !data.sizes[data.count - 1])
        data.count--;
    buffers[FIRST_DATA + data.count] = copy_exactly(data.sizes, data.count * sizeof(int64_t));

    for (size_t i = 0; spoils && i < c->count; i++)
        if (!c->cells[i].is_null && one_in(random, 20)) {
            views[i] = spoiled(random, views[i], &data);
            c->cells[i].begin = -1;
        }

    const size_t buffer_count = FIRST_DATA + data.count + 1;
    c->views = (struct ArrowArray){.length = (int64_t)c->count,
                                   .null_count = -1,
                                   .offset = (int64_t)skipped,
                                   .n_buffers = (int64_t)buffer_count,
                                   .buffers = copy_exactly(buffers, buffer_count * sizeof *buffers),
                                   .release = release_views};
    const struct ArrowSchema schema = {.format = "vu", .release = release_nothing};
    CHECK_EQUAL(pgint_strings_from_arrow(&schema, &c->views, &c->in), PGINT_OK);
}
