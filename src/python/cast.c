/* Arrow arrays of strings to one array of another type, which any number of consumers may share. */
#include "native.h"

#include <stdatomic.h>

/* A slice's statuses and bitmaps stay in the cache, and Ctrl-C is heeded between two. */
enum { SLICE_ROWS = 1 << 16 };

typedef struct {
    atomic_size_t users;
    const void *buffers[2];
    uint8_t *valid, *values;
} shared_column;

static void release_column(struct ArrowArray *array) {
    shared_column *column = array->private_data;
    if (atomic_fetch_sub(&column->users, 1) == 1) {
        free(column->valid);
        free(column->values);
        free(column);
    }
    array->release = NULL;
}

PyObject *native_share(PyObject *module, PyObject *capsule) {
    (void)module;
    const struct ArrowArray *array = array_in(capsule);
    if (!array || array->release != release_column)
        return array ? PyErr_Format(PyExc_TypeError, "this is no result of cast") : NULL;
    struct ArrowArray another = *array;
    atomic_fetch_add(&((shared_column *)array->private_data)->users, 1);
    return wrap_array(&another);
}

static PyObject *new_column(size_t rows, size_t bits) {
    shared_column *column = calloc(1, sizeof *column);
    if (!column)
        return PyErr_NoMemory();
    column->users = 1;
    column->buffers[0] = column->valid = calloc(rows / 8 + 2, 1);
    column->buffers[1] = column->values =
        bits == 1 ? calloc(rows / 8 + 2, 1) : malloc(rows * (bits / 8) + 1);
    struct ArrowArray array = {.length = (int64_t)rows,
                               .null_count = -1, /* Whoever needs it counts. */
                               .n_buffers = 2,
                               .buffers = column->buffers,
                               .release = release_column,
                               .private_data = column};
    if (column->valid && column->values)
        return wrap_array(&array);
    release_column(&array);
    return PyErr_NoMemory();
}

/* ---- Converting ---- */

typedef struct {
    pgint_sql_type type;
    pgint_date_style style;
    int nulls_bad_values;
    size_t bits;
    const struct ArrowSchema *schema;
    shared_column *column;
    size_t rows_done;
    uint8_t statuses[SLICE_ROWS], valid[SLICE_ROWS / 8], truths[SLICE_ROWS / 8];
} caster;

/* The bits of `to` from `at` on are still clear, and so are those of `from` after `count`. */
static void append_bits(uint8_t *to, size_t at, const uint8_t *from, size_t count) {
    to += at / 8;
    if (at % 8 == 0) {
        memcpy(to, from, (count + 7) / 8);
        return;
    }
    for (size_t i = 0; i < (count + 7) / 8; i++) {
        to[i] |= (uint8_t)(from[i] << at % 8);
        to[i + 1] = (uint8_t)(from[i] >> (8 - at % 8));
    }
}

/* Returns the first row that is an error, or else the count of rows. */
static size_t convert_slice(caster *c, const pgint_strings *in) {
    uint8_t *values = c->bits == 1 ? c->truths : c->column->values + c->rows_done * (c->bits / 8);
    const size_t failures =
        pgint_column_convert(in, &c->type, &c->style, values, c->valid, c->statuses);
    append_bits(c->column->valid, c->rows_done, c->valid, in->count);
    if (c->bits == 1)
        append_bits(c->column->values, c->rows_done, c->truths, in->count);
    for (size_t row = 0; failures && row < in->count; row++) {
        /* These say that an argument is wrong or missing, and not that the value is bad. */
        const uint8_t status = c->statuses[row];
        if (status == PGINT_ERR_NO_DATE_ORDER || status == PGINT_ERR_NO_UTC_OFFSET ||
            status == PGINT_ERR_USAGE || (status != PGINT_OK && !c->nulls_bad_values))
            return row;
    }
    return in->count;
}

/* The bytes of one row, in any of the layouts that pgint_strings_from_arrow has accepted. */
static PyObject *string_at(const caster *c, const struct ArrowArray *array, size_t row) {
    const size_t at = (size_t)array->offset + row;
    const char format = c->schema->format[0];
    if (format == 'v') {
        const int32_t *view = (const int32_t *)array->buffers[1] + 4 * at;
        const char *bytes = view[0] <= 12 ? (const char *)(view + 1)
                                          : (const char *)array->buffers[2 + view[2]] + view[3];
        return PyBytes_FromStringAndSize(bytes, view[0]);
    }
    int64_t bounds[2];
    for (size_t i = 0; i < 2; i++)
        bounds[i] = format == 'U' || format == 'Z' ? ((const int64_t *)array->buffers[1])[at + i]
                                                   : ((const int32_t *)array->buffers[1])[at + i];
    return PyBytes_FromStringAndSize((const char *)array->buffers[2] + bounds[0],
                                     (Py_ssize_t)(bounds[1] - bounds[0]));
}

static PyObject *describe_failure(const caster *c, const struct ArrowArray *slice, size_t row) {
    const pgint_status status = c->statuses[row];
    if (status == PGINT_ERR_USAGE)
        return PyErr_Format(PyExc_ValueError, "the Arrow array points outside its buffers");
    PyObject *value = string_at(c, slice, row);
    if (!value)
        return NULL;
    const char *text = PyBytes_AsString(value);
    const size_t len = (size_t)PyBytes_Size(value);
    const size_t message_len = pgint_convert_message(NULL, 0, &c->type, &c->style, text, len);
    PyObject *message = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)message_len);
    if (message) /* A bytes object has room for a NUL after it. */
        pgint_convert_message(PyBytes_AsString(message), message_len + 1, &c->type, &c->style, text,
                              len);
    return Py_BuildValue("nisNN", (Py_ssize_t)(c->rows_done + row), (int)status,
                         pgint_sqlstate(status), message, value);
}

/* Returns None, the first failure, or null with an exception. */
static PyObject *convert_array(caster *c, const struct ArrowArray *array) {
    for (int64_t done = 0; done < array->length; done += SLICE_ROWS) {
        struct ArrowArray slice = *array;
        slice.offset += done;
        slice.length = Py_MIN(array->length - done, SLICE_ROWS);
        pgint_strings strings;
        if (pgint_strings_from_arrow(c->schema, &slice, &strings) != PGINT_OK)
            return PyErr_Format(PyExc_TypeError, "cast takes strings: convert this %s column first",
                                c->schema->dictionary ? "categorical" : "non-string");
        PyThreadState *python = PyEval_SaveThread();
        const size_t good_rows = convert_slice(c, &strings);
        PyEval_RestoreThread(python);
        if (good_rows < strings.count)
            return describe_failure(c, &slice, good_rows);
        if (PyErr_CheckSignals() < 0)
            return NULL;
        c->rows_done += strings.count;
    }
    return Py_NewRef(Py_None); /* Py_RETURN_NONE of a later Python would be wrong on 3.11. */
}

static PyObject *convert_arrays(caster *c, PyObject *arrays) {
    size_t rows = 0;
    for (Py_ssize_t i = 0; i < PyTuple_Size(arrays); i++) {
        const struct ArrowArray *array = array_in(PyTuple_GetItem(arrays, i));
        if (!array)
            return NULL;
        rows += (size_t)array->length;
    }
    PyObject *column = new_column(rows, c->bits);
    if (!column)
        return NULL;
    c->column = array_in(column)->private_data;
    PyObject *failure = Py_NewRef(Py_None);
    for (Py_ssize_t i = 0; failure == Py_None && i < PyTuple_Size(arrays); i++) {
        Py_DECREF(failure);
        failure = convert_array(c, array_in(PyTuple_GetItem(arrays, i)));
    }
    return Py_BuildValue("NnN", column, (Py_ssize_t)rows, failure);
}

PyObject *native_cast(PyObject *module, PyObject *args) {
    (void)module;
    caster *c = PyMem_Calloc(1, sizeof *c);
    if (!c)
        return PyErr_NoMemory();
    PyObject *schema, *arrays, *result = NULL;
    pgint_type_info info;
    if (PyArg_ParseTuple(args, "OO!O&Izp", &schema, &PyTuple_Type, &arrays, to_sql_type, &c->type,
                         &c->style.date_order, &c->style.utc_offset, &c->nulls_bad_values) &&
        (c->schema = schema_in(schema))) {
        pgint_describe_type(&c->type, &info);
        c->bits = info.bits;
        result = c->bits ? convert_arrays(c, arrays)
                         : PyErr_Format(PyExc_ValueError, "cast cannot convert to a text type");
    }
    PyMem_Free(c);
    return result;
}
