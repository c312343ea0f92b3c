"""Ways to read lineitem with its types. Each returns its seconds, and raises if it misread."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from typed_tables import TABLES

from .contenders import Contender, File, timed

TYPES = {name: t.removesuffix(" NOT NULL") for name, t in TABLES["lineitem"].columns.items()}


def prepare(rows: int, folder: Path) -> File:
    """Writes lineitem. Only its first column is summed, to check the contenders' results."""
    path = folder / f"lineitem-{rows}.tsv"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        TABLES["lineitem"].write(path, rows)
    with path.open("rb") as file:
        total = sum(int(line[: line.index(b"\t")]) for line in file)
    return File(path, rows, [total] + [0] * (len(TYPES) - 1))


def expect(file: File, rows: int, first_sum: Any) -> None:
    file.expect(rows, [first_sum, *file.sums[1:]])


def schema(int8: Any, int4: Any, decimal: Any, date: Any, text: Any) -> dict[str, Any]:
    """No rival has varchar(n), so only pgint checks the lengths."""
    known = {"bigint": int8, "int": int4, "numeric(15,2)": decimal, "date": date}
    return {name: known.get(type_, text) for name, type_ in TYPES.items()}


def pgint(program: Path, jobs: int, *, infers: bool = False) -> Contender:
    flags = [] if infers else ["--columns", ",".join(f"{n}:{t}" for n, t in TYPES.items())]

    def check(file: File) -> float:
        command = [str(program), "check", str(file.path), "--json", f"-j{jobs}", *flags]
        seconds, result = timed(lambda: subprocess.run(command, capture_output=True, check=True))
        report = json.loads(result.stdout)
        expect(file, report["rows"], report["columns"][0]["sum"])
        return seconds

    return check


def arrow(file: File) -> float:
    import pyarrow as pa
    from pyarrow import compute, csv

    types = schema(pa.int64(), pa.int32(), pa.decimal128(15, 2), pa.date32(), pa.string())
    options = (
        csv.ReadOptions(column_names=list(TYPES), use_threads=False),
        csv.ParseOptions(delimiter="\t"),
        csv.ConvertOptions(column_types=types),
    )
    seconds, table = timed(lambda: csv.read_csv(file.path, *options))
    expect(file, table.num_rows, compute.sum(table.columns[0]).as_py())
    return seconds


def polars(file: File) -> float:
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars as pl

    types = schema(pl.Int64, pl.Int32, pl.Decimal(15, 2), pl.Date, pl.String)
    seconds, frame = timed(
        lambda: pl.read_csv(file.path, separator="\t", has_header=False, schema=types)
    )
    expect(file, frame.height, frame.to_series(0).sum())
    return seconds


def duckdb(file: File) -> float:
    import duckdb as duck

    connection = duck.connect(config={"threads": 1})
    connection.execute("SET enable_progress_bar = false")
    # DuckDB parses only the columns that a query uses, and a count is the cheapest use.
    query = (
        f"SELECT sum(orderkey), count(COLUMNS(*)) FROM read_csv(?, delim = '\t', header = false, "
        f"auto_detect = false, "
        f"columns = {schema('BIGINT', 'INTEGER', 'DECIMAL(15,2)', 'DATE', 'VARCHAR')})"
    )
    seconds, rows = timed(lambda: connection.execute(query, [str(file.path)]).fetchall())
    expect(file, rows[0][1], rows[0][0])
    return seconds


LIBRARIES: dict[str, Contender] = {"Arrow": arrow, "Polars": polars, "DuckDB": duckdb}
