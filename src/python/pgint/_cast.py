"""cast."""

from typing import Any, Literal

from . import _native
from ._arguments import DateOrder, checked_offset, date_order_bit, goes_on_after_errors
from ._errors import Error, decode_lossy, hint_for_value
from ._pieces import Column, Options


class Array:
    """A column in Arrow's layout, for pyarrow.array, polars.Series or pandas.Series.from_arrow."""

    type: str  #: PostgreSQL's name for it.

    def __init__(self, options: Options, capsule: object, length: int) -> None:
        self._options, self._capsule, self._length = options, capsule, length
        self.type = options.columns[0].type

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"pgint.Array of {self._length} {self.type}"

    def __arrow_c_schema__(self) -> object:
        return _native.schema(self._options, True)

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self.__arrow_c_schema__(), _native.share(self._capsule)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return _native.export_stream(self.__arrow_c_schema__, [_native.share(self._capsule)])


def cast(
    strings: Any,
    type: str,
    *,
    date_order: DateOrder | None = None,
    utc_offset: str | None = None,
    on_error: Literal["raise", "null"] = "raise",
) -> Array:
    """Converts strings to a PostgreSQL type such as "int8" or "timestamptz", by its rules.

    strings   Any Arrow array or stream of them: from pyarrow, or a Series of Polars or pandas.
    on_error  "null" gives a null for a bad value.

    date_order and utc_offset are as for read_csv.
    """
    nulls_bad_values = goes_on_after_errors(on_error, "null")
    type, order = _native.type_name(type), date_order_bit(date_order)
    options = Options(
        (Column("", type, _native.BYTES),), date_order=order, utc_offset=checked_offset(utc_offset)
    )
    _native.schema(options)  # Raises if Arrow cannot hold the type.
    if hasattr(strings, "__arrow_c_array__"):
        schema, *arrays = strings.__arrow_c_array__()
    elif hasattr(strings, "__arrow_c_stream__"):
        schema, arrays = _native.import_stream(strings.__arrow_c_stream__())
    else:
        raise TypeError(f"cast takes an Arrow array or stream, not {strings.__class__}")

    capsule, length, failure = _native.cast(
        schema, tuple(arrays), type, order, utc_offset, nulls_bad_values
    )
    if failure:
        index, status, sqlstate, message, value = failure
        hint = hint_for_value(status, type, decode_lossy(value))
        if type.endswith("[]") and value.startswith(b"["):
            hint = "PostgreSQL's arrays are in braces: replace the square brackets"
        raise Error(
            decode_lossy(message), sqlstate, index=index, value=decode_lossy(value), hint=hint
        )
    return Array(options, capsule, length)
