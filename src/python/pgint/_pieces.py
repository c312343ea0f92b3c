"""Reads a source in pieces of whole rows, on threads, and hands over the results in order."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import Any, NamedTuple

from . import _native
from ._source import Source

# Large enough that the GIL is seldom needed. It does not depend on the threads, so no result does.
BLOCK_BYTES = 1 << 20
# A piece starts with the row that the block before left unfinished, which is seldom longer.
OVERLAP = 1 << 14
# Even a null in a vector(n) column takes n floats, so a piece of short rows could take gigabytes.
MAX_VECTOR_BYTES = 16 << 20


class Column(NamedTuple):
    name: str
    type: str  # Empty if it is to be inferred.
    flags: int  # As in pgint_options.types.


class Options(NamedTuple):
    """Those of the C reader. reader.c takes them in this order."""

    columns: tuple[Column, ...]
    flags: int = 0
    delimiter: str = "\t"
    quote: str | None = None
    null_marker: str | None = None
    default_marker: str | None = None
    null_words: tuple[str, ...] = ()
    date_order: int = 0
    utc_offset: str | None = None


class Cut(NamedTuple):
    """The start of a row."""

    offset: int
    state: int = 0  # That of its pgint_position.
    searched: int = 0  # So many bytes from here are known to hold no whole row.


class Result(NamedTuple):
    batches: list[object]
    raw_errors: list[tuple[Any, ...]]
    lines: int
    rejected: int  # With the blank rows, which are not among the faults.
    evidence: bytes  # A pgint_evidence for each column.
    after_end_marker: int  # An offset, or -1 if the piece has no marker.


class Reader:
    """A C reader and a buffer, for one thread at a time."""

    def __init__(self, options: Options, uses_slabs: bool = False) -> None:
        # COPY text has no blank rows: there, an empty line is a row with one empty field.
        ignores_blank_rows = bool(options.flags & _native.CSV)
        self.native = _native.open(options, ignores_blank_rows, uses_slabs)
        vectors = (re.fullmatch(r"vector\((\d+)\)", c.type) for c in options.columns)
        self._vector_bytes_per_row = sum(4 * int(vector[1]) for vector in vectors if vector)

    def has_too_many_vectors(self, data: memoryview) -> bool:
        per_row = self._vector_bytes_per_row
        return per_row > 0 and _native.count_lines(data) * per_row > MAX_VECTOR_BYTES

    @cached_property
    def buffer(self) -> bytearray:
        return bytearray(OVERLAP + BLOCK_BYTES)

    def read(self, start: Cut, data: memoryview) -> Result:
        return Result(*_native.read(self.native, data, start.offset, start.state))


def _take_piece(
    source: Source, reader: Reader, block: range, previous_cut: Future[Cut], own_cut: Future[Cut]
) -> tuple[Cut, memoryview]:
    """Threads load their blocks at once, and take turns only to find where the rows end."""
    try:
        begin = max(block.start - OVERLAP, 0)
        data = source.read(begin, block.stop - begin, reader.buffer)
        start, is_last = previous_cut.result(), block.stop >= source.size
        if block.stop - start.offset < 2 * start.searched and not is_last:
            own_cut.set_result(start)  # Searching a long row at each block would be quadratic.
            return start, data[:0]
        is_loaded = start.offset >= begin
        data = (
            data[start.offset - begin :]
            if is_loaded
            else source.read(start.offset, block.stop - start.offset)
        )
        used, state = (
            (len(data), 0)
            if is_last
            else _native.cut(reader.native, data, start.offset, start.state)
        )
        own_cut.set_result(Cut(start.offset + used, state, 0 if used else len(data)))
        return start, data[:used]
    except BaseException as error:
        own_cut.set_exception(error)
        raise


def _read_in_halves(reader: Reader, start: Cut, data: memoryview) -> Iterator[Result]:
    """Reads each part only when the consumer asks for it."""
    if reader.has_too_many_vectors(data):
        used, state = _native.cut(reader.native, data[: len(data) // 2], start.offset, start.state)
        if used:
            yield from _read_in_halves(reader, start, data[:used])
            yield from _read_in_halves(reader, Cut(start.offset + used, state), data[used:])
            return
    yield reader.read(start, data)


def read_pieces(
    source: Source, offsets: range, new_reader: Callable[[], Reader], threads: int
) -> Iterator[Result]:
    """Yields, in order, a result for each piece whose rows end within `offsets`.

    At most two blocks for each thread are read ahead, which bounds the memory.
    """
    idle_readers: list[Reader] = []

    def work(block: range, previous_cut: Future[Cut], own_cut: Future[Cut]) -> Iterable[Result]:
        reader = idle_readers.pop()
        try:
            start, data = _take_piece(source, reader, block, previous_cut, own_cut)
            if reader.has_too_many_vectors(data):
                return _read_in_halves(new_reader(), start, memoryview(bytes(data)))
            return [reader.read(start, data)] if data else []
        finally:
            idle_readers.append(reader)

    def oldest_results() -> Iterable[Result]:
        if os.getpid() != process:  # The threads are gone, so it would wait for ever.
            raise OSError("a stream cannot be read on after a fork")
        return running.popleft().result()

    starts, process = offsets[::BLOCK_BYTES], os.getpid()
    threads = min(threads, len(starts))
    idle_readers += (new_reader() for _ in range(threads))
    cut: Future[Cut] = Future()
    cut.set_result(Cut(offsets.start))
    running: deque[Future[Iterable[Result]]] = deque()
    pool = ThreadPoolExecutor(max(threads, 1), thread_name_prefix="pgint")
    try:
        for begin in starts:
            block, previous_cut, cut = range(begin, begin + BLOCK_BYTES), cut, Future()
            if threads == 1:
                yield from work(block, previous_cut, cut)
                continue
            running.append(pool.submit(work, block, previous_cut, cut))
            if len(running) > 2 * threads:
                yield from oldest_results()
        while running:
            yield from oldest_results()
    finally:
        pool.shutdown(wait=False)  # No block is cancelled, since the next may wait for its cut.
