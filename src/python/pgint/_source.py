"""The input as UTF-8 that any thread can read at any offset, as often as it likes."""

import codecs
import importlib
import os
import stat
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import ExitStack
from io import BytesIO
from typing import IO, Any

from ._errors import Error

Input = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_MAX_LINE_BYTES = 64 << 20  # The reader's limit for a row.


class Memory:
    def __init__(self, data: bytes) -> None:
        self._data, self.size = memoryview(data), len(data)

    def read(self, offset: int, size: int, buffer: bytearray | None = None) -> memoryview:
        return self._data[offset : offset + size]


class File:
    """It is read and not mapped, since touching the lost end of a mapping kills the process."""

    def __init__(self, file: IO[bytes]) -> None:
        self._descriptor, self._name = os.dup(file.fileno()), file.name
        weakref.finalize(self, os.close, self._descriptor)
        self._opened = os.fstat(self._descriptor)
        self.size = self._opened.st_size

    def read(self, offset: int, size: int, buffer: bytearray | None = None) -> memoryview:
        """Reads into `buffer` if that is large enough, which spares page raw_errors."""
        size = min(size, self.size - offset)
        data = memoryview(buffer if buffer and len(buffer) >= size else bytearray(size))[:size]
        count, now = os.preadv(self._descriptor, [data], offset), os.fstat(self._descriptor)
        if count < size or (now.st_size, now.st_mtime_ns) != (self.size, self._opened.st_mtime_ns):
            raise OSError(f"{self._name} has changed since it was opened")
        return data


Source = Memory | File


def _spool(file: Any, encoding: str | None) -> File:
    """Copies a stream to a temporary file, since it can be read only once and in order."""
    empty = file.read(0)
    blocks = iter(lambda: file.read(1 << 20), empty)
    if encoding and isinstance(empty, bytes):
        blocks = codecs.iterdecode(blocks, encoding)
    with tempfile.TemporaryFile() as copy:
        try:
            copy.writelines(b.encode() if isinstance(b, str) else b for b in blocks)
        except UnicodeDecodeError as error:
            copy.write(error.object[: error.start].decode(encoding or "utf-8", "replace").encode())
            copy.seek(0)
            line = 1 + sum(line.endswith(b"\n") for line in copy)
            message = f"the file is not {encoding or error.encoding} text: {error.reason}"
            raise Error(message, "22021", line=line, hint="See encoding") from None
        copy.flush()
        return File(copy)


def open_source(given: Input, encoding: str) -> Source:
    other_encoding = None if codecs.lookup(encoding).name == "utf-8" else encoding
    if isinstance(given, bytes | bytearray | memoryview):
        return _spool(BytesIO(given), encoding) if other_encoding else Memory(bytes(given))
    if not isinstance(given, str | os.PathLike):
        if not hasattr(given, "read"):
            raise TypeError(f"the source must be a path, bytes or a file, not {type(given)}")
        return _spool(given, other_encoding)
    with ExitStack() as stack:
        file = stack.enter_context(open(given, "rb"))
        status = os.fstat(file.fileno())
        if module := _COMPRESSIONS.get(os.path.splitext(given)[1].lower()):
            file = stack.enter_context(importlib.import_module(module).open(file))
        elif stat.S_ISREG(status.st_mode) and status.st_size and not other_encoding:
            return File(file)
        return _spool(file, other_encoding)


def lines_of(source: Source, offset: int) -> Iterator[bytes]:
    """The lines from there on, each with its line end."""
    size, count = 1 << 16, 0
    while offset < source.size:
        lines = bytes(source.read(offset, size)).splitlines(keepends=True)
        if offset + size < source.size:
            lines.pop()  # It may be cut short.
        if not lines and size > _MAX_LINE_BYTES:
            message = f"row is longer than the limit of {_MAX_LINE_BYTES} bytes"
            raise Error(message, "54000", line=count + 1)
        yield from lines
        offset, count = offset + sum(map(len, lines)), count + len(lines)
        size *= 1 if lines else 2
