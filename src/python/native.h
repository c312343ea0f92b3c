/*
 * pgint._native: the few calls that the Python package needs of the library. Each call does one
 * step, without the GIL while it parses. Files, threads and messages are left to Python.
 */
#ifndef PGINT_PYTHON_NATIVE_H
#define PGINT_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x030B0000 /* 3.11 is the first whose stable ABI has buffers. */
#include <Python.h>

#include <pgint.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "../reader/arrow_abi.h"

/* ---- capsule.c: Arrow's PyCapsule interface ---- */

/* Each moves the struct into a capsule. If that fails, it releases the struct. */
PyObject *wrap_schema(struct ArrowSchema *schema);
PyObject *wrap_array(struct ArrowArray *array);
/* These leave the struct in its capsule. Null, with an exception, for any other object. */
struct ArrowSchema *schema_in(PyObject *capsule);
struct ArrowArray *array_in(PyObject *capsule);

PyObject *native_export_stream(PyObject *module, PyObject *args);
PyObject *native_stop_streams(PyObject *module, PyObject *unused);
void forget_stream_calls(void); /* After a fork: the threads that made them are gone. */
PyObject *native_import_stream(PyObject *module, PyObject *capsule);

/* ---- types.c ---- */

/* A converter for PyArg_ParseTuple, from a type's name. The empty name is PGINT_SQL_INFER. */
int to_sql_type(PyObject *name, void *type);

PyObject *native_type_name(PyObject *module, PyObject *name);
PyObject *native_inferred_type(PyObject *module, PyObject *args);

/* ---- slab.c ---- */

typedef struct slab slab;

/* For one thread at a time. *current starts as null, and is given to unref_slab at the end. */
pgint_allocator slab_allocator(slab **current);
void unref_slab(slab *s);

/* ---- reader.c ---- */

PyObject *native_open(PyObject *module, PyObject *args);
PyObject *native_schema(PyObject *module, PyObject *args);
PyObject *native_cut(PyObject *module, PyObject *args);
PyObject *native_count_lines(PyObject *module, PyObject *text);
PyObject *native_read(PyObject *module, PyObject *args);

/* ---- column.c ---- */

typedef struct {
    atomic_size_t users;
    size_t rows;
    uint8_t *valid;  /* Starts as all clear. */
    uint8_t *values; /* Null for lists, which have the following instead. */
    int32_t *offsets;
    pgint_elements elements;
    bool has_fixed_size;
} shared_column;

/* Each returns a capsule that owns *out. */
PyObject *new_column(size_t rows, size_t bits, shared_column **out);
PyObject *new_list_column(size_t rows, bool has_fixed_size, shared_column **out);
/* Makes room for `more` elements of `size` bytes. False for lack of memory. */
bool reserve_elements(shared_column *column, size_t more, size_t size);

/* From such a capsule to a new Arrow array. */
PyObject *native_share(PyObject *module, PyObject *capsule);

/* ---- cast.c ---- */

PyObject *native_cast(PyObject *module, PyObject *args);

#endif
