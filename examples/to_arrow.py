"""Hands CSV to DuckDB, Polars or pyarrow as an Arrow stream, with ctypes alone and no copy.

    rows = Csv(CDLL("libpgint.so"), data, {"id": "int4", "name": "text"})
    duckdb.sql("SELECT sum(id) FROM rows"), polars.DataFrame(rows), pyarrow.table(rows)

python to_arrow.py build/release/src/libpgint.so FILE id:int4 name:text ...
"""

import ctypes as c
import sys
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock

CSV, HEADER = 1, 2
SqlType = c.c_int32 * 3


class Options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("column_count", c.c_size_t),
        ("types", c.POINTER(c.c_uint32)),
        ("names", c.POINTER(c.c_char_p)),
        ("delimiter_and_markers", c.c_char_p * 5),
        ("max_row_bytes", c.c_size_t),
        ("batch_bytes", c.c_size_t),
        ("reject_limit", c.c_uint64),
        ("flags", c.c_uint64),
        ("sql_types", c.POINTER(SqlType)),
    ]


class Stream(c.Structure):
    _fields_ = [
        ("getters", c.c_void_p * 3),
        ("release", c.CFUNCTYPE(None, c.c_void_p)),
        ("private_data", c.c_void_p),
    ]


# A consumer may keep a stream for longer than Python keeps the Csv, and release it while an
# exception is on its way, which a ctypes callback would swallow. So no Python runs then: each
# stream just opens a lock. What it borrows waits here, under that lock's address.
loans: dict[int, tuple[c.CDLL, c.c_void_p, bytes]] = {}
sweeping = RLock()
new_lock = c.PYFUNCTYPE(c.c_void_p)(("PyThread_allocate_lock", c.pythonapi))
take_lock = c.PYFUNCTYPE(c.c_int, c.c_void_p, c.c_int)(("PyThread_acquire_lock", c.pythonapi))
new_capsule = c.PYFUNCTYPE(c.py_object, c.c_void_p, c.c_char_p, c.c_void_p)(
    ("PyCapsule_New", c.pythonapi)
)


def end_loans() -> None:
    with sweeping:
        for lock in list(loans):
            if lock in loans and take_lock(lock, False):
                pgint, reader, _ = loans.pop(lock)
                pgint.pgint_reader_free(reader)
                c.pythonapi.PyThread_free_lock(c.c_void_p(lock))


@dataclass
class Csv:
    pgint: c.CDLL
    data: bytes
    columns: dict[str, str]
    offered: list[Stream] = field(default_factory=list)

    def __del__(self) -> None:
        for stream in self.offered:
            if stream.release:  # No consumer has taken it.
                stream.release(c.byref(stream))
        end_loans()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        count = len(self.columns)
        types = (SqlType * count)()
        for name, type_ in zip(map(str.encode, self.columns.values()), types, strict=True):
            if self.pgint.pgint_type_from_name(name, c.c_size_t(len(name)), type_):
                raise ValueError(f"there is no type {name.decode()}")
        names = (c.c_char_p * count)(*(n.encode(errors="surrogateescape") for n in self.columns))
        options = Options(
            c.sizeof(Options), count, None, names, flags=CSV | HEADER, sql_types=types
        )
        options.batch_bytes = 1 << 20  # Engines pay for each batch.
        reader, why = c.c_void_p(), c.create_string_buffer(128)
        if self.pgint.pgint_reader_new(c.byref(options), c.byref(reader), why, c.c_size_t(128)):
            raise ValueError(why.value.decode())

        stream, size, lock = Stream(), c.c_size_t(len(self.data)), new_lock()
        take_lock(lock, False)
        loans[lock] = self.pgint, reader, self.data
        unlock = c.pythonapi.PyThread_release_lock
        export = self.pgint.pgint_reader_export_stream
        if export(reader, self.data, size, unlock, c.c_void_p(lock), c.byref(stream)):
            unlock(c.c_void_p(lock))
            raise ValueError("a column's name is not UTF-8, or memory has run out")
        self.offered.append(stream)
        return new_capsule(c.byref(stream), b"arrow_array_stream", None)


if __name__ == "__main__":
    import pyarrow

    library, file, *specs = sys.argv[1:]
    columns = dict(spec.split(":") for spec in specs)
    print(pyarrow.table(Csv(c.CDLL(library), Path(file).read_bytes(), columns)))
