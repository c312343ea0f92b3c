"""The two files on which PostgreSQL's developers measured COPY: tab-separated int4, no header."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

SEED = 16
BLOCK_ROWS = 1000


def _lotsaints(rows: int) -> Iterator[str]:
    """The row number, a random value in -50,000..50,000, and a constant."""
    draw = random.Random(SEED).random
    for first in range(1, rows + 1, BLOCK_ROWS):
        numbers = range(first, min(first + BLOCK_ROWS, rows + 1))
        yield "".join([f"{n}\t{int(draw() * 100_001) - 50_000}\t3243423\n" for n in numbers])


def _wide(rows: int) -> Iterator[str]:
    """A counter that cycles through 1..1000, and five constants."""
    cycle = [f"{n}\t10\t20\t30\t40\t50\n" for n in range(1, 1001)]
    whole = "".join(cycle)
    for _ in range(rows // len(cycle)):
        yield whole
    yield "".join(cycle[: rows % len(cycle)])


@dataclass(frozen=True)
class Workload:
    rows: int
    columns: int
    blocks: Callable[[int], Iterator[str]]


WORKLOADS = {
    "lotsaints": Workload(2_000_000, 3, _lotsaints),
    "wide": Workload(10_000_000, 6, _wide),
}


def write_workload(name: str, path: Path, rows: int | None = None) -> None:
    """Writes the file atomically, with the same bytes every time. `rows` defaults to all."""
    workload = WORKLOADS[name]
    partial = path.with_name(path.name + ".partial")
    with partial.open("w", encoding="ascii", newline="") as file:
        file.writelines(workload.blocks(workload.rows if rows is None else rows))
    partial.replace(path)
