"""What is loaded, how, and how much faster the module must be at it."""

from dataclasses import dataclass, replace
from typing import Literal

from . import inputs
from .inputs import EVENTS, LINEITEM, LOTSAINTS, METRICS, WIDE, Input

NO_SLOWER = 1.0
MAX_MEMORY = 1.5  # The limit on peak memory, as a multiple of plain COPY's.
UNLOGGED = "CREATE UNLOGGED TABLE t ({})"


@dataclass(frozen=True)
class Scenario:
    name: str
    input: Input
    floor: float | None = None
    aim: float | None = None
    table: str = UNLOGGED  # {} stands for the input's columns.
    statement: str = "COPY t FROM '{}'"  # {} stands for the input's path.
    client: Literal["pgbench", "psql", "messages", "pg_restore"] = "pgbench"
    loads_nothing: bool = False
    clients: int = 1
    repeats: int = 1  # Statements from each client in a turn.
    turn_factor: int = 1  # Multiplies the number of turns, since short ones are noisy.
    shrinks: bool = True
    counts_calls: bool = False
    bounds_memory: bool = False
    needs_version: int = 16


RESTORED = LINEITEM, METRICS, EVENTS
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
    Scenario("lineitem", LINEITEM, 3.5, 5),
    Scenario("metrics", METRICS, 3.5, 5),
    Scenario("events", EVENTS, 4.5, 7),
    Scenario("lineitem, logged", LINEITEM, 2.3, 3, "CREATE TABLE t ({})"),
    Scenario(
        "lineitem, logged, primary key",
        LINEITEM,
        table="CREATE TABLE t ({}, PRIMARY KEY (orderkey, linenumber))",
    ),
    Scenario("events with jsonb", inputs.EVENTS_WITH_JSONB),
    Scenario(
        "metrics with a serial column",
        METRICS,
        table="CREATE UNLOGGED TABLE t (id bigserial, {})",
        statement="COPY t (time, device, temperature, humidity, load, reading) FROM '{}'",
    ),
    Scenario("CSV with local times", inputs.ORDERS, 3, 5, statement="COPY t FROM '{}' CSV"),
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
    Scenario("pg_restore, server CPU", LINEITEM, 2, client="pg_restore"),
    # Worst cases, where the module has little to gain.
    _awkward("every row rejected", inputs.BAD_VALUES, _SKIPPING),
    _awkward("every row short and rejected", inputs.SHORT_ROWS, _SKIPPING),
    _awkward("1,600 columns", inputs.MANY_COLUMNS),
    _awkward("1,600 columns, all rejected", inputs.MANY_COLUMNS_BAD, _SKIPPING),
    _awkward("ESCAPE '\\'", inputs.ESCAPED_QUOTES, "COPY t FROM '{}' CSV ESCAPE E'\\\\'"),
    _awkward("only dates like 01/31/2026", inputs.AMERICAN_DATES),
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
