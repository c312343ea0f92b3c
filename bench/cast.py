"""cast.py LIBRARY: examples/cast.py against pyarrow's and Polars' casts, on one thread."""

import os
import random
import runpy
import sys
import timeit
from collections.abc import Callable
from ctypes import CDLL
from pathlib import Path

os.environ["POLARS_MAX_THREADS"] = "1"

import polars
import pyarrow as pa
import pyarrow.compute as pc
from report.results import print_table

ROWS, ROUNDS = 1_000_000, 15
WORKLOADS: dict[str, Callable[[], int]] = {
    "ids under 3,000,000": lambda: random.randrange(3_000_000),
    "any int32": lambda: random.randrange(-(2**31), 2**31),
    "1 to 18 digits": lambda: random.randrange(10 ** random.randint(1, 18)),
    "any int64": lambda: random.randrange(-(2**63), 2**63),
}


def best_ns(contenders: list[Callable[[], object]]) -> list[float]:
    rounds = [[timeit.timeit(run, number=1) for run in contenders] for _ in range(ROUNDS)]
    return [min(times) / ROWS * 1e9 for times in zip(*rounds, strict=True)]


def measure(cast: Callable[[pa.Array], pa.Array], numbers: list[int]) -> list[str]:
    strings = pa.array(map(str, numbers), pa.string())
    series = polars.Series(strings)
    views = pa.chunked_array(series).chunk(0)
    if not cast(strings) == cast(views) == pa.array(numbers):
        sys.exit("The cast is wrong.")
    ours, arrows, ours_of_views, polars_own = best_ns(
        [
            lambda: cast(strings),
            lambda: pc.cast(strings, pa.int64()),
            lambda: cast(views),
            lambda: series.cast(polars.Int64),
        ]
    )
    figures = ours, arrows, arrows / ours, ours_of_views, polars_own, polars_own / ours_of_views
    return [f"{figure:.1f}" for figure in figures]


def main(pgint: CDLL) -> None:
    to_int64 = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "cast.py"))["to_int64"]
    random.seed(1)
    rows = [
        [name, *measure(lambda strings: to_int64(pgint, strings), [make() for _ in range(ROWS)])]
        for name, make in WORKLOADS.items()
    ]
    print(f"Nanoseconds a row. pyarrow {pa.__version__}, Polars {polars.__version__}.\n")
    print_table(["", "string", "pyarrow", "times", "string_view", "Polars", "times"], rows)


if __name__ == "__main__":
    main(CDLL(sys.argv[1]))
