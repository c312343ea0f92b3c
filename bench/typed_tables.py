"""Three realistic tables, as tab-separated COPY text from a fixed seed.

To write one by hand: python bench/typed_tables.py NAME FILE [ROWS]
"""

import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count, islice
from pathlib import Path

SEED = 16
WORDS = (
    "account across after along among bold careful carefully deposit even express final "
    "furious idea ironic package pending quick quiet regular request silent sleep slow special "
    "the theory unusual wake"
)


def _cents(amount: int) -> str:
    return f"{amount // 100}.{amount % 100:02}"


def _lineitem() -> Iterator[str]:
    """The shape and the ranges of TPC-H's largest table, with one to seven lines to an order."""
    generator = random.Random(SEED)
    draw = generator.random
    days = [str(date(1992, 1, 1) + timedelta(n)) for n in range(2600)]
    prose = " ".join(generator.choices(WORDS.split(), k=20_000))
    instructions = "DELIVER IN PERSON", "COLLECT COD", "NONE", "TAKE BACK RETURN"
    modes = "REG AIR", "AIR", "RAIL", "SHIP", "TRUCK", "MAIL", "FOB"
    for order in count(1):
        ordered = int(draw() * 2400)
        for line in range(1, 2 + int(draw() * 7)):
            quantity = 1 + int(draw() * 50)
            shipped = ordered + 1 + int(draw() * 121)
            comment = int(draw() * (len(prose) - 44))
            yield (
                f"{order}\t{1 + int(draw() * 200_000)}\t{1 + int(draw() * 10_000)}\t{line}\t"
                f"{quantity}.00\t{_cents(quantity * (90_100 + int(draw() * 111_701)))}\t"
                f"0.{int(draw() * 11):02}\t0.{int(draw() * 9):02}\t"
                f"{'RA'[draw() < 0.5] if shipped < 1250 else 'N'}\t{'FO'[shipped > 1260]}\t"
                f"{days[shipped]}\t{days[ordered + 30 + int(draw() * 61)]}\t"
                f"{days[shipped + 1 + int(draw() * 30)]}\t"
                f"{instructions[int(draw() * 4)]}\t{modes[int(draw() * 7)]}\t"
                f"{prose[comment : comment + 10 + int(draw() * 34)]}\n"
            )


def _metrics() -> Iterator[str]:
    """A sensor reading every 15 seconds. Two million of them run from January into December."""
    draw = random.Random(SEED).random
    time, step = datetime(2026, 1, 1), timedelta(seconds=15)
    while True:
        time += step
        yield (
            f"{time}+00\t{1 + int(draw() * 1000)}\t{draw() * 60 - 20:.1f}\t{draw() * 100:.2f}\t"
            f"{draw() * 16:.3f}\t{draw() * 1000!r}\n"
        )


def _events() -> Iterator[str]:
    """What a web shop logs. Three amounts in ten are NULL."""
    generator = random.Random(SEED)
    draw = generator.random
    kinds = "view", "click", "search", "add_to_cart", "purchase", "sign_in", "sign_out"
    time = datetime(2026, 1, 1)
    for number in count(1):
        time += timedelta(microseconds=int(draw() * 2_000_000))
        h = generator.randbytes(16).hex()
        amount = "\\N" if draw() < 0.3 else _cents(int(draw() * 100_000))
        yield (
            f"{number}\t{h[:8]}-{h[8:12]}-{h[12:16]}-{h[16:20]}-{h[20:]}\t"
            f"{time.isoformat(' ', 'microseconds')}\t{1 + int(draw() * 1_000_000)}\t"
            f"{'tf'[draw() < 0.5]}\t{amount}\t{kinds[int(draw() * 7)]}\n"
        )


@dataclass(frozen=True)
class Table:
    rows: int
    columns: dict[str, str]  # From name to type, as in CREATE TABLE.
    generate: Callable[[], Iterator[str]]  # Yields rows endlessly.

    @property
    def definition(self) -> str:
        return ", ".join(f"{name} {type_}" for name, type_ in self.columns.items())

    def write(self, path: Path, rows: int | None = None) -> None:
        """Writes the file atomically, with the same bytes every time."""
        partial = path.with_name(path.name + ".partial")
        with partial.open("w", encoding="utf-8", newline="") as file:
            file.writelines(islice(self.generate(), self.rows if rows is None else rows))
        partial.replace(path)


TABLES = {
    "lineitem": Table(
        1_000_000,
        {
            "orderkey": "bigint NOT NULL",
            "partkey": "int NOT NULL",
            "suppkey": "int NOT NULL",
            "linenumber": "int NOT NULL",
            "quantity": "numeric(15,2)",
            "extendedprice": "numeric(15,2)",
            "discount": "numeric(15,2)",
            "tax": "numeric(15,2)",
            "returnflag": "char(1)",
            "linestatus": "char(1)",
            "shipdate": "date",
            "commitdate": "date",
            "receiptdate": "date",
            "shipinstruct": "char(25)",
            "shipmode": "char(10)",
            "comment": "varchar(44)",
        },
        _lineitem,
    ),
    "metrics": Table(
        2_000_000,
        {
            "time": "timestamptz NOT NULL",
            "device": "int",
            "temperature": "float8",
            "humidity": "float8",
            "load": "float8",
            "reading": "float8",
        },
        _metrics,
    ),
    "events": Table(
        2_000_000,
        {
            "id": "bigint",
            "session": "uuid",
            "time": "timestamp",
            "customer": "int",
            "mobile": "bool",
            "amount": "numeric(10,2)",
            "kind": "text",
        },
        _events,
    ),
}

if __name__ == "__main__":
    TABLES[sys.argv[1]].write(Path(sys.argv[2]), *map(int, sys.argv[3:4]))
