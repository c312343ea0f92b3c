/* Arrow's structs in PyCapsules, and an Arrow stream that draws on a Python iterator. */
#include "native.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

/* A consumer that takes the struct out of a capsule marks it as released. */
#define DEFINE_CAPSULE(kind, type, name)                                                         \
    struct type *kind##_in(PyObject *capsule) {                                                  \
        return PyCapsule_GetPointer(capsule, name);                                              \
    }                                                                                            \
    static void destroy_##kind(PyObject *capsule) {                                              \
        struct type *held = kind##_in(capsule);                                                  \
        if (held->release)                                                                       \
            held->release(held);                                                                 \
        free(held);                                                                              \
    }                                                                                            \
    PyObject *wrap_##kind(struct type *given) {                                                  \
        struct type *held = malloc(sizeof *held);                                                \
        PyObject *capsule = held ? PyCapsule_New(held, name, destroy_##kind) : PyErr_NoMemory(); \
        if (held && capsule) {                                                                   \
            *held = *given;                                                                      \
            given->release = NULL;                                                               \
        } else {                                                                                 \
            given->release(given);                                                               \
            free(held);                                                                          \
        }                                                                                        \
        return capsule;                                                                          \
    }

DEFINE_CAPSULE(schema, ArrowSchema, "arrow_schema")
DEFINE_CAPSULE(array, ArrowArray, "arrow_array")
DEFINE_CAPSULE(stream, ArrowArrayStream, "arrow_array_stream")

/* ---- A stream for others. They may call it on any thread, with or without the GIL. ---- */

typedef struct {
    PyObject *make_schema; /* Returns a capsule. */
    PyObject *arrays;      /* An iterator of capsules. */
    int failure;           /* Once it has failed, it must never seem to end well. */
    char message[2048];    /* Room for 500 characters. */
} stream_state;

/*
 * Python, as it exits, kills any other thread that asks for the GIL. If that is a consumer's thread
 * which reads ahead, the consumer then waits for it for ever. So once the exit has begun, such
 * threads get an error and stay out of Python.
 */
static atomic_ulong exiting_thread;
static atomic_int calls_in_progress;

static bool enter_python(PyGILState_STATE *gil) {
    calls_in_progress++;
    if (exiting_thread && (exiting_thread != PyThread_get_thread_ident() || !Py_IsInitialized())) {
        calls_in_progress--;
        return false;
    }
    *gil = PyGILState_Ensure();
    return true;
}

static void leave_python(PyGILState_STATE gil) {
    PyGILState_Release(gil);
    calls_in_progress--;
}

PyObject *native_stop_streams(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    exiting_thread = PyThread_get_thread_ident();
    PyThreadState *python = PyEval_SaveThread();
    while (calls_in_progress > 0)
        usleep(1000);
    PyEval_RestoreThread(python);
    return Py_NewRef(Py_None);
}

void forget_stream_calls(void) {
    calls_in_progress = 0;
}

static int refuse_at_exit(stream_state *s) {
    strcpy(s->message, "Python is exiting");
    return s->failure = ECANCELED;
}

/* Arrow can carry only a number and a text to the consumer, which raises an error of its own. */
static int take_exception(stream_state *s) {
    const bool is_interrupt = PyErr_ExceptionMatches(PyExc_KeyboardInterrupt);
    s->failure = is_interrupt                                ? EINTR
                 : PyErr_ExceptionMatches(PyExc_MemoryError) ? ENOMEM
                 : PyErr_ExceptionMatches(PyExc_ValueError)  ? EINVAL
                                                             : EIO;
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    PyObject *text = PyUnicode_FromFormat(is_interrupt ? "%R" : "%.500S", value);
    const char *bytes = text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
    PyOS_snprintf(s->message, sizeof s->message, "%s", bytes ? bytes : "out of memory");
    PyErr_Clear();
    Py_XDECREF(text);
    Py_XDECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
    if (is_interrupt) /* Python raises it again, once the consumer has returned. */
        PyErr_SetInterrupt();
    return s->failure;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    stream_state *s = stream->private_data;
    PyGILState_STATE gil;
    if (!enter_python(&gil))
        return refuse_at_exit(s);
    PyObject *capsule = PyObject_CallNoArgs(s->make_schema);
    struct ArrowSchema *schema = capsule ? schema_in(capsule) : NULL;
    const int failure = schema ? 0 : take_exception(s);
    if (schema) {
        *out = *schema;
        schema->release = NULL;
    }
    Py_XDECREF(capsule);
    leave_python(gil);
    return failure;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    stream_state *s = stream->private_data;
    *out = (struct ArrowArray){0};
    if (s->failure)
        return s->failure;
    PyGILState_STATE gil;
    if (!enter_python(&gil))
        return refuse_at_exit(s);
    PyObject *capsule = PyIter_Next(s->arrays);
    struct ArrowArray *array = capsule ? array_in(capsule) : NULL;
    if (array) {
        *out = *array;
        array->release = NULL;
    } else if (PyErr_Occurred()) {
        take_exception(s);
    }
    Py_XDECREF(capsule);
    leave_python(gil);
    return s->failure;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    return ((stream_state *)stream->private_data)->message;
}

static void release_stream(struct ArrowArrayStream *stream) {
    stream_state *s = stream->private_data;
    PyGILState_STATE gil;
    if (enter_python(&gil)) {
        Py_DECREF(s->make_schema);
        Py_DECREF(s->arrays);
        leave_python(gil);
    }
    free(s);
    stream->release = NULL;
}

PyObject *native_export_stream(PyObject *module, PyObject *args) {
    (void)module;
    PyObject *make_schema, *arrays;
    if (!PyArg_ParseTuple(args, "OO", &make_schema, &arrays) ||
        !(arrays = PyObject_GetIter(arrays)))
        return NULL;
    stream_state *s = malloc(sizeof *s);
    if (!s) {
        Py_DECREF(arrays);
        return PyErr_NoMemory();
    }
    *s = (stream_state){Py_NewRef(make_schema), arrays, .failure = 0};
    return wrap_stream(
        &(struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, s});
}

/* ---- A stream from others ---- */

static PyObject *raise_failure(struct ArrowArrayStream *stream) {
    const char *message = stream->get_last_error(stream);
    return PyErr_Format(PyExc_OSError, "the Arrow stream has failed: %s", message ? message : "");
}

PyObject *native_import_stream(PyObject *module, PyObject *capsule) {
    (void)module;
    struct ArrowArrayStream *stream = stream_in(capsule);
    if (!stream || !stream->release)
        return stream ? PyErr_Format(PyExc_ValueError, "the Arrow stream is used up") : NULL;
    PyObject *arrays = PyList_New(0);
    while (arrays) {
        struct ArrowArray array;
        PyThreadState *python = PyEval_SaveThread();
        const int failure = stream->get_next(stream, &array);
        PyEval_RestoreThread(python);
        if (!failure && !array.release)
            break;
        PyObject *item = failure ? raise_failure(stream) : wrap_array(&array);
        if (!item || PyList_Append(arrays, item) < 0)
            Py_CLEAR(arrays);
        Py_XDECREF(item);
    }
    struct ArrowSchema schema;
    if (!arrays)
        return NULL;
    return Py_BuildValue(
        "NN", stream->get_schema(stream, &schema) ? raise_failure(stream) : wrap_schema(&schema),
        arrays);
}
