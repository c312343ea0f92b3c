/* Python holds a type as its name, and evidence as its bytes. */
#include "native.h"

int to_sql_type(PyObject *name, void *type) {
    Py_ssize_t len;
    const char *text = PyUnicode_AsUTF8AndSize(name, &len);
    *(pgint_sql_type *)type = (pgint_sql_type){.oid = PGINT_SQL_INFER};
    if (!text || len == 0)
        return text != NULL;
    const pgint_status status = pgint_type_from_name(text, (size_t)len, type);
    if (status != PGINT_OK)
        PyErr_Format(
            PyExc_ValueError,
            status == PGINT_ERR_USAGE
                ? "%R does not take what is in its parentheses"
                : "%R is not a PostgreSQL type that pgint reads, such as "
                  "int8, float8, numeric(8,2), bool, text, date, timestamp, int4[] or vector(768)",
            name);
    return status == PGINT_OK;
}

static PyObject *name_of(pgint_sql_type type) {
    pgint_type_info info;
    return pgint_describe_type(&type, &info) == PGINT_OK
               ? PyUnicode_FromFormat("%s%s", info.name, info.modifier)
               : PyErr_Format(PyExc_ValueError, "the name of a type is empty");
}

PyObject *native_type_name(PyObject *module, PyObject *name) {
    (void)module;
    pgint_sql_type type;
    return to_sql_type(name, &type) ? name_of(type) : NULL;
}

PyObject *native_inferred_type(PyObject *module, PyObject *args) {
    (void)module;
    const char *bytes;
    Py_ssize_t len;
    unsigned date_order;
    if (!PyArg_ParseTuple(args, "y#I", &bytes, &len, &date_order))
        return NULL;
    pgint_evidence evidence = {0};
    memcpy(&evidence, bytes, Py_MIN((size_t)len, sizeof evidence));
    uint32_t orders;
    PyObject *name = name_of(pgint_inferred_type(&evidence, date_order, &orders));
    return Py_BuildValue("NI", name, (unsigned)orders);
}
