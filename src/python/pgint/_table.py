"""A file's rows: checked in one pass, and converted in another each time that they are wanted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from ._errors import Error, Fault, error_of
from ._pieces import Column, Options, Piece, Result, cut, in_order, read
from ._source import Source


def is_text(type_name: str) -> bool:
    return type_name.startswith(("text", "varchar", "char"))


class Start(NamedTuple):
    """Where the rows begin."""

    offset: int
    lines: int


@dataclass
class Survey:
    """What the first pass has found."""

    pieces: list[tuple[Piece, int]] = field(default_factory=list)  # With their rejected rows.
    bad_rows: list[Error] = field(default_factory=list)
    blank_rows: int = 0
    evidence: list[bytes] = field(default_factory=list)
    after_end_marker: int | None = None


def _check_piece(options: Options, piece: Piece, data: memoryview) -> tuple[Piece, Result]:
    # Any text is good text, so it need not be copied.
    columns = [c._replace(flags=_native.SKIP) if c.type == "text" else c for c in options.columns]
    if len(columns) == 1:  # Its flags are what rejects a blank row.
        columns = list(options.columns)
    quick = options._replace(columns=tuple(columns), flags=options.flags | _native.INFER_ONLY)
    result = read(quick, piece, data)
    if not result.rejected:
        return piece, result
    # A reader that only infers counts its rejects, but does not describe them.
    columns = [c if c.type else Column(c.name, "text", _native.SKIP) for c in columns]
    if len(columns) == 1:
        columns = [options.columns[0]._replace(type=options.columns[0].type or "text")]
    faults = read(options._replace(columns=tuple(columns)), piece, data).faults
    return piece, result._replace(faults=faults)


def _may_hold_good_rows(fault: Fault) -> bool:
    """A stray quote or line end makes one bad row of several lines. Nobody wants that skipped."""
    return not fault.field_count and len(fault.row.splitlines()) > 1


def survey(source: Source, start: Start, options: Options, threads: int, skips: bool) -> Survey:
    found, lines, evidence = Survey(), start.lines, 0
    names = [column.name for column in options.columns]
    pieces = cut(source, start.offset, options._replace(columns=(Column("", "text", 0),)))
    width = 0
    for piece, result in in_order(lambda item: _check_piece(options, *item), pieces, threads):
        for fault in map(Fault._make, result.faults):
            error = error_of(fault, lines, names)
            if not skips or fault.is_fatal or _may_hold_good_rows(fault):
                raise error
            found.bad_rows.append(error)
        found.pieces.append((piece, result.rejected))
        found.blank_rows += result.rejected - len(result.faults)
        lines += result.lines
        evidence |= int.from_bytes(result.evidence)
        width = len(result.evidence) // len(names)
        if result.after_end_marker >= 0:
            found.after_end_marker = result.after_end_marker
            break
    joined = evidence.to_bytes(width * len(names))
    found.evidence = [joined[i * width : (i + 1) * width] for i in range(len(names))]
    return found


class Table:
    """Rows that have been checked, and are converted as they are streamed.

    Give it to pyarrow.table, polars.DataFrame, DuckDB or pandas.DataFrame.from_arrow, any number of
    times. It holds the file open, and none of its rows in memory.
    """

    schema: dict[str, str]  #: Each column's PostgreSQL type.
    bad_rows: list[Error]  #: Those that on_error="skip" has left out.

    def __init__(self, source: Source, options: Options, found: Survey, threads: int) -> None:
        self._source, self._options, self._pieces = source, options, found.pieces
        self._threads = threads if len(found.pieces) > 1 else 1
        self.schema = {c.name: c.type for c in options.columns if c.flags != _native.SKIP}
        self.bad_rows = found.bad_rows
        self.__arrow_c_schema__()  # Raises now if Arrow cannot hold a type.

    def __repr__(self) -> str:
        names = {name: name if name.isprintable() else repr(name) for name in self.schema}
        width = max(map(len, names.values()), default=0)
        columns = [f"  {names[name]:{width}}  {type_}" for name, type_ in self.schema.items()]
        skipped = f", {len(self.bad_rows)} bad rows skipped" if self.bad_rows else ""
        return "\n".join([f"pgint.Table of {len(columns)} columns{skipped}", *columns])

    def __arrow_c_schema__(self) -> object:
        return _native.schema(self._options)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _native.export_stream(self.__arrow_c_schema__, self._batches())

    def _convert(self, item: tuple[Piece, int]) -> list[object]:
        piece, rejected = item
        result = read(self._options, piece, self._source.read(piece.offset, piece.size))
        if result.rejected != rejected or any(Fault._make(f).is_fatal for f in result.faults):
            raise OSError("the file has changed since it was opened")
        return result.batches

    def _batches(self) -> Iterator[object]:
        for batches in in_order(self._convert, self._pieces, self._threads):
            yield from batches
