"""Casts a pyarrow string column to int64 as PostgreSQL would, with ctypes alone.

python cast.py build/release/src/libpgint.so 42 -1_000 0xFF
"""

import sys
from ctypes import CDLL, PYFUNCTYPE, c_char_p, c_size_t, c_void_p, py_object, pythonapi

import pyarrow as pa

unwrap = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))


def to_int64(pgint: CDLL, strings: pa.Array) -> pa.Array:
    """Takes string, large_string or string_view. A NULL stays one, and a bad value is an error."""
    schema, array = strings.__arrow_c_array__()
    structs = c_void_p(unwrap(schema, b"arrow_schema")), c_void_p(unwrap(array, b"arrow_array"))
    described = (c_size_t * 8)()  # A pgint_strings.
    if pgint.pgint_strings_from_arrow(*structs, described):
        raise TypeError(f"cannot cast {strings.type}")

    rows = len(strings)
    valid, values, status = map(pa.allocate_buffer, ((rows + 7) // 8, 8 * rows, rows))
    pgint.pgint_column_i64.restype = c_size_t
    if pgint.pgint_column_i64(described, *(c_void_p(b.address) for b in (values, valid, status))):
        row = rows - len(status.to_pybytes().lstrip(b"\0"))
        raise ValueError(f"row {row} is not a bigint: {strings[row].as_py()!r}")
    return pa.Array.from_buffers(pa.int64(), rows, [valid, values])


if __name__ == "__main__":
    print(to_int64(CDLL(sys.argv[1]), pa.array(sys.argv[2:], pa.string())).to_pylist())
