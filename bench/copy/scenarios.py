"""What is loaded, how, and how much faster the module must be at it."""

import random
from dataclasses import dataclass
from pathlib import Path

from files.workloads import WORKLOADS, write_workload

NO_SLOWER = 1.0


@dataclass(frozen=True)
class Source:
    path: Path
    rows: int
    columns: str
    checksums: str


@dataclass(frozen=True)
class Scenario:
    name: str
    source: Source
    floor: float | None = None
    aim: float | None = None
    where: str = ""  # Excludes every row, if given.
    clients: int = 1
    repeats: int = 1  # Statements from each client in a turn.
    turn_factor: int = 1  # Short turns are noisy, and so there are more of them.
    logged_with_key: bool = False
    through_psql: bool = False
    counts_calls: bool = False

    @property
    def table(self) -> str:
        if self.logged_with_key:
            return f"CREATE TABLE t ({self.source.columns}, PRIMARY KEY (c1))"
        return f"CREATE UNLOGGED TABLE t ({self.source.columns})"

    @property
    def statement(self) -> str:
        return f"COPY t FROM '{self.source.path}' {self.where}"

    @property
    def rows_loaded(self) -> int:
        return 0 if self.where else self.source.rows * self.clients * self.repeats


def _integers(name: str, path: Path, rows: int) -> Source:
    write_workload(name, path, rows)
    path.chmod(0o644)
    names = [f"c{i + 1}" for i in range(WORKLOADS[name].columns)]
    columns = ", ".join(f"{column} int4" for column in names)
    return Source(path, rows, columns, ", ".join(f"sum({column})" for column in names))


def _half_text(path: Path, rows: int) -> Source:
    draw = random.Random(16).randrange
    with path.open("w", encoding="ascii", newline="") as file:
        file.writelines(
            f"{n}\t{draw(10**10)}\tcustomer {draw(1 << 40):x}\t"
            f"2024-{draw(1, 13):02}-{draw(1, 29):02} {draw(24):02}:{draw(60):02}:{draw(60):02}\n"
            for n in range(rows)
        )
    path.chmod(0o644)
    return Source(path, rows, "c1 int4, c2 int8, c3 text, c4 timestamp", "sum(hash_record(t))")


def write_scenarios(folder: Path, shrink: int) -> list[Scenario]:
    """Writes their files, `shrink` times smaller than in full."""
    lots, wide = (
        _integers(name, folder / name, WORKLOADS[name].rows // shrink)
        for name in ("lotsaints", "wide")
    )
    ten = _integers("lotsaints", folder / "ten", 10)
    mixed = _half_text(folder / "mixed", 1_000_000 // shrink)
    return [
        Scenario("lotsaints", lots, 2.0, 3, counts_calls=True),
        Scenario("wide", wide, 2.2, 3, counts_calls=True),
        Scenario("wide, WHERE false", wide, 4, 10, where="WHERE false"),
        Scenario("wide, WHERE c1 < 0", wide, where="WHERE c1 < 0"),
        Scenario("lotsaints, 2 clients", lots, 1.6, 2.5, clients=2, counts_calls=True),
        Scenario("lotsaints, 4 clients", lots, clients=4, counts_calls=True),
        Scenario("lotsaints, \\copy", lots, through_psql=True),
        Scenario("lotsaints, logged, primary key", lots, NO_SLOWER, logged_with_key=True),
        Scenario("half text and timestamps", mixed, NO_SLOWER),
        Scenario("ten rows", ten, NO_SLOWER, repeats=4000 // shrink, turn_factor=4),
    ]
