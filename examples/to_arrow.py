"""Reads CSV into a pyarrow Table, with ctypes alone and no copy of the columns.

python to_arrow.py build/release/src/libpgint.so FILE id:int4 name:text ...
"""

import sys
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    addressof,
    byref,
    c_char_p,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
    cast,
    create_string_buffer,
    sizeof,
)
from pathlib import Path

import pyarrow as pa

TYPES = {"text": 1, "int2": 2, "int4": 4, "int8": 8}
OK, END = 0, 2
CSV, HEADER, CHECK_UTF8 = 1, 2, 16


class Options(Structure):
    _fields_ = [
        ("size", c_size_t),
        ("column_count", c_size_t),
        ("types", POINTER(c_uint32)),
        ("names", POINTER(c_char_p)),
        ("delimiter_and_markers", c_char_p * 5),
        ("byte_limits", c_size_t * 2),
        ("reject_limit", c_uint64),
        ("flags", c_uint64),
    ]


def read_csv(pgint: CDLL, data: bytes, columns: dict[str, str]) -> pa.Table:
    count = len(columns)
    types = (c_uint32 * count)(*(TYPES[name] for name in columns.values()))
    names = (c_char_p * count)(*(name.encode() for name in columns))
    options = Options(sizeof(Options), count, types, names, flags=CSV | HEADER | CHECK_UTF8)
    reader, batch, used = c_void_p(), c_void_p(), c_size_t()
    message, exported = create_string_buffer(256), (c_uint64 * 10)()  # Fits either Arrow struct.
    if pgint.pgint_reader_new(byref(options), byref(reader), message, c_size_t(256)) != OK:
        raise ValueError(message.value.decode())

    try:
        if pgint.pgint_reader_export_schema(reader, exported) != OK:
            raise MemoryError
        schema, batches = pa.Schema._import_from_c(addressof(exported)), []
        at, left = cast(c_char_p(data), c_void_p).value or 0, len(data)
        read = pgint.pgint_reader_read
        while (
            status := read(reader, c_void_p(at), c_size_t(left), 1, byref(used), byref(batch))
        ) == OK:
            at, left = at + used.value, left - used.value
            if pgint.pgint_reader_export_batch(reader, exported) != OK:
                raise MemoryError
            batches.append(pa.RecordBatch._import_from_c(addressof(exported), schema))
        if status != END:
            pgint.pgint_reader_error.restype = c_void_p
            pgint.pgint_error_message(
                message, c_size_t(256), c_void_p(pgint.pgint_reader_error(reader))
            )
            raise ValueError(message.value.decode(errors="replace"))
        return pa.Table.from_batches(batches, schema)
    finally:
        pgint.pgint_reader_free(reader)


if __name__ == "__main__":
    library, file, *specs = sys.argv[1:]
    print(read_csv(CDLL(library), Path(file).read_bytes(), dict(s.split(":") for s in specs)))
