"""The files that the scenarios load. Each is the same every time, and written on first use."""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, cycle, islice, repeat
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


def of_rows(name: str, columns: str, rows: int, endless: Callable[[], Iterator[str]]) -> Input:
    return Input(name, columns, rows, lambda wanted: islice(endless(), wanted))


def _integer_columns(number: int) -> str:
    return ", ".join(f"c{i + 1} int4" for i in range(number))


def _integers(name: str) -> Input:
    workload = WORKLOADS[name]
    return Input(name, _integer_columns(workload.columns), workload.rows, workload.blocks)


def _typed(name: str) -> Input:
    table = TABLES[name]
    return of_rows(name, table.definition, table.rows, table.generate)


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


def _with_id(name: str, column: str, rows: int, value: Callable[[random.Random], str]) -> Input:
    def endless() -> Iterator[str]:
        generator = random.Random(SEED)
        return (f"{n}\t{value(generator)}\n" for n in count())

    return of_rows(name, f"id int8, v {column}", rows, endless)


def _integer_array(most: int) -> Callable[[random.Random], str]:
    def draw(generator: random.Random) -> str:
        numbers = (generator.randrange(most) for _ in range(generator.randint(2, 21)))
        return "{" + ",".join(map(str, numbers)) + "}"

    return draw


def _embedding(
    brackets: str, size: int, comma: str = ",", digits: int = 9
) -> Callable[[random.Random], str]:
    def draw(generator: random.Random) -> str:
        numbers = (f"{generator.gauss(0, size**-0.5):.{digits}g}" for _ in range(size))
        return brackets[0] + comma.join(numbers) + brackets[1]

    return draw


def _moment(form: str) -> Callable[[random.Random], str]:
    start = datetime(1995, 1, 1)
    return lambda generator: f"{start + timedelta(seconds=generator.randrange(10**9)):{form}}"


def _octal_escapes(generator: random.Random) -> str:
    text = "".join(generator.choices("aé王bжc", k=20))
    return "".join(f"\\{byte:03o}" for byte in text.encode())


def _unknown_columns() -> Iterator[str]:
    draw = random.Random(SEED).randrange
    return cycle(["\t".join(str(draw(1000)) for _ in range(1000)) + "\n" for _ in range(50)])


def _escaped_value(length: int) -> Iterator[str]:
    draw = random.Random(SEED).randrange
    lines = "".join(f"line {draw(10**9)} of a log\\twith a tab\\n" for _ in range(1000))
    return repeat(f"1\t{lines * (length // len(lines))}\n")


LOTSAINTS, WIDE = _integers("lotsaints"), _integers("wide")
LINEITEM, METRICS, EVENTS = _typed("lineitem"), _typed("metrics"), _typed("events")
HALF_TEXT = of_rows("half-text", "c1 int4, c2 int8, c3 text, c4 timestamp", 10**6, _half_text)
EVENTS_WITH_JSONB = of_rows("jsonb", f"{EVENTS.columns}, detail jsonb", 10**6, _events_with_jsonb)
ORDERS = of_rows(
    "orders",
    "id int8, customer text, placed timestamptz, weight float4, price numeric, note varchar(80)",
    10**6,
    _orders,
)
BAD_VALUES = of_rows("bad", LOTSAINTS.columns, 2 * 10**6, lambda: repeat("x\t-1234\t3243423\n"))
SHORT_ROWS = of_rows("short", LOTSAINTS.columns, 2 * 10**6, lambda: repeat("no data today\n"))
MANY_COLUMNS = of_rows("many", _integer_columns(1600), 5000, lambda: _many_columns("1"))
MANY_COLUMNS_BAD = of_rows("many-bad", MANY_COLUMNS.columns, 10_000, lambda: _many_columns("x"))
ESCAPED_QUOTES = of_rows("quotes", "id int4, document text", 10**6, _escaped_quotes)
OCTAL_ESCAPES = _with_id("octal", "text", 500_000, _octal_escapes)
UNKNOWN_COLUMNS = of_rows(
    "unknown", ", ".join(f"c{i} bytea" for i in range(1000)), 5000, _unknown_columns
)
LONG_VALUES = of_rows("long", "id int4, log text", 40, lambda: _escaped_value(10**6))
HUGE_VALUE = of_rows("huge", "id int4, log text", 1, lambda: _escaped_value(10**8))

BIGINT_ARRAYS = _with_id("int8-arrays", "int8[]", 500_000, _integer_array(10**10))
INTEGER_ARRAYS = _with_id("int4-arrays", "int4[]", 500_000, _integer_array(10**6))
SMALLINT_ARRAYS = _with_id("int2-arrays", "int2[]", 500_000, _integer_array(1000))
REAL_ARRAYS = _with_id("float4-arrays", "real[]", 6000, _embedding("{}", 768))
DOUBLE_ARRAYS = _with_id("float8-arrays", "float8[]", 6000, _embedding("{}", 768, digits=17))
VECTORS = _with_id("vectors", "vector(1536)", 3000, _embedding("[]", 1536))
PYTHON_VECTORS = _with_id("python-vectors", "vector(3072)", 1500, _embedding("[]", 3072, ", ", 17))
DMY_DATES = _with_id("dmy", "date", 2 * 10**6, _moment("%d/%m/%Y"))
NAMED_DATES = _with_id("named", "date", 2 * 10**6, _moment("%d %b %Y"))
DMY_LOCAL_TIMES = _with_id("dmy-times", "timestamptz", 2 * 10**6, _moment("%d.%m.%Y %H:%M:%S"))
AM_PM_TIMES = _with_id("am-pm", "timestamp", 2 * 10**6, _moment("%d/%m/%Y %I:%M:%S %p"))
