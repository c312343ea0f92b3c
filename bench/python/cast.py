"""pgint.cast against pyarrow's and Polars' casts, on one thread."""

import os
import random
import sys
import timeit
from collections.abc import Callable
from datetime import datetime, timedelta

os.environ["POLARS_MAX_THREADS"] = "1"

import pgint
import polars
import pyarrow as pa
import pyarrow.compute as pc
from report.results import print_table

ROWS, ROUNDS = 1_000_000, 15


def moment() -> datetime:
    return datetime(2026, 1, 1) + timedelta(seconds=random.randrange(10**8))


WORKLOADS: dict[str, tuple[str, Callable[[], object]]] = {
    "ids under 3,000,000": ("int8", lambda: random.randrange(3_000_000)),
    "any int64": ("int8", lambda: random.randrange(-(2**63), 2**63)),
    "prices": ("numeric(10,2)", lambda: f"{random.random() * 1000:.2f}"),
    "floats of 17 digits": ("float8", random.random),
    "dates": ("date", lambda: moment().date()),
    "timestamps": ("timestamptz", lambda: moment().isoformat() + "Z"),
}


def best_ns(contenders: list[Callable[[], object]]) -> list[float]:
    rounds = [[timeit.timeit(run, number=1) for run in contenders] for _ in range(ROUNDS)]
    return [min(times) / ROWS * 1e9 for times in zip(*rounds, strict=True)]


def measure(type_: str, make: Callable[[], object]) -> list[str]:
    strings = pa.array((str(make()) for _ in range(ROWS)), pa.string())
    series = polars.Series(strings)
    result = pa.array(pgint.cast(strings, type_))
    polars_type = polars.Series(result).dtype
    if not result == pa.array(pgint.cast(series, type_)) == pc.cast(strings, result.type):
        sys.exit("The cast is wrong.")
    ours, arrows, ours_of_series, polars_own = best_ns(
        [
            lambda: pa.array(pgint.cast(strings, type_)),
            lambda: pc.cast(strings, result.type),
            lambda: polars.Series(pgint.cast(series, type_)),
            lambda: (
                series.str.strptime(polars_type)  # type: ignore[arg-type, unused-ignore]
                if polars_type.is_temporal()
                else series.cast(polars_type)
            ),
        ]
    )
    figures = ours, arrows, arrows / ours, ours_of_series, polars_own, polars_own / ours_of_series
    return [f"{figure:.1f}" for figure in figures]


if __name__ == "__main__":
    random.seed(1)
    rows = [[name, *measure(*workload)] for name, workload in WORKLOADS.items()]
    print(f"\nNanoseconds a row. pyarrow {pa.__version__}, Polars {polars.__version__}.\n")
    print_table(["", "pgint", "pyarrow", "Times", "pgint on a Series", "Polars", "Times"], rows)
