"""What is loaded, how, and how much faster the module must be at it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from . import inputs
from .inputs import EVENTS, LINEITEM, LOTSAINTS, METRICS, WIDE, Input
from .schemas import SCHEMAS, Schema

NO_SLOWER = 1.0
MAX_MEMORY = 1.5  # The limit on peak memory, as a multiple of plain COPY's.
UNLOGGED = "CREATE UNLOGGED TABLE t ({})"


@dataclass(frozen=True)
class Rival:
    """Another way to load the same rows, which is timed in each turn too, without the module."""

    name: str
    table: str = UNLOGGED
    is_binary: bool = False


BINARY = Rival("binary COPY", is_binary=True)


@dataclass(frozen=True)
class Scenario:
    name: str
    input: Input
    floor: float | None = None
    aim: float | None = None
    table: str = UNLOGGED  # {} stands for the input's columns.
    statement: str = "COPY t FROM '{}'"  # {} stands for the input's path.
    client: Literal["pgbench", "psql", "messages", "pg_restore"] = "pgbench"
    restored: tuple[Input | Schema, ...] = ()  # The tables of the dump, for pg_restore.
    loads_nothing: bool = False
    clients: int = 1
    repeats: int = 1  # Statements from each client in a turn.
    turn_factor: int = 1  # Multiplies the number of turns, since short ones are noisy.
    shrinks: bool = True
    counts_calls: bool = False
    bounds_memory: bool = False
    rival: Rival | None = None
    schema: Schema | None = None  # Its parent tables are made first.
    needs_version: int = 16


_SKIPPING = "COPY t FROM '{}' (ON_ERROR ignore)"
_MONTH = "CREATE UNLOGGED TABLE t{0} PARTITION OF t FOR VALUES FROM ({1}) TO ({2});"
_BOUNDS = ["MINVALUE", *(f"'2026-{month:02}-01'" for month in range(2, 13)), "MAXVALUE"]


def _awkward(name: str, source: Input, statement: str = "COPY t FROM '{}'") -> Scenario:
    skips = statement == _SKIPPING
    return Scenario(
        name,
        source,
        0.85,
        statement=statement,
        loads_nothing=skips,
        bounds_memory=True,
        needs_version=17 if skips else 16,
    )


def _as_declared(name: str, schema: Schema) -> Iterator[Scenario]:
    bare = Scenario(f"{name}, bare", schema.input, table="CREATE TABLE t ({})", schema=schema)
    indexes, keys = schema.add_indexes("t"), schema.add_foreign_keys("t")
    finished = ";".join([bare.table, *indexes, *keys])
    yield bare
    yield replace(bare, name=f"{name}, indexes", table=";".join([bare.table, *indexes]))
    if keys:
        yield replace(bare, name=f"{name}, foreign keys", table=finished, needs_version=18)
    yield replace(
        bare,
        name=f"{name}, load first",
        statement=";\n".join([bare.statement, *indexes, *keys]),
        rival=Rival("COPY into the finished table", finished),
    )


SCENARIOS = [
    Scenario("lotsaints", LOTSAINTS, 2.0, 3, counts_calls=True),
    Scenario("wide", WIDE, 2.2, 3, counts_calls=True),
    Scenario(
        "wide, WHERE false",
        WIDE,
        4,
        10,
        UNLOGGED,
        "COPY t FROM '{}' WHERE false",
        loads_nothing=True,
    ),
    Scenario(
        "wide, WHERE c1 < 0", WIDE, statement="COPY t FROM '{}' WHERE c1 < 0", loads_nothing=True
    ),
    Scenario("lotsaints, 2 clients", LOTSAINTS, 1.6, 2.5, clients=2, counts_calls=True),
    Scenario("lotsaints, 4 clients", LOTSAINTS, clients=4, counts_calls=True),
    Scenario("lotsaints, \\copy", LOTSAINTS, client="psql"),
    Scenario(
        "lotsaints, logged, primary key",
        LOTSAINTS,
        NO_SLOWER,
        table="CREATE TABLE t ({}, PRIMARY KEY (c1))",
    ),
    Scenario("half text and timestamps", inputs.HALF_TEXT, NO_SLOWER),
    *(
        Scenario(
            name, replace(source, rows=10), NO_SLOWER, repeats=4000, turn_factor=4, shrinks=False
        )
        for name, source in (("ten rows", LOTSAINTS), ("ten rows of lineitem", LINEITEM))
    ),
    # Typed tables.
    Scenario("lineitem", LINEITEM, 3.5, 5, rival=BINARY),
    Scenario("metrics", METRICS, 3.5, 5, rival=BINARY),
    Scenario("events", EVENTS, 4.5, 7, rival=BINARY),
    Scenario("lineitem, logged", LINEITEM, 2.3, 3, "CREATE TABLE t ({})"),
    Scenario("events with jsonb", inputs.EVENTS_WITH_JSONB),
    Scenario(
        "metrics with a serial column",
        METRICS,
        table="CREATE UNLOGGED TABLE t (id bigserial, {})",
        statement="COPY t (time, device, temperature, humidity, load, reading) FROM '{}'",
    ),
    Scenario("CSV with local times", inputs.ORDERS, 3, 5, statement="COPY t FROM '{}' CSV"),
    # An id and one column.
    Scenario("bigint[] of 2 to 21", inputs.BIGINT_ARRAYS, 3, rival=BINARY),
    Scenario("integer[] of 2 to 21", inputs.INTEGER_ARRAYS, rival=BINARY),
    Scenario("smallint[] of 2 to 21", inputs.SMALLINT_ARRAYS, rival=BINARY),
    Scenario("real[] of 768", inputs.REAL_ARRAYS, 2, rival=BINARY),
    Scenario("float8[] of 768", inputs.DOUBLE_ARRAYS, rival=BINARY),
    Scenario("vector(1536)", inputs.VECTORS, 2.5, rival=BINARY),
    Scenario("vector(1536), \\copy", inputs.VECTORS, client="psql"),
    Scenario("vector(3072), as Python prints it", inputs.PYTHON_VECTORS, rival=BINARY),
    Scenario("dates like 31/01/2026", inputs.DMY_DATES, 3, rival=BINARY),
    Scenario("dates like 31 Jan 2026", inputs.NAMED_DATES, rival=BINARY),
    Scenario("times like 31.01.2026 21:05:00", inputs.DMY_LOCAL_TIMES, rival=BINARY),
    Scenario("times like 31/01/2026 09:05:00 PM", inputs.AM_PM_TIMES, rival=BINARY),
    # Other targets and sources.
    Scenario(
        "metrics, twelve partitions",
        METRICS,
        2.0,
        table="CREATE TABLE t ({}) PARTITION BY RANGE (time);"
        + "".join(_MONTH.format(i, *_BOUNDS[i : i + 2]) for i in range(12)),
        needs_version=18,
    ),
    Scenario(
        "metrics, generated column",
        METRICS,
        1.6,
        table="CREATE UNLOGGED TABLE t"
        " ({}, fahrenheit float8 GENERATED ALWAYS AS (temperature * 1.8 + 32) STORED)",
        needs_version=18,
    ),
    Scenario(
        "metrics, one partition",
        METRICS,
        3,
        table="CREATE TABLE other ({}) PARTITION BY RANGE (time); CREATE UNLOGGED TABLE t"
        " PARTITION OF other FOR VALUES FROM ('2026-01-01') TO ('2027-01-01')",
    ),
    Scenario(
        "lotsaints, FREEZE",
        LOTSAINTS,
        2.5,
        statement="BEGIN;\nTRUNCATE t;\nCOPY t FROM '{}' (FREEZE);\nCOMMIT",
    ),
    Scenario("lotsaints, PROGRAM", LOTSAINTS, 2.5, statement="COPY t FROM PROGRAM 'cat {}'"),
    replace(_awkward("lotsaints, a message for each row", LOTSAINTS), floor=1.8, client="messages"),
    Scenario(
        "pg_restore, bare tables",
        LINEITEM,
        2,
        client="pg_restore",
        restored=(LINEITEM, METRICS, EVENTS),
    ),
    # Tables as they are really declared.
    *(scenario for name, schema in SCHEMAS.items() for scenario in _as_declared(name, schema)),
    Scenario(
        "pg_restore, public schemas",
        LINEITEM,
        client="pg_restore",
        restored=tuple(SCHEMAS.values()),
    ),
    # Worst cases, where the module has little to gain.
    _awkward("every row rejected", inputs.BAD_VALUES, _SKIPPING),
    _awkward("every row short and rejected", inputs.SHORT_ROWS, _SKIPPING),
    _awkward("1,600 columns", inputs.MANY_COLUMNS),
    _awkward("1,600 columns, all rejected", inputs.MANY_COLUMNS_BAD, _SKIPPING),
    _awkward("ESCAPE '\\'", inputs.ESCAPED_QUOTES, "COPY t FROM '{}' CSV ESCAPE E'\\\\'"),
    replace(_awkward("only octal escapes", inputs.OCTAL_ESCAPES), floor=0.9),
    replace(_awkward("1,000 columns left to the server", inputs.UNKNOWN_COLUMNS), floor=0.9),
    _awkward("1 MB escaped values", inputs.LONG_VALUES),
    replace(_awkward("one 100 MB value", inputs.HUGE_VALUE), shrinks=False),
    replace(
        _awkward("a foreign key", replace(WIDE, rows=200_000)),
        table="CREATE TABLE other AS SELECT generate_series(1, 1000) id;"
        "ALTER TABLE other ADD PRIMARY KEY (id);"
        "CREATE UNLOGGED TABLE t ({}, FOREIGN KEY (c1) REFERENCES other)",
        needs_version=18,
    ),
]
