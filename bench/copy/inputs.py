"""The files that the scenarios load. Each is the same every time, and written on first use."""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, islice, repeat
from pathlib import Path

from files.workloads import WORKLOADS
from typed_tables import TABLES

SEED = 16


@dataclass(frozen=True)
class Input:
    name: str
    columns: str
    rows: int
    generate: Callable[[int], Iterator[str]]  # Yields that many rows, in chunks of any size.

    def write(self, folder: Path, rows: int) -> Path:
        path = folder / f"{self.name}-{rows}"
        if not path.exists():
            partial = path.with_suffix(".partial")
            with partial.open("w", encoding="utf-8", newline="") as file:
                file.writelines(self.generate(rows))
            partial.chmod(0o644)
            partial.replace(path)
        return path


def _of_rows(name: str, columns: str, rows: int, endless: Callable[[], Iterator[str]]) -> Input:
    return Input(name, columns, rows, lambda wanted: islice(endless(), wanted))


def _integer_columns(number: int) -> str:
    return ", ".join(f"c{i + 1} int4" for i in range(number))


def _integers(name: str) -> Input:
    workload = WORKLOADS[name]
    return Input(name, _integer_columns(workload.columns), workload.rows, workload.blocks)


def _typed(name: str) -> Input:
    table = TABLES[name]
    return _of_rows(name, table.definition, table.rows, table.generate)


def _half_text() -> Iterator[str]:
    draw = random.Random(SEED).randrange
    for n in count():
        yield (
            f"{n}\t{draw(10**10)}\tcustomer {draw(1 << 40):x}\t"
            f"2024-{draw(1, 13):02}-{draw(1, 29):02} {draw(24):02}:{draw(60):02}:{draw(60):02}\n"
        )


def _events_with_jsonb() -> Iterator[str]:
    draw = random.Random(SEED).randrange
    for row in TABLES["events"].generate():
        yield f'{row[:-1]}\t{{"page": {draw(1000)}, "ref": "r{draw(100)}"}}\n'


def _orders() -> Iterator[str]:
    """CSV as a spreadsheet saves it: quoted names and notes, and times without a zone."""
    generator = random.Random(SEED)
    draw, choose = generator.random, generator.choice
    names = "Zoë Müller", "José Álvarez", "Søren Kjær", "Ann Smith", "王小明", "Olga Иванова"
    notes = "leave at the door", "ring twice, then wait", 'marked ""fragile""', "très urgent", ""
    time = datetime(2025, 1, 1)
    for number in count(1):
        time += timedelta(seconds=int(draw() * 60))
        weight = "" if draw() < 0.1 else f"{draw() * 30:.2f}"
        note = "" if draw() < 0.3 else f'"{choose(notes)}"'
        price = f"{draw() * 2000:.{int(draw() * 4)}f}"
        yield f'{number},"{choose(names)}",{time},{weight},{price},{note}\n'


def _many_columns(first: str) -> Iterator[str]:
    draw = random.Random(SEED).randrange
    rows = ["\t".join([first, *(str(draw(1000)) for _ in range(1599))]) + "\n" for _ in range(50)]
    while True:
        yield from rows


def _escaped_quotes() -> Iterator[str]:
    draw = random.Random(SEED).randrange
    for n in count():
        document = json.dumps({"user": draw(10**6), "path": f"/item/{draw(10**4)}", "ok": True})
        yield f'{n},"{document.replace('"', '\\"')}"\n'


def _american_dates() -> Iterator[str]:
    draw = random.Random(SEED).randrange
    while True:
        dates = (f"{draw(1, 13):02}/{draw(1, 29):02}/{draw(1990, 2030)}" for _ in range(4))
        yield "\t".join(dates) + "\n"


def _escaped_value(length: int) -> Iterator[str]:
    draw = random.Random(SEED).randrange
    lines = "".join(f"line {draw(10**9)} of a log\\twith a tab\\n" for _ in range(1000))
    return repeat(f"1\t{lines * (length // len(lines))}\n")


LOTSAINTS, WIDE = _integers("lotsaints"), _integers("wide")
LINEITEM, METRICS, EVENTS = _typed("lineitem"), _typed("metrics"), _typed("events")
HALF_TEXT = _of_rows("half-text", "c1 int4, c2 int8, c3 text, c4 timestamp", 10**6, _half_text)
EVENTS_WITH_JSONB = _of_rows("jsonb", f"{EVENTS.columns}, detail jsonb", 10**6, _events_with_jsonb)
ORDERS = _of_rows(
    "orders",
    "id int8, customer text, placed timestamptz, weight float4, price numeric, note varchar(80)",
    10**6,
    _orders,
)
BAD_VALUES = _of_rows("bad", LOTSAINTS.columns, 2 * 10**6, lambda: repeat("x\t-1234\t3243423\n"))
SHORT_ROWS = _of_rows("short", LOTSAINTS.columns, 2 * 10**6, lambda: repeat("no data today\n"))
MANY_COLUMNS = _of_rows("many", _integer_columns(1600), 5000, lambda: _many_columns("1"))
MANY_COLUMNS_BAD = _of_rows("many-bad", MANY_COLUMNS.columns, 10_000, lambda: _many_columns("x"))
ESCAPED_QUOTES = _of_rows("quotes", "id int4, document text", 10**6, _escaped_quotes)
AMERICAN_DATES = _of_rows("dates", "a date, b date, c date, d date", 500_000, _american_dates)
LONG_VALUES = _of_rows("long", "id int4, log text", 40, lambda: _escaped_value(10**6))
HUGE_VALUE = _of_rows("huge", "id int4, log text", 1, lambda: _escaped_value(10**8))
