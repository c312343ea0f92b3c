/* A reader for one thread, which takes a piece of a file at a time. */
#include "native.h"

/* Enough for one batch to hold a whole piece of the usual size. */
enum { BATCH_BYTES = 4 << 20 };

static bool to_string(PyObject *object, const char **string) {
    return PyArg_Parse(object, "s", string);
}

static bool fill_columns(PyObject *columns, const char **names, pgint_sql_type *sql_types,
                         pgint_type *types) {
    for (Py_ssize_t i = 0; i < PyTuple_Size(columns); i++)
        if (!PyArg_ParseTuple(PyTuple_GetItem(columns, i), "sO&I", &names[i], to_sql_type,
                              &sql_types[i], &types[i]))
            return false;
    return true;
}

static pgint_reader *new_reader(const pgint_options *options) {
    pgint_reader *reader;
    char why[128];
    const pgint_status status = pgint_reader_new(options, &reader, why, sizeof why);
    if (status != PGINT_OK)
        PyErr_SetString(status == PGINT_ERR_MEMORY ? PyExc_MemoryError : PyExc_ValueError, why);
    return reader;
}

/* `given` is an Options of _pieces.py. Returns null, with an exception, if it is refused. */
static pgint_reader *open_reader(PyObject *given, size_t *column_count) {
    pgint_options o = {.size = sizeof o, .batch_bytes = BATCH_BYTES};
    PyObject *columns, *words;
    unsigned flags;
    if (!PyArg_ParseTuple(given, "O!IszzzO!Iz", &PyTuple_Type, &columns, &flags, &o.delimiter,
                          &o.quote, &o.null_marker, &o.default_marker, &PyTuple_Type, &words,
                          &o.date_style.date_order, &o.date_style.utc_offset))
        return NULL;
    o.flags = flags;
    *column_count = o.column_count = (size_t)PyTuple_Size(columns);

    const char **names = PyMem_Calloc(o.column_count, sizeof *names);
    const char **null_words = PyMem_Calloc((size_t)PyTuple_Size(words) + 1, sizeof *null_words);
    pgint_sql_type *sql_types = PyMem_Calloc(o.column_count, sizeof *sql_types);
    pgint_type *types = PyMem_Calloc(o.column_count, sizeof *types);
    bool is_filled = (names && null_words && sql_types && types) || PyErr_NoMemory();
    is_filled = is_filled && fill_columns(columns, names, sql_types, types);
    for (Py_ssize_t i = 0; is_filled && i < PyTuple_Size(words); i++)
        is_filled = to_string(PyTuple_GetItem(words, i), &null_words[i]);
    o.names = names;
    o.null_words = null_words;
    o.sql_types = sql_types;
    o.types = types;
    pgint_reader *reader = is_filled ? new_reader(&o) : NULL;
    PyMem_Free((void *)names);
    PyMem_Free((void *)null_words);
    PyMem_Free(sql_types);
    PyMem_Free(types);
    return reader;
}

PyObject *native_schema(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *options;
    int wants_column = 0;
    size_t column_count;
    pgint_reader *reader;
    if (!PyArg_ParseTuple(args, "O|p", &options, &wants_column) ||
        !(reader = open_reader(options, &column_count)))
        return NULL;
    struct ArrowSchema table;
    const pgint_status status = pgint_reader_export_schema(reader, &table);
    pgint_reader_free(reader);
    if (status == PGINT_ERR_MEMORY)
        return PyErr_NoMemory();
    if (status != PGINT_OK)
        return PyErr_Format(PyExc_ValueError, "for Arrow, a numeric's scale must be 0 to 38");
    if (!wants_column || table.n_children == 0)
        return wrap_schema(&table);
    PyObject *column = wrap_schema(table.children[0]);
    table.release(&table);
    return column;
}

/* ---- A reader in a capsule ---- */

#define CAPSULE_NAME "pgint.reader"

typedef struct {
    pgint_reader *reader;
    size_t column_count;
    bool ignores_blank_rows;
    bool uses_slabs; /* Slabs would waste megabytes on a small table. */
    slab *slab;
} worker;

static void free_worker(worker *w) {
    pgint_reader_free(w->reader);
    unref_slab(w->slab);
    free(w);
}

static void destroy_worker(PyObject *capsule) {
    free_worker(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

PyObject *native_open(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *options, *capsule = NULL;
    int ignores_blank_rows, uses_slabs;
    if (!PyArg_ParseTuple(args, "Opp", &options, &ignores_blank_rows, &uses_slabs))
        return NULL;
    worker *w = malloc(sizeof *w);
    if (!w)
        return PyErr_NoMemory();
    *w = (worker){.ignores_blank_rows = ignores_blank_rows, .uses_slabs = uses_slabs};
    if (!(w->reader = open_reader(options, &w->column_count)) ||
        !(capsule = PyCapsule_New(w, CAPSULE_NAME, destroy_worker)))
        free_worker(w);
    return capsule;
}

/* Takes (reader, data, offset, state). Unless it returns null, *data is to be released. */
static worker *take_piece(PyObject *args, Py_buffer *data, pgint_position *start) {
    PyObject *capsule;
    unsigned long long offset, state;
    if (!PyArg_ParseTuple(args, "Oy*KK", &capsule, data, &offset, &state))
        return NULL;
    *start = (pgint_position){.offset = offset, .state = state};
    worker *w = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
    if (!w)
        PyBuffer_Release(data);
    return w;
}

PyObject *native_cut(PyObject *module, PyObject *args) {
    (void)module;
    Py_buffer data;
    pgint_position position;
    const worker *w = take_piece(args, &data, &position);
    if (!w)
        return NULL;
    size_t used;
    PyThreadState *python = PyEval_SaveThread();
    const pgint_status status =
        pgint_reader_cut(w->reader, data.buf, (size_t)data.len, &position, &used);
    PyEval_RestoreThread(python);
    /* The reader of the piece will meet the row that is too long, and report it. */
    const Py_ssize_t len = status == PGINT_ERR_LIMIT ? data.len : (Py_ssize_t)used;
    PyBuffer_Release(&data);
    return Py_BuildValue("nK", len, (unsigned long long)position.state);
}

PyObject *native_count_lines(PyObject *module, PyObject *text) {
    (void)module;
    Py_buffer data;
    if (PyObject_GetBuffer(text, &data, PyBUF_SIMPLE) < 0)
        return NULL;
    pgint_position end = {0};
    PyThreadState *python = PyEval_SaveThread();
    pgint_skip_lines(&end, data.buf, (size_t)data.len);
    PyEval_RestoreThread(python);
    PyBuffer_Release(&data);
    return PyLong_FromUnsignedLongLong(end.lines);
}

/* ---- Reading a piece ---- */

/* Takes over the reference to `item`, which may be null after an exception. */
static bool append(PyObject *list, PyObject *item) {
    const bool is_added = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return is_added;
}

/* The fields of a RawError in _errors.py. */
static PyObject *describe_error(const pgint_error *e, bool is_fatal) {
    const size_t len = pgint_error_message(NULL, 0, e);
    char *message = PyMem_Malloc(len + 1);
    if (!message)
        return PyErr_NoMemory();
    pgint_error_message(message, len + 1, e);
    PyObject *fault = Py_BuildValue(
        "iisyy#Kiy#nO", (int)e->status, (int)e->cause, e->sqlstate, message, e->value,
        (Py_ssize_t)e->value_len, (unsigned long long)e->row.line, (int)e->column, e->row.bytes,
        (Py_ssize_t)e->row.content_len, (Py_ssize_t)e->fields_found, is_fatal ? Py_True : Py_False);
    PyMem_Free(message);
    return fault;
}

static bool is_blank(const pgint_row *row) {
    for (size_t i = 0; i < row->content_len; i++)
        if (!row->bytes[i] || !strchr(" \t\r\n", row->bytes[i]))
            return false;
    return true;
}

static bool take_batch(worker *w, const pgint_batch *batch, PyObject *batches, PyObject *faults) {
    for (size_t i = 0; i < batch->reject_count; i++)
        if (!(w->ignores_blank_rows && is_blank(&batch->rejects[i]->row)) &&
            !append(faults, describe_error(batch->rejects[i], false)))
            return false;
    if (batch->row_count == 0)
        return true;
    struct ArrowArray array;
    const pgint_allocator slabs = slab_allocator(&w->slab);
    PyThreadState *python = PyEval_SaveThread();
    const pgint_status status = w->uses_slabs ? pgint_reader_copy_batch(w->reader, &slabs, &array)
                                              : pgint_reader_export_batch(w->reader, &array);
    PyEval_RestoreThread(python);
    return append(batches, status == PGINT_OK ? wrap_array(&array) : PyErr_NoMemory());
}

/* Returns the fields of a Result in _pieces.py. */
static PyObject *read_piece(worker *w, const Py_buffer *data, PyObject *batches, PyObject *faults) {
    pgint_status status;
    bool is_last = false; /* Until it is set, only an end marker can end the data. */
    size_t at = 0;
    do {
        size_t used;
        const pgint_batch *batch;
        PyThreadState *python = PyEval_SaveThread();
        status = pgint_reader_read(w->reader, (const char *)data->buf + at, (size_t)data->len - at,
                                   is_last, &used, &batch);
        PyEval_RestoreThread(python);
        if (batch && !take_batch(w, batch, batches, faults))
            return NULL;
        at += used;
        is_last |= status == PGINT_MORE;
    } while (status == PGINT_OK || status == PGINT_MORE);

    if (status == PGINT_ERR_MEMORY)
        return PyErr_NoMemory();
    const pgint_error *fatal = pgint_reader_error(w->reader);
    if (fatal && !append(faults, describe_error(fatal, true)))
        return NULL;
    const pgint_position end = pgint_reader_position(w->reader);
    return Py_BuildValue("OOKKy#L", batches, faults, (unsigned long long)end.lines,
                         (unsigned long long)pgint_reader_rejected(w->reader),
                         (const char *)pgint_reader_evidence(w->reader),
                         (Py_ssize_t)(w->column_count * sizeof(pgint_evidence)),
                         is_last ? -1LL : (long long)end.offset);
}

PyObject *native_read(PyObject *module, PyObject *args) {
    (void)module;
    Py_buffer data;
    pgint_position start;
    worker *w = take_piece(args, &data, &start);
    if (!w)
        return NULL;
    pgint_reader_reset(w->reader, &start);
    PyObject *batches = PyList_New(0), *faults = PyList_New(0);
    PyObject *result = batches && faults ? read_piece(w, &data, batches, faults) : NULL;
    Py_XDECREF(batches);
    Py_XDECREF(faults);
    PyBuffer_Release(&data);
    return result;
}
