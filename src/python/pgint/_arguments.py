"""Checks of the arguments that several calls share."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal

from . import _native
from ._pieces import Column, Options

Schema = Mapping[str, str | None]
DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_ORDERS = {"dmy": _native.DMY, "mdy": _native.MDY, "ymd": _native.YMD}


def date_order_bit(date_order: str | None) -> int:
    if date_order is not None and date_order.lower() not in DATE_ORDERS:
        raise ValueError(f"date_order must be 'dmy', 'mdy' or 'ymd', not {date_order!r}")
    return DATE_ORDERS[date_order.lower()] if date_order else 0


def checked_offset(utc_offset: str | None) -> str | None:
    try:
        _native.schema(Options((Column("", "timestamptz", _native.BYTES),), utc_offset=utc_offset))
    except ValueError:
        raise ValueError(f"utc_offset must be like 'UTC' or '+01', not {utc_offset!r}") from None
    return utc_offset


def null_words_of(null_values: str | Iterable[str]) -> tuple[str, ...]:
    words = (null_values,) if isinstance(null_values, str) else tuple(null_values)
    if isinstance(null_values, Mapping) or not all(isinstance(word, str) for word in words):
        raise TypeError("null_values must be a string or a list of strings, for all columns")
    return words


def checked_schema(schema: object) -> Schema:
    if not isinstance(schema, Mapping):
        raise TypeError("schema must map names to PostgreSQL's types, as {'id': 'int8'} does")
    return schema


def goes_on_after_errors(on_error: str, other_choice: str) -> bool:
    if on_error not in ("raise", other_choice):
        raise ValueError(f"on_error must be 'raise' or {other_choice!r}, not {on_error!r}")
    return on_error == other_choice


def thread_count(threads: int | None) -> int:
    if threads is None:
        allowed = getattr(os, "sched_getaffinity", None)
        return len(allowed(0)) if allowed else os.cpu_count() or 1
    if threads < 1:
        raise ValueError(f"threads must be 1 or more, not {threads}")
    return threads
