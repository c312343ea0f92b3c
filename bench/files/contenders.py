"""Ways to read a file of int4 columns. Each returns its seconds, and raises if it misread."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class File:
    path: Path
    rows: int
    sums: list[int]

    @property
    def names(self) -> list[str]:
        return [f"c{i + 1}" for i in range(len(self.sums))]

    def expect(self, rows: int, sums: list[Any]) -> None:
        if (rows, sums) != (self.rows, self.sums):
            raise RuntimeError(f"{self.path} was misread: {rows} rows, with the sums {sums}")


Contender = Callable[[File], float]


def timed[T](work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def pgint(program: Path, command: str, jobs: int) -> Contender:
    def launch(file: File, *more: str) -> bytes:
        columns = ",".join("int4" for _ in file.sums)
        arguments = [command, str(file.path), "--columns", columns, "--jobs", str(jobs), *more]
        return subprocess.run([program, *arguments], capture_output=True, check=True).stdout

    def check(file: File) -> float:
        seconds, output = timed(lambda: launch(file, "--json"))
        report = json.loads(output)
        file.expect(report["rows"], [column["sum"] for column in report["columns"]])
        return seconds

    verified: set[Path] = set()

    def clean(file: File) -> float:
        # The input is already clean, so the output must equal it. The timed run writes to
        # /dev/null, to leave the disk out.
        if file.path not in verified and launch(file) != file.path.read_bytes():
            raise RuntimeError(f"pgint clean changed {file.path}")
        verified.add(file.path)
        return timed(lambda: launch(file, "-o", os.devnull))[0]

    return check if command == "check" else clean


def arrow() -> tuple[str, Contender]:
    import pyarrow
    from pyarrow import compute, csv

    pyarrow.set_cpu_count(1)

    def read(file: File) -> float:
        options = (
            csv.ReadOptions(column_names=file.names, use_threads=False),
            csv.ParseOptions(delimiter="\t"),
            csv.ConvertOptions(column_types=dict.fromkeys(file.names, pyarrow.int32())),
        )
        seconds, table = timed(lambda: csv.read_csv(file.path, *options))
        file.expect(table.num_rows, [compute.sum(column).as_py() for column in table.columns])
        return seconds

    return pyarrow.__version__, read


def polars() -> tuple[str, Contender]:
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars as pl

    def read(file: File) -> float:
        schema = dict.fromkeys(file.names, pl.Int32)
        seconds, frame = timed(
            lambda: pl.read_csv(file.path, separator="\t", has_header=False, schema=schema)
        )
        file.expect(frame.height, [column.cast(pl.Int64).sum() for column in frame])
        return seconds

    return pl.__version__, read


def duckdb() -> tuple[str, Contender]:
    import duckdb as duck

    connection = duck.connect(config={"threads": 1})
    connection.execute("SET enable_progress_bar = false")

    def read(file: File) -> float:
        # DuckDB parses only the columns that a query uses, and a sum is the cheapest use.
        sums = ", ".join(f"sum({name})" for name in file.names)
        query = (
            f"SELECT count(*), {sums} FROM read_csv(?, delim = '\t', header = false, "
            f"auto_detect = false, columns = {dict.fromkeys(file.names, 'INTEGER')})"
        )
        seconds, rows = timed(lambda: connection.execute(query, [str(file.path)]).fetchall())
        file.expect(rows[0][0], list(rows[0][1:]))
        return seconds

    return duck.__version__, read


def postgres(server: Any) -> tuple[str, Contender]:
    connection = server.connect()
    copies: dict[Path, Path] = {}

    def read(file: File) -> float:
        if file.path not in copies:
            copies[file.path] = server.write(file.path.name, file.path.read_bytes())
            columns = ", ".join(f"{name} int4" for name in file.names)
            sums = ", ".join(f"sum({name})" for name in file.names)
            connection.execute(f"DROP TABLE IF EXISTS t; CREATE UNLOGGED TABLE t ({columns})")
            connection.execute(f"COPY t FROM '{copies[file.path]}'")
            row = connection.execute(f"SELECT count(*), {sums} FROM t").fetchone()
            file.expect(row[0], list(row[1:]))
            connection.execute("TRUNCATE t")
        return timed(lambda: connection.execute(f"COPY t FROM '{copies[file.path]}' WHERE false"))[
            0
        ]

    return connection.execute("SHOW server_version").fetchone()[0], read
