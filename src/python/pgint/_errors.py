"""What goes wrong, and what the caller can do about it."""

import inspect
import re
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from . import _native

if TYPE_CHECKING:
    from ._pieces import Column


class Error(ValueError):
    """A bad value or row, or a file that cannot be read with the options given."""

    message: str  #: PostgreSQL's, where it has one for this.
    sqlstate: str
    line: int | None  #: Where an editor shows the row, from 1. None for cast.
    index: int | None  #: Of the value that cast has refused, from 0.
    column: str | None  #: None unless one column is at fault.
    value: str | None
    row: bytes | None  #: As it stands in the file, in UTF-8.
    hint: str | None

    def __init__(
        self,
        message: str,
        sqlstate: str = "22P04",
        *,
        line: int | None = None,
        index: int | None = None,
        column: str | None = None,
        value: str | None = None,
        row: bytes | None = None,
        hint: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message, self.sqlstate, self.hint = message, sqlstate, hint
        self.line, self.index, self.column, self.value, self.row = line, index, column, value, row

    def __str__(self) -> str:
        place = f"line {self.line}" if self.index is None else f"index {self.index}"
        column = "" if self.column is None else f", column {self.column!r}"
        message = self.message if len(self.message) < 200 else self.message[:200] + "..."
        hint = f". {self.hint}" if self.hint else ""
        return f"{place}{column}: {message} (SQLSTATE {self.sqlstate}){hint}"

    def __repr__(self) -> str:
        return f"Error({str(self)!r})"


class ReadWarning(UserWarning):
    """Nothing was lost, but the file may not have been read as you meant."""


def warn(messages: Iterable[str]) -> None:
    """In the name of the first caller outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(message, ReadWarning, stacklevel=level)


class RawError(NamedTuple):
    """An error as the C reader gives it. Its line counts from the start of a piece."""

    status: int
    cause: int
    sqlstate: str
    message: bytes
    value: bytes | None
    line: int
    column: int
    row: bytes
    field_count: int  # 0 if the row could not be split.
    is_fatal: bool


_OPTION_HINTS = {
    _native.ERR_NO_DATE_ORDER: "Give date_order='dmy', 'mdy' or 'ymd'",
    _native.ERR_NO_UTC_OFFSET: "Give utc_offset, such as 'UTC' or '+01'",
}
_MIXED_LINE_ENDS = "If the file has mixed line ends, `pgint clean` makes them alike"
_QUOTES = "If quotes are plain text here, give quote=None; `pgint clean` mends stray ones"
_ROW_HINTS = {
    _native.CAUSE_BAD_BYTES: "If the file is text, but not UTF-8, give encoding, such as 'cp1252'",
    _native.CAUSE_STRAY_LF: _MIXED_LINE_ENDS,
    _native.CAUSE_STRAY_CR: _MIXED_LINE_ENDS,
    _native.CAUSE_OPEN_QUOTE: _QUOTES,
    _native.CAUSE_STRAY_QUOTE: _QUOTES,
}


def decode_lossy(text: bytes) -> str:
    return text.decode(errors="replace")


def _is_float(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def _hint_for_list(type_: str, value: str) -> str | None:
    """A message has room only for the start of a long list, so this names the element at fault."""
    opening, elements = value.strip()[:1], value.strip()[1:-1].split(",")
    bad = next(((i, each.strip()) for i, each in enumerate(elements) if not _is_float(each)), None)
    if opening not in ("[", "{") or not "".join(elements).strip():
        return "If this stands for a missing list, see null_values"
    if bad and bad[1].startswith(("[", "{")):
        return "Nested lists can only be read as text"
    if bad and ("np." in bad[1] or len(bad[1].split()) > 1):
        return "Numbers need commas between them. Write numpy's arrays with .tolist()"
    if type_.endswith("[]") and "None" in map(str.strip, elements):
        return "Write a missing element as null, as json.dumps does"
    if opening == "{" and type_.startswith("vector"):
        return "For numbers in braces, give a type such as 'float4[]'"
    if bad and type_.startswith("vector"):
        return f"Element {bad[0]}, counted from 0, is {bad[1][:40]!r}"
    return None


def hint_for_value(status: int, type_: str, value: str) -> str | None:
    is_list = type_.startswith("vector") or type_.endswith("[]")
    return _hint_for_list(type_, value) if is_list else _OPTION_HINTS.get(status)


def hint_for_unquoted_list(fields: list[str]) -> str | None:
    """For a row that has too many fields."""
    starts = [f for f in fields if re.fullmatch(r'[ "]*[\[{][-+.\deE ]+', f)]
    return "A list with commas must be in quotes, right after the delimiter" if starts else None


def error_of(raw_error: RawError, lines_before: int, columns: tuple["Column", ...]) -> Error:
    column = columns[raw_error.column] if raw_error.column >= 0 else None
    value = None if raw_error.value is None else decode_lossy(raw_error.value)
    hint = _ROW_HINTS.get(raw_error.cause)
    if column and value is not None:
        hint = hint_for_value(raw_error.status, column.type, value)
    if raw_error.field_count not in (0, len(columns)):
        hint = hint_for_unquoted_list(decode_lossy(raw_error.row).split(",")) or (
            f"The row has {raw_error.field_count} of {len(columns)} fields: see delimiter, "
            "skip_rows and on_error, or try `pgint clean`"
        )
    return Error(
        decode_lossy(raw_error.message),
        raw_error.sqlstate,
        line=lines_before + raw_error.line,
        column=column.name if column else None,
        value=value,
        row=raw_error.row,
        hint=hint,
    )
