"""What goes wrong, and what the caller can do about it."""

import inspect
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from . import _native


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


def hint_for_value(status: int, message: bytes) -> str | None:
    if message.startswith(b'malformed array literal: "['):
        return "For numbers in square brackets, give the type 'vector' or 'vector(n)'"
    if message.startswith(b'invalid input syntax for type vector: "{'):
        return "For numbers in braces, give a type such as 'float4[]'"
    return _OPTION_HINTS.get(status)


def error_of(raw_error: RawError, lines_before: int, names: list[str]) -> Error:
    hint = hint_for_value(raw_error.status, raw_error.message) or _ROW_HINTS.get(raw_error.cause)
    if raw_error.field_count not in (0, len(names)):
        hint = (
            f"The row has {raw_error.field_count} of {len(names)} fields: see delimiter, skip_rows "
            "and on_error, or try `pgint clean`"
        )
    return Error(
        decode_lossy(raw_error.message),
        raw_error.sqlstate,
        line=lines_before + raw_error.line,
        column=names[raw_error.column] if raw_error.column >= 0 else None,
        value=None if raw_error.value is None else decode_lossy(raw_error.value),
        row=raw_error.row,
        hint=hint,
    )
