"""From a CSV file to a whole pyarrow table, on every core. Each turn is a process of its own."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import pgint
import pyarrow as pa
from report.results import print_table
from typed_tables import TABLES

TURNS, READS = 5, 3
FLOORS = {True: 2.0, False: 1.5}  # With a schema, and without.
Types = dict[str, str] | None
Reader = Callable[[], pa.Table]


def csv_of(name: str, folder: Path) -> Path:
    table = TABLES[name]
    path = folder / f"{name}-{table.rows}.csv"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        text = "".join(islice(table.generate(), table.rows)).replace("\t", ",").replace("\\N", "")
        # Not every rival reads t and f.
        text = text.replace(",t,", ",true,").replace(",f,", ",false,")
        path.write_text(",".join(table.columns) + "\n" + text)
    return path


def arrow_schema(types: dict[str, str]) -> pa.Schema:
    """No rival parses a UUID or checks a text's length, so they are spared both."""
    schema = pa.schema(pgint.read_csv(",".join(types).encode(), types))
    return pa.schema((f.name, pa.string() if f.type == pa.uuid() else f.type) for f in schema)


# ---- Each imports what it needs, and returns the call to time. ----


def by_pgint(path: Path, types: Types) -> Reader:
    return lambda: pa.table(pgint.read_csv(path, types))


def by_pyarrow(path: Path, types: Types) -> Reader:
    from pyarrow import csv

    options = csv.ConvertOptions(column_types=types and arrow_schema(types))
    return lambda: csv.read_csv(path, convert_options=options)


def by_polars(path: Path, types: Types) -> Reader:
    import polars as pl

    schema = pl.DataFrame(arrow_schema(types).empty_table()).schema if types else None
    newest = pl.CompatLevel.newest()  # With which it copies nothing.
    return lambda: pl.read_csv(path, schema=schema, try_parse_dates=not types).to_arrow(
        compat_level=newest
    )


def by_duckdb(path: Path, types: Types) -> Reader:
    import duckdb

    connection = duckdb.connect()
    connection.execute("SET enable_progress_bar = false")
    return lambda: connection.read_csv(str(path), dtype=types).to_arrow_table()


def by_pandas(path: Path, types: Types) -> Reader:
    """By its own parser, which has floats for decimals and must be told which are dates."""
    import pandas

    columns = TABLES[path.name.split("-")[0]].columns
    dates = [name for name, type_ in columns.items() if type_.startswith(("date", "time"))]
    return lambda: pa.Table.from_pandas(pandas.read_csv(path, parse_dates=dates))


READERS = {
    "pgint": by_pgint,
    "pyarrow": by_pyarrow,
    "Polars": by_polars,
    "DuckDB": by_duckdb,
    "pandas": by_pandas,
}


def peak_kilobytes() -> int:
    """getrusage would give the parent's peak, if that is higher."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def take_turn(reader: str, path: Path, has_schema: bool) -> None:
    table = TABLES[path.name.split("-")[0]]
    types = {name: type_.removesuffix(" NOT NULL") for name, type_ in table.columns.items()}
    read = READERS[reader](path, types if has_schema else None)
    pa.table({"a": [1]})  # Its first call imports pandas, where that is installed.
    seconds, peak = [], 0
    for _ in range(1 if reader == "pandas" else READS):
        start = time.perf_counter()
        result = read()
        seconds.append(time.perf_counter() - start)
        peak = peak or peak_kilobytes()
        if result.shape != (table.rows, len(types)):
            sys.exit(f"{reader} has misread {path}")
        del result
    print(json.dumps({"first": seconds[0] * 1e3, "best": min(seconds) * 1e3, "peak": peak / 1024}))


def measure(path: Path, has_schema: bool) -> dict[str, dict[str, float]]:
    turns: dict[str, list[Any]] = {reader: [] for reader in READERS}
    for turn in range(TURNS):
        for reader in (r for r in READERS if turn == 0 or r != "pandas"):
            command = [sys.executable, "-B", "-m", "python.read", reader, path, str(+has_schema)]
            turns[reader].append(json.loads(subprocess.check_output(command)))  # type: ignore[arg-type]
    return {
        reader: {key: statistics.median(turn[key] for turn in done) for key in done[0]}
        for reader, done in turns.items()
    }


def main(folder: Path) -> None:
    tables: dict[str, list[list[str]]] = {"first": [], "best": [], "peak": []}
    for name in TABLES:
        for has_schema in (True, False):
            results = measure(csv_of(name, folder), has_schema)
            for key, rows in tables.items():
                figures = {reader: result[key] for reader, result in results.items()}
                rivals = ["pyarrow"] if key == "peak" else ["pyarrow", "Polars"]
                ratio = min(figures[rival] for rival in rivals) / figures["pgint"]
                is_met = ratio >= (1 if key == "peak" else FLOORS[has_schema])
                label = f"{name}, {'with a' if has_schema else 'no'} schema"
                cells = [f"{figure:.0f}" for figure in figures.values()]
                rows.append([label, *cells, f"{ratio:.2f}" + ("" if is_met else " MISSED")])
    print(f"Medians of {TURNS} processes, on {os.cpu_count()} cores.")
    for title, last, rows in (
        ("First read, ms", "Times the faster of the two", tables["first"]),
        (f"Best of {READS} reads, ms", "Times the faster of the two", tables["best"]),
        ("Peak memory, MB", "pyarrow's / pgint's", tables["peak"]),
    ):
        print()
        print_table([title, *READERS, last], rows)


if __name__ == "__main__":
    if len(sys.argv) == 2:
        main(Path(sys.argv[1]))
    else:
        take_turn(sys.argv[1], Path(sys.argv[2]), sys.argv[3] == "1")
