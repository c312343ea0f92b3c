"""Cuts a source into pieces of whole rows, and works on those in threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from . import _native
from ._source import Source

# Large enough that the GIL is seldom needed. It does not depend on the threads, so no result does.
PIECE_BYTES = 2 << 20

Item = TypeVar("Item")
Output = TypeVar("Output")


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


class Piece(NamedTuple):
    offset: int
    size: int
    state: int  # That of its pgint_position.


class Result(NamedTuple):
    batches: list[object]
    faults: list[tuple[Any, ...]]
    lines: int
    rejected: int  # With the blank rows, which are not among the faults.
    evidence: bytes  # A pgint_evidence for each column.
    after_end_marker: int  # An offset, or -1 if the piece has none.


def cut(source: Source, offset: int, options: Options) -> Iterator[tuple[Piece, memoryview]]:
    size, state = PIECE_BYTES, 0
    while offset < source.size:
        data = memoryview(source.read(offset, size))
        is_last = offset + size >= source.size
        used, next_state = (
            (len(data), state) if is_last else _native.cut(options, data, offset, state)
        )
        if used:
            yield Piece(offset, used, state), data[:used]
        offset, state, size = offset + used, next_state, PIECE_BYTES if used else 2 * size


def read(options: Options, piece: Piece, data: bytes | memoryview) -> Result:
    """COPY text has no blank rows: there, an empty line is a row with one empty field."""
    is_csv = bool(options.flags & _native.CSV)
    return Result(*_native.read(options, data, piece.offset, piece.state, is_csv))


def in_order(
    work: Callable[[Item], Output], items: Iterable[Item], threads: int
) -> Iterator[Output]:
    """Like Executor.map, but it works only a little ahead, so memory stays bounded."""
    if threads == 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads, thread_name_prefix="pgint")
    try:
        running: deque[Future[Output]] = deque()
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
