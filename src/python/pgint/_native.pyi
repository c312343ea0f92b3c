from collections.abc import Callable, Iterable
from typing import Any

from ._pieces import Options

VERSION: int
CSV: int
HEADER: int
STRICT_QUOTES: int
REJECT_MALFORMED: int
INFER_ONLY: int
SQUARE_BRACKETS: int
SKIP: int
BYTES: int
NO_DEFAULT: int
FORCE_NULL: int
NULL_WORDS: int
DMY: int
MDY: int
YMD: int
ERR_NO_DATE_ORDER: int
ERR_NO_UTC_OFFSET: int
CAUSE_BAD_BYTES: int
CAUSE_STRAY_LF: int
CAUSE_STRAY_CR: int
CAUSE_OPEN_QUOTE: int
CAUSE_STRAY_QUOTE: int

def type_name(name: str, /) -> str:
    """The type's one-word name, with its modifier. Raises ValueError if there is no such type."""

def inferred_type(evidence: bytes, date_order: int, /) -> tuple[str, int]:
    """The type, and the OR of the date orders that fit."""

def schema(options: Options, wants_column: bool = False, /) -> object:
    """A capsule with the table's schema, or with that of its first column."""

def open(options: Options, ignores_blank_rows: bool, uses_slabs: bool, /) -> object:
    """A reader, for one thread at a time."""

def cut(reader: object, data: memoryview, offset: int, state: int, /) -> tuple[int, int]:
    """The length of some whole rows at the start of the data, or 0, and the state after them."""

def count_lines(data: memoryview, /) -> int: ...
def read(reader: object, data: memoryview, offset: int, state: int, /) -> tuple[Any, ...]:
    """The fields of a Result."""

def cast(
    schema: object,
    arrays: tuple[object, ...],
    type: str,
    date_order: int,
    utc_offset: str | None,
    nulls_bad_values: bool,
    /,
) -> tuple[object, int, tuple[int, int, str, bytes, bytes] | None]:
    """The array, its length, and any first failure: index, status, SQLSTATE, message and value."""

def share(array: object, /) -> object:
    """Another capsule for the buffers that cast has made."""

def export_stream(make_schema: Callable[[], object], arrays: Iterable[object], /) -> object: ...
def stop_streams() -> None:
    """For atexit: waits for other threads to leave the streams, and keeps them out."""

def import_stream(stream: object, /) -> tuple[object, list[object]]:
    """The capsules of its schema and of all its arrays."""
