/* Arrow arrays of strings to one array of another type. */
#include "native.h"

/*
 * A slice's statuses and bitmaps stay in the cache, and Ctrl-C is heeded between two. Rows of lists
 * may be thousands of times longer, so their slices have fewer.
 */
enum { SLICE_ROWS = 1 << 16, LIST_SLICE_ROWS = 1 << 10 };

typedef struct {
    pgint_sql_type type;
    pgint_date_style style;
    int nulls_bad_values;
    size_t bits; /* Of a value, or of an element. */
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
    shared_column *out = c->column;
    const size_t failures =
        out->offsets ? pgint_column_array(in, &c->type, out->offsets + c->rows_done, &out->elements,
                                          c->valid, c->statuses)
                     : pgint_column_convert(
                           in, &c->type, &c->style,
                           c->bits == 1 ? c->truths : out->values + c->rows_done * (c->bits / 8),
                           c->valid, c->statuses);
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
        return PyErr_Format(PyExc_ValueError,
                            c->column->elements.capacity > INT32_MAX
                                ? "cast gives at most 2^31 elements at once: cast in parts"
                                : "the Arrow array points outside its buffers");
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
    const int64_t step = c->column->offsets ? LIST_SLICE_ROWS : SLICE_ROWS;
    for (int64_t done = 0; done < array->length; done += step) {
        struct ArrowArray slice = *array;
        slice.offset += done;
        slice.length = Py_MIN(array->length - done, step);
        pgint_strings strings;
        if (pgint_strings_from_arrow(c->schema, &slice, &strings) != PGINT_OK)
            return PyErr_Format(PyExc_TypeError, "cast takes strings: convert this %s column first",
                                c->schema->dictionary ? "categorical" : "non-string");
        if (c->column->offsets &&
            !reserve_elements(c->column, pgint_array_capacity(&strings, &c->type), c->bits / 8))
            return PyErr_NoMemory();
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

/* Returns the new column, its length, and None or the first failure. */
static PyObject *convert_arrays(caster *c, PyObject *arrays, bool are_lists) {
    size_t rows = 0;
    for (Py_ssize_t i = 0; i < PyTuple_Size(arrays); i++) {
        const struct ArrowArray *array = array_in(PyTuple_GetItem(arrays, i));
        if (!array)
            return NULL;
        rows += (size_t)array->length;
    }
    PyObject *column = are_lists ? new_list_column(rows, c->type.precision > 0, &c->column)
                                 : new_column(rows, c->bits, &c->column);
    if (!column)
        return NULL;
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
        c->bits = info.element_oid ? info.element_bits : info.bits;
        result = c->bits ? convert_arrays(c, arrays, info.element_oid)
                         : PyErr_Format(PyExc_ValueError, "cast cannot convert to a text type");
    }
    PyMem_Free(c);
    return result;
}
