#include "native.h"

#include <pthread.h>

/* _native.pyi says what each takes and gives. */
static PyMethodDef methods[] = {{"type_name", native_type_name, METH_O, NULL},
                                {"inferred_type", native_inferred_type, METH_VARARGS, NULL},
                                {"schema", native_schema, METH_VARARGS, NULL},
                                {"open", native_open, METH_VARARGS, NULL},
                                {"cut", native_cut, METH_VARARGS, NULL},
                                {"count_lines", native_count_lines, METH_O, NULL},
                                {"read", native_read, METH_VARARGS, NULL},
                                {"cast", native_cast, METH_VARARGS, NULL},
                                {"share", native_share, METH_O, NULL},
                                {"export_stream", native_export_stream, METH_VARARGS, NULL},
                                {"stop_streams", native_stop_streams, METH_NOARGS, NULL},
                                {"import_stream", native_import_stream, METH_O, NULL},
                                {0}};

// clang-format off
#define CONSTANT(name) {#name, PGINT_##name}
static const struct {
    const char *name;
    long value;
} constants[] = {
    CONSTANT(VERSION), CONSTANT(CSV), CONSTANT(HEADER), CONSTANT(STRICT_QUOTES),
    CONSTANT(REJECT_MALFORMED), CONSTANT(INFER_ONLY), CONSTANT(SQUARE_BRACKETS),
    CONSTANT(SKIP), CONSTANT(BYTES), CONSTANT(NO_DEFAULT), CONSTANT(FORCE_NULL),
    CONSTANT(NULL_WORDS), CONSTANT(DMY), CONSTANT(MDY),
    CONSTANT(YMD), CONSTANT(ERR_NO_DATE_ORDER), CONSTANT(ERR_NO_UTC_OFFSET),
    CONSTANT(CAUSE_BAD_BYTES), CONSTANT(CAUSE_STRAY_LF), CONSTANT(CAUSE_STRAY_CR),
    CONSTANT(CAUSE_OPEN_QUOTE), CONSTANT(CAUSE_STRAY_QUOTE)};
// clang-format on

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pgint._native", .m_size = -1,
                                     .m_methods = methods};
    pthread_atfork(NULL, NULL, forget_stream_calls);
    PyObject *module = PyModule_Create(&definition);
    for (size_t i = 0; module && i < sizeof constants / sizeof *constants; i++)
        if (PyModule_AddIntConstant(module, constants[i].name, constants[i].value) < 0)
            Py_CLEAR(module);
    return module;
}
