/* The result of a cast: buffers that any number of Arrow arrays share, on any threads. */
#include "native.h"

#define CAPSULE_NAME "pgint.column"

static void unref_column(shared_column *column) {
    if (atomic_fetch_sub(&column->users, 1) > 1)
        return;
    free(column->valid);
    free(column->values);
    free(column->offsets);
    free(column->elements.values);
    free(column->elements.valid);
    free(column);
}

/* ---- Making one ---- */

static void destroy_capsule(PyObject *capsule) {
    unref_column(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

/* `has_buffers` says whether the column's other buffers could be allocated. */
static PyObject *wrap_column(shared_column *column, bool has_buffers) {
    PyObject *capsule = has_buffers && (column->valid = calloc(column->rows / 8 + 2, 1))
                            ? PyCapsule_New(column, CAPSULE_NAME, destroy_capsule)
                            : PyErr_NoMemory();
    if (!capsule)
        unref_column(column);
    return capsule;
}

static shared_column *allocate_column(size_t rows) {
    shared_column *column = calloc(1, sizeof *column);
    if (column) {
        column->users = 1;
        column->rows = rows;
    }
    return column;
}

PyObject *new_column(size_t rows, size_t bits, shared_column **out) {
    shared_column *column = *out = allocate_column(rows);
    if (!column)
        return PyErr_NoMemory();
    column->values = bits == 1 ? calloc(rows / 8 + 2, 1) : malloc(rows * (bits / 8) + 1);
    return wrap_column(column, column->values);
}

PyObject *new_list_column(size_t rows, bool has_fixed_size, shared_column **out) {
    shared_column *column = *out = allocate_column(rows);
    if (!column)
        return PyErr_NoMemory();
    column->has_fixed_size = has_fixed_size;
    column->offsets = calloc(rows + 1, sizeof *column->offsets);
    /* Reserve one element of the largest type, so that no buffer is null even with no rows. */
    return wrap_column(column, column->offsets && reserve_elements(column, 1, sizeof(double)));
}

bool reserve_elements(shared_column *column, size_t more, size_t size) {
    pgint_elements *e = &column->elements;
    if (more <= e->capacity - e->count)
        return true;
    const size_t capacity = Py_MAX(e->count + more, e->capacity + e->capacity / 2);
    void *values = capacity <= SIZE_MAX / size ? realloc(e->values, capacity * size) : NULL;
    e->values = values ? values : e->values;
    uint8_t *valid = values ? realloc(e->valid, capacity / 8 + 1) : NULL;
    e->valid = valid ? valid : e->valid;
    e->capacity = valid ? capacity : e->capacity;
    return valid;
}

/* ---- Sharing it ---- */

/* An array's private data. A list's child has its own, since a consumer may move it out. */
typedef struct {
    shared_column *column;
    const void *buffers[2];
    struct ArrowArray child, *children[1];
} column_share;

static void release_share(struct ArrowArray *array) {
    column_share *share = array->private_data;
    if (share->child.release)
        share->child.release(&share->child);
    unref_column(share->column);
    free(share);
    array->release = NULL;
}

static bool start_share(struct ArrowArray *array, shared_column *column, size_t length,
                        const void *valid, const void *data) {
    column_share *share = malloc(sizeof *share);
    if (!share)
        return false;
    atomic_fetch_add(&column->users, 1);
    *share = (column_share){column, {valid, data}, .children = {&share->child}};
    *array = (struct ArrowArray){.length = (int64_t)length,
                                 .null_count = -1, /* Whoever needs it counts. */
                                 .n_buffers = data ? 2 : 1,
                                 .buffers = share->buffers,
                                 .release = release_share,
                                 .private_data = share};
    return true;
}

PyObject *native_share(PyObject *module, PyObject *capsule) {
    (void)module;
    shared_column *column = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
    if (!column)
        return NULL;
    const void *offsets = column->has_fixed_size ? NULL : column->offsets;
    struct ArrowArray array;
    if (!start_share(&array, column, column->rows, column->valid,
                     column->offsets ? offsets : column->values))
        return PyErr_NoMemory();
    if (column->offsets) {
        column_share *share = array.private_data;
        const pgint_elements *e = &column->elements;
        if (!start_share(&share->child, column, e->count, e->valid, e->values)) {
            release_share(&array);
            return PyErr_NoMemory();
        }
        array.children = share->children;
        array.n_children = 1;
    }
    return wrap_array(&array);
}
