"""CSV, COPY text and strings to Arrow, by PostgreSQL's rules.

pyarrow, Polars, DuckDB and pandas take the results without a copy:

    polars.DataFrame(pgint.read_csv("trips.csv"))
"""

import atexit

from . import _native
from ._cast import Array, cast
from ._errors import Error, ReadWarning
from ._read import read_copy, read_csv
from ._table import Table

__all__ = ["Array", "Error", "ReadWarning", "Table", "cast", "read_copy", "read_csv"]
__version__ = f"{_native.VERSION // 10000}.{_native.VERSION // 100 % 100}.{_native.VERSION % 100}"

atexit.register(_native.stop_streams)
