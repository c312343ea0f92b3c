"""Checks of the arguments that several calls share."""

import os
from typing import Literal

from . import _native

DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_ORDERS = {"dmy": _native.DMY, "mdy": _native.MDY, "ymd": _native.YMD}


def date_order_bit(date_order: str | None) -> int:
    if date_order is not None and date_order.lower() not in DATE_ORDERS:
        raise ValueError(f"date_order must be 'dmy', 'mdy' or 'ymd', not {date_order!r}")
    return DATE_ORDERS[date_order.lower()] if date_order else 0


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
