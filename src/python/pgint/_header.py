"""The head of a CSV file: its delimiter, its names, and whether those can be trusted."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ._errors import Error, hint_for_unquoted_list
from ._source import Source, lines_of
from ._table import Start

_DELIMITERS = ",\t;|"
_SAMPLE_ROWS, _SAMPLE_BYTES = 200, 1 << 18


@dataclass
class Row:
    line: int
    fields: list[str]
    end: Start


@dataclass
class Head:
    delimiter: str
    names: list[str]  # As the file has them. Empty strings if it has no header.
    header_line: int
    start: Start
    rows: list[Row]  # The first few below the header.

    def column(self, index: int) -> list[tuple[int, str]]:
        """Its values, each with its line, from the rows that have every field."""
        return [(r.line, r.fields[index]) for r in self.rows if len(r.fields) == len(self.names)]


def _split(source: Source, start: Start, delimiter: str, quote: str | None) -> Iterator[Row]:
    """The first rows, but for blank lines. Python's own parser is enough for so few."""
    end = start

    def lines() -> Iterator[str]:
        nonlocal end
        for line in lines_of(source, start.offset):
            end = Start(end.offset + len(line), end.lines + 1)
            yield line.decode(errors="surrogateescape")

    line, count = start.lines + 1, 0
    try:
        for fields in csv.reader(lines(), delimiter=delimiter, quotechar=quote):
            if len(fields) > 1 or "".join(fields).strip():
                yield Row(line, fields, end)
                count += 1
            if count >= _SAMPLE_ROWS or (end.offset - start.offset > _SAMPLE_BYTES and count > 1):
                return
            line = end.lines + 1
    except csv.Error:  # A field is too long for that parser, so the sample ends here.
        return


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """The commonest count of fields, and the rows that have it."""
    return next(iter(Counter(len(row.fields) for row in rows).most_common(1)), (1, 0))


def _choose_delimiter(readings: dict[str, list[Row]]) -> str:
    """Prefers one that gives the first line the usual count of fields, then the most such rows."""

    def fit(delimiter: str) -> tuple[bool, int]:
        rows = readings[delimiter]
        width, count = _usual_width([row for row in rows if len(row.fields) > 1])
        if 2 * count < len(rows) or not count:
            return False, 0
        return len(rows[0].fields) == width, count

    best, second = sorted(readings, key=fit, reverse=True)[:2]
    if fit(best) == fit(second) and fit(best)[0]:
        if "\t" in (best, second):  # A tab is seldom part of a value.
            return "\t"
        message = f"the delimiter may be {best!r} or {second!r}"
        raise Error(message, line=readings[best][0].line, hint="Give delimiter")
    return best


def _refuse_titles(rows: list[Row], header: bool | None) -> None:
    """A title is narrower than the table below it, or has only its first field filled."""
    first, (width, count) = rows[0], _usual_width(rows[1:])
    filled = [bool(field.strip()) for field in first.fields]
    is_lone_cell = header is None and len(filled) > 1 and not any(filled[1:])
    if not is_lone_cell and (len(first.fields) == width or 2 * count < len(rows)):
        return
    # The real header would be the first row of the usual width with more than one name.
    below = next((r for r in rows[1:] if len(r.fields) == width and any(r.fields[1:])), None)
    if below is None or (is_lone_cell and not all(below.fields[1:-1]) and width > 2):
        return
    if hint := hint_for_unquoted_list(below.fields):
        raise Error(f"this line has {width} of {len(filled)} fields", line=below.line, hint=hint)
    title = f"If it is a title, give skip_rows={below.line - 1}"
    if is_lone_cell:
        hint = f"{title}. If it is the header, give header=True"
        raise Error("only the first field of this line is filled", line=first.line, hint=hint)
    raise Error(
        f"this line has {len(filled)} of {width} fields",
        line=first.line,
        hint=f"{title}. If it is a header that lacks names, give header=False as well. Or see "
        "delimiter, or try `pgint clean`",
    )


def _refuse_other_than_utf8(row: Row) -> None:
    """Bad bytes were decoded to surrogates, and NULs are a sign of UTF-16 or of binary data."""
    if re.search("[\0\udc80-\udcff]", "".join(row.fields)):
        hint = "Give encoding, such as 'cp1252' or 'utf-16', or unpack it if it is compressed"
        raise Error("the file is not UTF-8 text", "22021", line=row.line, hint=hint)


def _refuse_stray_quotes(
    source: Source, start: Start, header: Row, delimiter: str, quote: str | None
) -> None:
    """A name may have a line break in it, but a stray quote would take rows into a name."""
    if header.end.lines > header.line:
        text = bytes(source.read(start.offset, header.end.offset - start.offset)).decode()
        try:
            list(
                csv.reader(io.StringIO(text, ""), delimiter=delimiter, quotechar=quote, strict=True)
            )
        except csv.Error:
            message = "a quote in the header is not closed"
            raise Error(message, line=header.line, hint="See quote") from None


def _pad_header(rows: list[Row]) -> None:
    """Some programs end each row with a delimiter, but not the header."""
    header, *below = rows
    is_padded = all(row.fields[len(header.fields) :] == [""] for row in below)
    if below and is_padded and len(header.fields) > 1 and all(header.fields):
        header.fields.append("")


def read_head(
    source: Source, delimiter: str | None, quote: str | None, header: bool | None, skip_rows: int
) -> Head:
    """`header` is None if the first line is only assumed to be one."""
    offset = len(codecs.BOM_UTF8) if bytes(source.read(0, 3)) == codecs.BOM_UTF8 else 0
    start = Start(offset + sum(map(len, islice(lines_of(source, offset), skip_rows))), skip_rows)
    readings = {d: list(_split(source, start, d, quote)) for d in delimiter or _DELIMITERS}
    delimiter = delimiter or _choose_delimiter(readings)
    rows = readings[delimiter]
    if not rows and any(map(bytes.strip, lines_of(source, start.offset))):
        message = "the first row has an open quote, or a field longer than csv.field_size_limit()"
        raise Error(message, "54000", line=start.lines + 1, hint="See quote, or raise that limit")
    if not rows:
        raise Error("there is no header and no row", line=start.lines + 1)
    first = rows[0]
    _refuse_other_than_utf8(first)
    if header is not False:
        _refuse_stray_quotes(source, start, first, delimiter, quote)
        _pad_header(rows)
    _refuse_titles(rows, header)
    if header is False:
        return Head(delimiter, [""] * len(first.fields), first.line, start, rows)
    return Head(delimiter, [name.strip() for name in first.fields], first.line, first.end, rows[1:])
