"""The head of a CSV file: its delimiter, its names, and whether those can be trusted."""

import codecs
import csv
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ._errors import Error
from ._source import Source, lines_of
from ._table import Start

_DELIMITERS = ",\t;|"
_SAMPLE_LINES, _SAMPLE_BYTES = 200, 1 << 18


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


def _sample(source: Source, skip_rows: int) -> tuple[Start, list[bytes]]:
    offset = len(codecs.BOM_UTF8) if bytes(source.read(0, 3)) == codecs.BOM_UTF8 else 0
    lines = lines_of(source, offset)
    offset += sum(map(len, islice(lines, skip_rows)))
    sample: list[bytes] = []
    size = filled = 0
    for line in lines:
        sample.append(line)
        size, filled = size + len(line), filled + bool(line.strip())
        if filled >= _SAMPLE_LINES or (size > _SAMPLE_BYTES and filled > 1):
            break
    return Start(offset, skip_rows), sample


def _split(start: Start, sample: list[bytes], delimiter: str, quote: str | None) -> Iterator[Row]:
    """Python's own parser is enough for a sample. It leaves out the blank lines."""
    texts = (line.decode(errors="surrogateescape") for line in sample)
    reader = csv.reader(texts, delimiter=delimiter, quotechar=quote)
    offset, taken = start.offset, 0
    try:
        for fields in reader:
            line = start.lines + taken + 1
            offset += sum(map(len, sample[taken : reader.line_num]))
            taken = reader.line_num
            if len(fields) > 1 or "".join(fields).strip():
                yield Row(line, fields, Start(offset, start.lines + taken))
    except csv.Error:  # A field is too long for it, so the sample ends here.
        return


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """The commonest count of fields, and the rows that have it."""
    return next(iter(Counter(len(row.fields) for row in rows).most_common(1)), (1, 0))


def _choose_delimiter(readings: dict[str, list[Row]]) -> str:
    """The one that splits the first line, and the most rows alike. Failing that, just the most."""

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
    first, (width, count) = rows[0], _usual_width(rows[1:])
    filled = [bool(field.strip()) for field in first.fields]
    is_padded = header is None and len(filled) > 1 and not any(filled[1:])
    if not is_padded and (len(first.fields) == width or 2 * count < len(rows)):
        return
    table = next((r for r in rows[1:] if len(r.fields) == width and any(r.fields[1:])), None)
    if table is None or (is_padded and not all(table.fields[1:-1]) and width > 2):
        return
    raise Error(
        f"this line has {sum(filled) if is_padded else len(filled)} of {width} fields",
        line=first.line,
        hint=f"If it is a title, give skip_rows={table.line - 1}. If not, give delimiter, "
        "or try `pgint clean`",
    )


def read_head(
    source: Source, delimiter: str | None, quote: str | None, header: bool | None, skip_rows: int
) -> Head:
    start, sample = _sample(source, skip_rows)
    readings = {d: list(_split(start, sample, d, quote)) for d in delimiter or _DELIMITERS}
    delimiter = delimiter or _choose_delimiter(readings)
    rows = readings[delimiter]
    if not rows:
        raise Error("there is no header and no row", line=start.lines + 1)
    first = rows[0]
    try:
        "".join(first.fields).replace("\0", "\udc00").encode()
    except UnicodeError:
        hint = "Give encoding, such as 'cp1252' or 'utf-16'"
        raise Error("the file is not UTF-8 text", "22021", line=first.line, hint=hint) from None
    _refuse_titles(rows, header)
    if header is False:
        return Head(delimiter, [""] * len(first.fields), first.line, start, rows)
    if (
        first.end.lines > first.line
        and len(rows) == 1
        and sample[-1].count((quote or "").encode()) % 2 == 0
    ):
        raise Error("a quote in the header is not closed", line=first.line, hint="See quote")
    return Head(delimiter, [name.strip() for name in first.fields], first.line, first.end, rows[1:])
