"""Signs, in the first rows of a CSV file, that it was not read as its user means."""

import re
from collections.abc import Iterator

from ._header import Head

# Loosely: 1,234.50, $5, (75), 12%, 31.01.2026 10:00.
_NUMBER_OR_DATE = re.compile(r"[-+−(]?[$€£]? ?\.?\d[\d.,:/'’T\s+-]*(?:[%)Z€]|[eE][-+]\d+)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_CODE = re.compile(r"(?:\+|0)\d+")


def _is_typed(value: str) -> bool:
    value = value.strip()
    is_bool = value.lower() in ("true", "false")
    return is_bool or bool(_NUMBER_OR_DATE.fullmatch(value) and not _CODE.fullmatch(value))


def doubt_header(head: Head) -> Iterator[str]:
    """For a file that was only assumed to have a header."""
    if any(map(_is_typed, head.names)):
        yield (
            f"line {head.header_line} is taken for the header, but looks like data. Give "
            "header=False if it is a row, or header=True if it is not"
        )


def doubt_text(head: Head, index: int, name: str, nulls: tuple[str, ...]) -> Iterator[str]:
    """For a column that was inferred to be text."""
    rows = [row for row in head.rows if len(row.fields) == len(head.names)]
    values = [(row.line, row.fields[index]) for row in rows if row.fields[index] not in nulls]
    odd = [(line, value) for line, value in values if not _is_typed(value)]
    if 2 * len(odd) >= len(values) or any(_CODE.fullmatch(value) for _, value in odd):
        return
    cause = (
        f"line {odd[0][0]} has {odd[0][1][:40]!r}. See null_values and skip_rows"
        if odd
        else f"not all of its values, such as {values[0][1][:40]!r}, are plain numbers or dates"
    )
    yield (
        f"column {name!r} is read as text: {cause}. Name its type in the schema, or let "
        "`pgint clean` repair the file"
    )


def doubt_points(head: Head, index: int, name: str) -> Iterator[str]:
    """For a column that was inferred to be decimal. Semicolons suggest a decimal comma."""
    values = [row.fields[index] for row in head.rows if len(row.fields) == len(head.names)]
    pointed = [value for value in values if "." in value]
    if head.delimiter == ";" and pointed and all(map(_THOUSANDS.fullmatch, pointed)):
        yield (
            f"in column {name!r}, {pointed[0]} is read as a decimal. If it is, name its type in "
            "the schema. If the point marks thousands, use `pgint clean --thousands .`"
        )


def doubt_bare_rows(head: Head, tail: bytes) -> Iterator[str]:
    """Spreadsheets save an empty row as bare delimiters, most often at the end."""
    lines = [row.line for row in head.rows if not any(row.fields)]
    bare = head.delimiter.encode() * (len(head.names) - 1)
    if bare and (lines or tail.rstrip(b"\r\n").splitlines()[-1:] == [bare]):
        yield (
            f"{f'line {lines[0]}' if lines else 'the last line'} has only delimiters, and is read "
            "as a row of nulls. `pgint clean` drops such rows"
        )
