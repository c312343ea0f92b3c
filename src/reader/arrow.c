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
    struct ArrowSchema element, *children[1]; /* For a list. */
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

static void release_element_schema(struct ArrowSchema *schema) {
    schema->release = NULL;
}

/* The element's strings are static, so that it may be moved out of its list. */
static void add_element_schema(struct ArrowSchema *list, field_memory *memory) {
    const uint32_t oid = memory->type.element_oid;
    memory->element = (struct ArrowSchema){.format = oid == PGINT_SQL_INT2     ? "s"
                                                     : oid == PGINT_SQL_INT4   ? "i"
                                                     : oid == PGINT_SQL_INT8   ? "l"
                                                     : oid == PGINT_SQL_FLOAT4 ? "f"
                                                                               : "g",
                                           .name = "item",
                                           .flags = ARROW_FLAG_NULLABLE,
                                           .release = release_element_schema};
    memory->children[0] = &memory->element;
    list->children = memory->children;
    list->n_children = 1;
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
        field_memory *memory = is_utf8 ? calloc(1, sizeof *memory + size) : NULL;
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
        if (is_list(column_type(f, i)))
            add_element_schema(children, memory);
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

static bool can_export(const pgint_reader *r) {
    for (size_t i = 0; i < r->format.column_count; i++)
        if (r->batch.columns[i].has_default)
            return false;
    return r->batch_state == BATCH_DELIVERED;
}

/* Starts the next child of `parent`. Returns null for lack of memory. */
static struct ArrowArray *start_child(struct ArrowArray *parent, size_t length, size_t children) {
    struct ArrowArray *child =
        ((array_memory *)parent->private_data)->children + parent->n_children;
    if (!start_array(child, length, children))
        return NULL;
    return parent->children[parent->n_children++] = child;
}

/* A struct array for the batch, whose descendants have no buffers yet. */
static pgint_status start_batch(const pgint_reader *reader, struct ArrowArray *out) {
    const format *f = &reader->format;
    const batch_store *b = &reader->batch;
    *out = (struct ArrowArray){0};
    if (!can_export(reader))
        return PGINT_ERR_USAGE;
    if (!start_array(out, b->view.row_count, count_stored_columns(f)))
        return PGINT_ERR_MEMORY;
    for (size_t i = 0; i < f->column_count; i++) {
        const pgint_type type = column_type(f, i);
        if (type == PGINT_SKIP)
            continue;
        struct ArrowArray *column = start_child(out, b->view.row_count, is_list(type));
        if (!column || (is_list(type) &&
                        !start_child(column, (size_t)*staged_offsets(b, &b->columns[i]), 0))) {
            release_array(out);
            return PGINT_ERR_MEMORY;
        }
    }
    return PGINT_OK;
}

/* ---- Buffers ---- */

/*
 * Gives the array `size` bytes of `from` as its buffer number `index`. With an allocator they are
 * copied, which may fail. Without one, the buffer itself is taken from the batch.
 */
static bool give_buffer(struct ArrowArray *array, int64_t index, buffer *from, size_t size,
                        const pgint_allocator *allocator) {
    if (!allocator) {
        array->buffers[index] = from->data;
        *from = (buffer){0};
        return true;
    }
    ((array_memory *)array->private_data)->allocator = *allocator;
    void *copy = allocator->allocate(allocator->context, max_size(size, 1));
    array->buffers[index] = copy ? memcpy(copy, from->data, size) : NULL;
    return copy != NULL;
}

static bool give_validity(struct ArrowArray *array, buffer *valid, size_t null_count,
                          const pgint_allocator *allocator) {
    array->null_count = (int64_t)null_count;
    return !null_count || give_buffer(array, 0, valid, ((size_t)array->length + 7) / 8, allocator);
}

static bool give_column(struct ArrowArray *array, const format *f, size_t column, column_store *c,
                        const pgint_allocator *allocator) {
    const pgint_type type = column_type(f, column);
    const size_t rows = (size_t)array->length;
    const size_t values =
        has_offsets(type) ? (size_t)((const int32_t *)c->offsets.data)[rows] : rows;
    /* Arrow's lists of a fixed size have no offsets. */
    const bool has_fixed_size = fixed_list_len(f, column);
    if (!give_validity(array, &c->valid, c->null_count, allocator) ||
        (has_offsets(type) && !has_fixed_size &&
         !give_buffer(array, array->n_buffers++, &c->offsets, (rows + 1) * sizeof(int32_t),
                      allocator)))
        return false;
    if (is_list(type)) {
        array = array->children[0];
        if (!give_validity(array, &c->element_valid, c->null_elements, allocator))
            return false;
    }
    return give_buffer(array, array->n_buffers++, &c->values,
                       type == BITMAP_TYPE ? (rows + 7) / 8 : values * stored_size(type),
                       allocator);
}

static pgint_status give_batch(const pgint_reader *reader, const pgint_allocator *allocator,
                               struct ArrowArray *out) {
    const format *f = &reader->format;
    const pgint_status status = start_batch(reader, out);
    for (size_t i = 0, child = 0; status == PGINT_OK && i < f->column_count; i++)
        if (column_type(f, i) != PGINT_SKIP &&
            !give_column(out->children[child++], f, i, &reader->batch.columns[i], allocator)) {
            release_array(out);
            return PGINT_ERR_MEMORY;
        }
    return status;
}

pgint_status pgint_reader_export_batch(pgint_reader *reader, struct ArrowArray *out) {
    const pgint_status status = give_batch(reader, NULL, out);
    if (status == PGINT_OK) {
        reader->batch.prepared = 0;
        reader->batch_state = BATCH_EXPORTED;
    }
    return status;
}

pgint_status pgint_reader_copy_batch(const pgint_reader *reader, const pgint_allocator *allocator,
                                     struct ArrowArray *out) {
    return give_batch(reader, allocator, out);
}
