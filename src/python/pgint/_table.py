"""The two passes over a file: a survey that keeps no rows, and a stream of batches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from ._errors import Error, Fault, error_of, warn
from ._pieces import Column, Cut, Options, Reader, Result, read_pieces
from ._source import Source, lines_of

# Where no type is to be inferred, the survey reads only so much. More would double the time.
SURVEYED_BYTES = 4 << 20
_SLAB_WORTHY_BYTES = 2 << 20


class Start(NamedTuple):
    """Where the rows begin."""

    offset: int
    lines: int


@dataclass
class Survey:
    bad_rows: list[Error] = field(default_factory=list)
    blank_rows: int = 0
    evidence: list[bytes] = field(default_factory=list)  # For each column.


def _may_hold_good_rows(fault: Fault) -> bool:
    """A stray quote or line end makes one bad row of several lines. Nobody wants that skipped."""
    return not fault.field_count and len(fault.row.splitlines()) > 1


@dataclass(frozen=True)
class Rows:
    source: Source
    start: Start
    threads: int
    skips_bad_rows: bool

    def scan(
        self,
        options: Options,
        reader: Reader,
        read: Callable[[Cut, memoryview], Result],
        size: int,
    ) -> Iterator[tuple[Result, list[Error]]]:
        """Each piece, with the rows that are skipped. Raises at any other bad row."""
        names, lines = [column.name for column in options.columns], self.start.lines
        offsets = range(self.start.offset, min(self.start.offset + size, self.source.size))
        for result in read_pieces(self.source, offsets, reader, read, self.threads):
            errors = []
            for fault in map(Fault._make, result.faults):
                errors.append(error_of(fault, lines, names))
                if not self.skips_bad_rows or fault.is_fatal or _may_hold_good_rows(fault):
                    raise errors[-1]
            yield result, errors
            lines += result.lines
            if result.after_end_marker >= 0:
                if any(map(bytes.strip, lines_of(self.source, result.after_end_marker))):
                    warn([f"the end marker on line {lines} ends the data, but more lines follow"])
                return

    def survey(self, options: Options, is_whole: bool) -> Survey:
        quick = _reader_without(("text",), options, _native.INFER_ONLY)
        careful = _reader_without(("text", ""), options, 0)

        def check(start: Cut, data: memoryview) -> Result:
            """A reader that only infers counts its rejects, but does not describe them."""
            result = quick.read(start, data)
            return (
                result._replace(faults=careful.read(start, data).faults)
                if result.rejected
                else result
            )

        is_whole |= self.skips_bad_rows or not all(column.type for column in options.columns)
        found, count, evidence, width = Survey(), len(options.columns), 0, 0
        for result, errors in self.scan(
            options, quick, check, self.source.size if is_whole else SURVEYED_BYTES
        ):
            found.bad_rows += errors
            found.blank_rows += result.rejected - len(errors)
            evidence, width = (
                evidence | int.from_bytes(result.evidence),
                len(result.evidence) // count,
            )
        joined = evidence.to_bytes(width * count)
        found.evidence = [joined[i * width : (i + 1) * width] for i in range(count)]
        return found


def _reader_without(types: tuple[str, ...], options: Options, more_flags: int) -> Reader:
    """Any value of those types is good. But a single column has flags that reject blank rows."""
    is_single = len(options.columns) == 1
    columns = tuple(
        Column(c.name, "text", c.flags if is_single else _native.SKIP) if c.type in types else c
        for c in options.columns
    )
    return Reader(options._replace(columns=columns, flags=options.flags | more_flags))


class Table:
    """Rows that are converted as they are streamed.

    Give it to pyarrow.table, polars.DataFrame, DuckDB or pandas.DataFrame.from_arrow, any number of
    times. It holds the file open, and none of its rows in memory.
    """

    schema: dict[str, str]  #: Each column's PostgreSQL type.
    bad_rows: list[Error]  #: Those that on_error="skip" has left out.

    def __init__(self, rows: Rows, options: Options, bad_rows: list[Error]) -> None:
        self._rows, self._options, self.bad_rows = rows, options, bad_rows
        self._bad_row_count = len(bad_rows)
        self.schema = {c.name: c.type for c in options.columns if c.flags != _native.SKIP}
        self.__arrow_c_schema__()  # Raises now if Arrow cannot hold a type.

    def __repr__(self) -> str:
        names = {name: name if name.isprintable() else repr(name) for name in self.schema}
        width = max(map(len, names.values()), default=0)
        columns = [f"  {names[name]:{width}}  {type_}" for name, type_ in self.schema.items()]
        skipped = f", {len(self.bad_rows)} bad rows skipped" if self.bad_rows else ""
        return "\n".join([f"pgint.Table of {len(columns)} columns{skipped}", *columns])

    def check(self) -> "Table":
        """Reads every row now, so that a bad one raises pgint.Error and not a consumer's error."""
        self._rows.survey(self._options, is_whole=True)
        return self

    def __arrow_c_schema__(self) -> object:
        return _native.schema(self._options)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _native.export_stream(self.__arrow_c_schema__, self._batches())

    def _batches(self) -> Iterator[object]:
        size, skipped = self._rows.source.size, 0
        reader = Reader(self._options, uses_slabs=size > _SLAB_WORTHY_BYTES)
        for result, errors in self._rows.scan(self._options, reader, reader.read, size):
            skipped += len(errors)
            yield from result.batches
        if skipped != self._bad_row_count:
            raise OSError("the file has changed since it was opened")
