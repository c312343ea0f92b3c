/*
 * Exports schemas and batches through Arrow's C data interface. A consumer may move a child out and
 * release its parent first, so each child owns its memory.
 */
#include <pgint/arrow.h>
#include <pgint/loader.h>

#include "arrow_abi.h"
#include "state.h"

static size_t count_stored_columns(const format *f) {
    size_t count = 0;
    for (size_t i = 0; i < f->column_count; i++)
        count += column_type(f, i) != PGINT_SKIP;
    return count;
}

/* ---- Schemas ---- */

static void release_schema(struct ArrowSchema *schema) {
    for (int64_t i = 0; i < schema->n_children; i++)
        if (schema->children[i]->release)
            schema->children[i]->release(schema->children[i]);
    free(schema->private_data);
    schema->release = NULL;
}

/* A child's private data. */
typedef struct {
    pgint_type_info type;
    char name[];
} field_memory;

/* Arrow's canonical extension type. The lengths are in this machine's byte order. */
static const struct __attribute__((packed)) {
    int32_t pairs, key_len;
    char key[20];
    int32_t value_len;
    char value[10];
} uuid_metadata = {1,
                   20,
                   {'A', 'R', 'R', 'O', 'W', ':', 'e', 'x', 't', 'e',
                    'n', 's', 'i', 'o', 'n', ':', 'n', 'a', 'm', 'e'},
                   10,
                   {'a', 'r', 'r', 'o', 'w', '.', 'u', 'u', 'i', 'd'}};

static const char *arrow_format(const format *f, size_t column, pgint_type_info *room) {
    static const char *const integers[INTEGER_TYPES] = {"s", "i", "l"};
    const pgint_type type = column_type(f, column);
    if (f->sql_types && pgint_describe_type(&f->sql_types[column], room) == PGINT_OK)
        return room->arrow_format;
    return type != PGINT_BYTES ? integers[type_index(type)] : f->dialect.check_utf8 ? "u" : "z";
}

/* Arrow allows any scale, but given one outside this range DuckDB shows wrong values. */
static bool has_odd_scale(const format *f) {
    for (size_t i = 0; f->sql_types && i < f->column_count; i++) {
        const pgint_sql_type *t = &f->sql_types[i];
        if (column_type(f, i) != PGINT_SKIP && t->oid == PGINT_SQL_NUMERIC && t->precision &&
            (t->scale < 0 || t->scale > 38))
            return true;
    }
    return false;
}

pgint_status pgint_reader_export_schema(const pgint_reader *reader, struct ArrowSchema *out) {
    const format *f = &reader->format;
    *out = (struct ArrowSchema){0};
    if (f->infers && !reader->has_sampled && has_taken_nothing(reader))
        return PGINT_ERR_USAGE;
    if (has_odd_scale(f))
        return PGINT_ERR_UNSUPPORTED;
    const size_t count = count_stored_columns(f);
    struct ArrowSchema *children =
        malloc(count * (sizeof *children + sizeof(struct ArrowSchema *)) + 1);
    *out = (struct ArrowSchema){.format = "+s", .name = "", .private_data = children};
    if (!children)
        return PGINT_ERR_MEMORY;
    out->children = (struct ArrowSchema **)(children + count);
    out->release = release_schema;

    for (size_t i = 0; i < f->column_count; i++) {
        if (column_type(f, i) == PGINT_SKIP)
            continue;
        const size_t size = strlen(f->names[i]) + 1;
        const bool is_utf8 = pgint_utf8_len(f->names[i], size) == size - 1;
        field_memory *memory = is_utf8 ? malloc(sizeof *memory + size) : NULL;
        if (!memory) {
            release_schema(out);
            return is_utf8 ? PGINT_ERR_MEMORY : PGINT_ERR_ENCODING;
        }
        *children = (struct ArrowSchema){
            .format = arrow_format(f, i, &memory->type),
            .name = memcpy(memory->name, f->names[i], size),
            .metadata = f->sql_types && f->sql_types[i].oid == PGINT_SQL_UUID
                            ? (const char *)&uuid_metadata
                            : NULL,
            .flags = ARROW_FLAG_NULLABLE,
            .release = release_schema,
            .private_data = memory,
        };
        out->children[out->n_children++] = children++;
    }
    return PGINT_OK;
}

/* ---- Arrays ---- */

enum { MAX_BUFFERS = 3 };

/* An array's private data. A parent's is followed by the pointers to its children. */
typedef struct {
    const void *buffers[MAX_BUFFERS];
    pgint_allocator allocator; /* Of the buffers. All zero for malloc. */
    struct ArrowArray children[];
} array_memory;

static void release_array(struct ArrowArray *array) {
    for (int64_t i = 0; i < array->n_children; i++)
        if (array->children[i]->release)
            array->children[i]->release(array->children[i]);
    const pgint_allocator *allocator = &((array_memory *)array->private_data)->allocator;
    for (int64_t i = 0; i < array->n_buffers; i++)
        if (!allocator->release)
            free((void *)array->buffers[i]);
        else if (array->buffers[i])
            allocator->release(allocator->context, (void *)array->buffers[i]);
    free(array->private_data);
    array->release = NULL;
}

/* Starts an array that has no buffers yet, with room for `children` children. */
static bool start_array(struct ArrowArray *array, size_t length, size_t children) {
    array_memory *memory =
        calloc(1, sizeof *memory + children * (sizeof *array + sizeof(struct ArrowArray *)));
    if (memory)
        *array = (struct ArrowArray){
            .length = (int64_t)length,
            .n_buffers = 1,
            .buffers = memory->buffers,
            .children = children ? (struct ArrowArray **)(memory->children + children) : NULL,
            .release = release_array,
            .private_data = memory,
        };
    return memory != NULL;
}

static void *take_buffer(buffer *b) {
    void *data = b->data;
    *b = (buffer){0};
    return data;
}

static void move_column(struct ArrowArray *array, column_store *c, pgint_type type) {
    array->null_count = (int64_t)c->null_count;
    if (c->null_count)
        array->buffers[0] = take_buffer(&c->valid);
    if (type == PGINT_BYTES)
        array->buffers[array->n_buffers++] = take_buffer(&c->offsets);
    array->buffers[array->n_buffers++] = take_buffer(&c->values);
}

static bool can_export(const pgint_reader *r) {
    for (size_t i = 0; i < r->format.column_count; i++)
        if (r->batch.columns[i].has_default)
            return false;
    return r->batch_state == BATCH_DELIVERED;
}

/* A struct array for the batch, whose children have no buffers yet. */
static pgint_status start_batch(const pgint_reader *reader, struct ArrowArray *out) {
    const size_t count = count_stored_columns(&reader->format), rows = reader->batch.view.row_count;
    *out = (struct ArrowArray){0};
    if (!can_export(reader))
        return PGINT_ERR_USAGE;
    if (!start_array(out, rows, count))
        return PGINT_ERR_MEMORY;
    struct ArrowArray *children = ((array_memory *)out->private_data)->children;
    for (size_t i = 0; i < count; i++) {
        if (!start_array(&children[i], rows, 0)) {
            release_array(out);
            return PGINT_ERR_MEMORY;
        }
        out->children[out->n_children++] = &children[i];
    }
    return PGINT_OK;
}

pgint_status pgint_reader_export_batch(pgint_reader *reader, struct ArrowArray *out) {
    const format *f = &reader->format;
    const pgint_status status = start_batch(reader, out);
    if (status != PGINT_OK)
        return status;
    for (size_t i = 0, child = 0; i < f->column_count; i++)
        if (column_type(f, i) != PGINT_SKIP)
            move_column(out->children[child++], &reader->batch.columns[i], column_type(f, i));
    reader->batch.prepared = 0;
    reader->batch_state = BATCH_EXPORTED;
    return PGINT_OK;
}

/* ---- Copies ---- */

static bool copy_buffer(struct ArrowArray *array, int64_t index, const buffer *b, size_t size) {
    const pgint_allocator *allocator = &((array_memory *)array->private_data)->allocator;
    void *copy = allocator->allocate(allocator->context, max_size(size, 1));
    array->buffers[index] = copy ? memcpy(copy, b->data, size) : NULL;
    return copy != NULL;
}

static bool copy_column(struct ArrowArray *array, const column_store *c, pgint_type type) {
    const size_t rows = (size_t)array->length, bitmap_len = (rows + 7) / 8;
    array->null_count = (int64_t)c->null_count;
    if (c->null_count && !copy_buffer(array, 0, &c->valid, bitmap_len))
        return false;
    if (type == PGINT_BYTES &&
        !copy_buffer(array, array->n_buffers++, &c->offsets, (rows + 1) * sizeof(int32_t)))
        return false;
    return copy_buffer(array, array->n_buffers++, &c->values,
                       type == PGINT_BYTES   ? (size_t)((const int32_t *)c->offsets.data)[rows]
                       : type == BITMAP_TYPE ? bitmap_len
                                             : rows * stored_size(type));
}

pgint_status pgint_reader_copy_batch(const pgint_reader *reader, const pgint_allocator *allocator,
                                     struct ArrowArray *out) {
    const format *f = &reader->format;
    const pgint_status status = start_batch(reader, out);
    for (size_t i = 0, child = 0; status == PGINT_OK && i < f->column_count; i++) {
        if (column_type(f, i) == PGINT_SKIP)
            continue;
        struct ArrowArray *array = out->children[child++];
        ((array_memory *)array->private_data)->allocator = *allocator;
        if (!copy_column(array, &reader->batch.columns[i], column_type(f, i))) {
            release_array(out);
            return PGINT_ERR_MEMORY;
        }
    }
    return status;
}
