"""Signs, in the first rows of a CSV file, that it was not read as its user means."""

import re
from collections.abc import Iterator

from ._header import Head

# Loosely: 1,234.50, $5, (75), 12%, 31.01.2026 10:00.
_NUMBER_OR_DATE = re.compile(r"[-+−(]?[$€£]? ?\.?\d[\d.,:/'’T\s+-]*(?:[%)Z€]|[eE][-+]\d+)?")
_PLAIN = re.compile(r"-?\d+(?:\.\d+)?|\d{4}-\d\d-\d\d.*|true|false", re.IGNORECASE)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_CODE = re.compile(r"(?:\+|0)\d+")


def _is_typed(value: str) -> bool:
    value = value.strip()
    is_bool = value.lower() in ("true", "false")
    return is_bool or bool(_NUMBER_OR_DATE.fullmatch(value) and not _CODE.fullmatch(value))


def header_warnings(head: Head) -> Iterator[str]:
    """For a file that was only assumed to have a header."""
    forms = _NUMBER_OR_DATE, _PLAIN, _UUID
    if any(name in ("NA", "NULL") or any(f.fullmatch(name) for f in forms) for name in head.names):
        yield (
            f"line {head.header_line} is taken for the header, but looks like data. Give "
            "header=False if it is a row, or header=True if it is not"
        )


def text_warnings(head: Head, index: int, name: str, nulls: tuple[str, ...]) -> Iterator[str]:
    """For a column that was inferred to be text."""
    values = [(line, value) for line, value in head.column(index) if value not in nulls]
    words = [(line, value) for line, value in values if not _is_typed(value)]
    if 2 * len(words) >= len(values) or any(_CODE.fullmatch(value) for _, value in words):
        return
    odd = words or [(line, value) for line, value in values if not _PLAIN.fullmatch(value)]
    if not odd:
        cause = "a value is no plain number or date. To find it, name the type in the schema"
    else:
        advice = (
            "See delimiter"
            if len(head.names) == 1 and not words
            else "See null_values and skip_rows"
            if words
            else "`pgint clean --thousands` repairs numbers like 1,234.5 and 1.234,5"
        )
        cause = f"line {odd[0][0]} has {odd[0][1][:40]!r}. {advice}, or name the type in the schema"
    yield f"column {name!r} is read as text: {cause}"


def point_warnings(head: Head, index: int, name: str) -> Iterator[str]:
    """For a column that was inferred to be decimal. Semicolons suggest a decimal comma."""
    pointed = [value for _, value in head.column(index) if "." in value]
    if head.delimiter == ";" and pointed and all(map(_THOUSANDS.fullmatch, pointed)):
        yield (
            f"in column {name!r}, {pointed[0]} is read as a decimal. If it is, name its type in "
            "the schema. If the point marks thousands, use `pgint clean --thousands .`"
        )


def bare_row_warnings(head: Head, tail: bytes) -> Iterator[str]:
    """Spreadsheets save an empty row as bare delimiters, most often at the end."""
    lines = [row.line for row in head.rows if row.fields == [""] * len(head.names)]
    bare = head.delimiter.encode() * (len(head.names) - 1)
    if bare and (lines or tail.rstrip(b"\r\n").splitlines()[-1:] == [bare]):
        yield (
            f"{f'line {lines[0]}' if lines else 'the last line'} has only delimiters, and is read "
            "as a row of nulls. `pgint clean` drops such rows"
        )


def merged_row_warnings(head: Head) -> Iterator[str]:
    """Two stray quotes, such as ditto marks, make one valid row of all the lines between them."""
    for row in head.rows:
        lines = head.delimiter.join(row.fields).splitlines()
        widths = {line.count(head.delimiter) + 1 for line in lines}
        if row.end.lines > row.line and len(head.names) > 1 and widths == {len(head.names)}:
            yield (
                f"quotes make one row of lines {row.line} to {row.end.lines}, although each looks "
                "like a row. If quotes are plain text here, give quote=None"
            )
            return
