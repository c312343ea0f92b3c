"""The two passes over a file: a survey that keeps no rows, and a stream of batches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, NoReturn

from . import _native
from ._errors import Error, RawError, error_of, warn
from ._pieces import Column, Cut, Options, Reader, Result, read_pieces
from ._source import Source, lines_of

# Where no type is to be inferred, the survey checks only this much, so as not to read twice.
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


def _may_hold_good_rows(error: RawError, column_count: int) -> bool:
    """A stray quote or line end makes one bad row of several lines. Nobody wants that skipped."""
    is_misshapen = error.field_count != column_count and error.cause != _native.CAUSE_BAD_BYTES
    return is_misshapen and len(error.row.splitlines()) > 1


def _skipping(types: tuple[str, ...], options: Options) -> Options:
    """Skips the columns of these types, whose values cannot be bad.

    A table's only column is kept, as text, since its flags find the blank lines.
    """
    is_single = len(options.columns) == 1
    columns = tuple(
        Column(c.name, "text", c.flags if is_single else _native.SKIP) if c.type in types else c
        for c in options.columns
    )
    return options._replace(columns=columns)


class Surveyor(Reader):
    """A reader that only infers. It cannot describe its rejects, so another reads those again."""

    def __init__(self, options: Options) -> None:
        inferring = options._replace(flags=options.flags | _native.INFER_ONLY)
        super().__init__(_skipping(("text",), inferring))
        self._describer = Reader(_skipping(("text", ""), options))

    def read(self, start: Cut, data: memoryview) -> Result:
        result = super().read(start, data)
        if result.rejected:
            return result._replace(raw_errors=self._describer.read(start, data).raw_errors)
        return result


@dataclass
class Rows:
    source: Source
    start: Start
    threads: int
    skips_bad_rows: bool
    has_met_end_marker: bool = False

    def scan(
        self, options: Options, new_reader: Callable[[], Reader], size: int
    ) -> Iterator[tuple[Result, list[Error]]]:
        """Each piece, with the rows that are skipped. Raises at any other bad row."""
        columns, lines = options.columns, self.start.lines
        offsets = range(self.start.offset, min(self.start.offset + size, self.source.size))
        for result in read_pieces(self.source, offsets, new_reader, self.threads):
            errors = []
            for raw in map(RawError._make, result.raw_errors):
                errors.append(error_of(raw, lines, columns))
                if (
                    not self.skips_bad_rows
                    or raw.is_fatal
                    or _may_hold_good_rows(raw, len(columns))
                ):
                    raise errors[-1]
            yield result, errors
            lines += result.lines
            if result.after_end_marker >= 0:
                rest = lines_of(self.source, result.after_end_marker)
                if not self.has_met_end_marker and any(map(bytes.strip, rest)):
                    warn([f"the end marker on line {lines} ends the data, but more lines follow"])
                self.has_met_end_marker = True
                return

    def survey(self, options: Options, is_whole: bool) -> Survey:
        is_whole |= self.skips_bad_rows or not all(column.type for column in options.columns)
        size = self.source.size if is_whole else SURVEYED_BYTES
        found, count, evidence, width = Survey(), len(options.columns), 0, 0
        for result, errors in self.scan(options, lambda: Surveyor(options), size):
            found.bad_rows += errors
            found.blank_rows += result.rejected - len(errors)
            # Evidence merges by OR, so that of all the columns can be one long integer.
            evidence |= int.from_bytes(result.evidence)
            width = len(result.evidence) // count
        joined = evidence.to_bytes(width * count)
        found.evidence = [joined[i * width : (i + 1) * width] for i in range(count)]
        return found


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

    def __reduce__(self) -> NoReturn:
        raise TypeError("a pgint.Table is an open file. Pickle pyarrow.table(it), or its path")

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
        new_reader = partial(Reader, self._options, uses_slabs=size > _SLAB_WORTHY_BYTES)
        for result, errors in self._rows.scan(self._options, new_reader, size):
            skipped += len(errors)
            yield from result.batches
        if skipped != self._bad_row_count:
            raise OSError("the file has changed since it was opened")
