"""From a CSV file of embeddings to a pyarrow table of fixed-size lists, on every core."""

import json
import random
import sys
import timeit
from pathlib import Path

import duckdb
import pandas
import pgint
import polars as pl
import pyarrow as pa
from report.results import print_table

ROWS, DIMENSIONS, ROUNDS = 10_000, 768, 5
VECTORS = pa.list_(pa.float32(), DIMENSIONS)


def csv_of(digits: int, folder: Path) -> Path:
    path = folder / f"embeddings-{digits}.csv"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        rng = random.Random(1)
        numbers = [f"{rng.gauss(0, DIMENSIONS**-0.5):.{digits}g}" for _ in range(200_000)]
        rows = (f'{n},"[{", ".join(rng.choices(numbers, k=DIMENSIONS))}]"\n' for n in range(ROWS))
        path.write_text("id,v\n" + "".join(rows))
    return path


def by_pgint(path: Path) -> pa.Table:
    return pa.table(pgint.read_csv(path, {"id": "int8", "v": f"vector({DIMENSIONS})"}))


def by_polars(path: Path) -> pa.Table:
    numbers = pl.col("v").str.strip_chars("[]").str.split(", ").cast(pl.List(pl.Float32))
    return pl.scan_csv(path).with_columns(numbers.list.to_array(DIMENSIONS)).collect().to_arrow()


def by_duckdb(path: Path) -> pa.Table:
    types = {"id": "BIGINT", "v": f"FLOAT[{DIMENSIONS}]"}
    with duckdb.connect() as connection:
        connection.execute("SET enable_progress_bar = false")
        return connection.read_csv(str(path), dtype=types).to_arrow_table()


def by_pandas(path: Path) -> pa.Table:
    frame = pandas.read_csv(path, converters={"v": json.loads})
    return pa.Table.from_pandas(frame, pa.schema({"id": pa.int64(), "v": VECTORS}))


READERS = {"pgint": by_pgint, "Polars": by_polars, "DuckDB": by_duckdb, "pandas": by_pandas}


def measure(path: Path) -> list[str]:
    expected = by_pgint(path)["v"]
    for name in "Polars", "DuckDB":  # pandas rounds twice, first to a double.
        if READERS[name](path)["v"].cast(VECTORS) != expected:
            sys.exit(f"pgint and {name} disagree on {path}")
    rounds = [
        [
            timeit.Timer("read(path)", globals={"read": read, "path": path}).timeit(1)
            for read in READERS.values()
        ]
        for _ in range(ROUNDS)
    ]
    ours, *others = (min(times) * 1e3 for times in zip(*rounds, strict=True))
    return [*(f"{ms:.0f}" for ms in (ours, *others)), f"{min(others) / ours:.1f}"]


if __name__ == "__main__":
    rows = [[f"{n} digits", *measure(csv_of(n, Path(sys.argv[1])))] for n in (9, 17)]
    print(f"\nMilliseconds for {ROWS} vectors of {DIMENSIONS}, the best of {ROUNDS}.\n")
    print_table(["", *READERS, "Times the best rival"], rows)
