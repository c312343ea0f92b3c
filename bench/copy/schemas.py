"""Tables of public schemas, with the indexes and keys that they are declared with.

The rows are generated, with roughly the lengths and the order of the real ones.
"""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count

from .inputs import LINEITEM, SEED, Input, of_rows

ROWS = 300_000


@dataclass(frozen=True)
class Schema:
    input: Input
    primary_key: str
    indexes: tuple[str, ...] = ()  # Each is a list of columns, as is each foreign key.
    foreign_keys: tuple[str, ...] = ()

    def add_indexes(self, table: str) -> list[str]:
        others = [f"CREATE INDEX ON {table} ({columns})" for columns in self.indexes]
        return [f"ALTER TABLE {table} ADD PRIMARY KEY ({self.primary_key})", *others]

    def add_foreign_keys(self, table: str) -> list[str]:
        return [
            f"ALTER TABLE {table} ADD FOREIGN KEY ({columns}) REFERENCES {parent}"
            for parent, columns in self._parents()
        ]

    def create_parents(self, table: str) -> list[str]:
        """Makes the tables that the foreign keys refer to, from the rows that `table` has."""
        return [
            f"CREATE TABLE {parent} AS SELECT DISTINCT {columns} FROM {table}"
            f" WHERE ({columns}) IS NOT NULL; ALTER TABLE {parent} ADD PRIMARY KEY ({columns});"
            f"ANALYZE {parent}"
            for parent, columns in self._parents()
        ]

    def _parents(self) -> list[tuple[str, str]]:
        return [(f"{self.input.name}_parent{i}", key) for i, key in enumerate(self.foreign_keys)]


def _generated(
    name: str, columns: str, rows: int, row: Callable[[random.Random, int], list[object]]
) -> Input:
    def endless() -> Iterator[str]:
        rng = random.Random(SEED)
        for number in count(1):
            fields = ("\\N" if field is None else str(field) for field in row(rng, number))
            yield "\t".join(fields) + "\n"

    return of_rows(name, columns, rows, endless)


def _time(seconds: int) -> datetime:
    return datetime(2024, 1, 1) + timedelta(seconds=seconds)


_LETTERS = "eeeetttaaaooiinnsshrdlcumwfgypb"
_WORDS = ["".join(random.Random(n).choices(_LETTERS, k=2 + n % 8)) for n in range(3000)]


def _prose(rng: random.Random, words: int) -> str:
    return " ".join(_WORDS[int(len(_WORDS) ** rng.random()) - 1] for _ in range(words))


def _trip(rng: random.Random, number: int) -> list[object]:
    start, miles = number + rng.randrange(3600), rng.expovariate(0.3)
    fare, tip = 3 + 3.5 * miles, rng.choice([0, 0.7 * miles])
    amounts = [f"{each:.2f}" for each in (miles, fare, 1, 0.5, tip, 0, fare + tip + 1.5)]
    times = [_time(start), _time(start + 120 + int(miles * 240))]
    places = [rng.randint(1, 265), rng.randint(1, 265)]
    return [number, rng.randint(1, 2), *times, rng.randint(1, 4), *places, "N", 1, *amounts]


def _cast_member(rng: random.Random, number: int) -> list[object]:
    role = rng.choice([None, rng.randrange(1, 3_000_000)])
    note = rng.choice([None, None, "(uncredited)", "(voice)", f"(as {_prose(rng, 2)})"])
    order = rng.choice([None, rng.randint(1, 40)])
    return [number, number // 9, rng.randrange(2_500_000), role, note, order, rng.randint(1, 11)]


def _rental(rng: random.Random, number: int) -> list[object]:
    rented, returned = (f"{_time(60 * number + s)}+00" for s in (0, rng.randrange(10**6)))
    keys = [rng.randint(1, 4581), rng.randint(1, 599)]
    return [number, rented, *keys, returned, rng.randint(1, 2), "2026-02-16 02:30:53+00"]


def _post(rng: random.Random, number: int) -> list[object]:
    paragraphs = 1 + int(rng.expovariate(0.3))
    body = "".join(f"<p>{_prose(rng, rng.randint(10, 90))}</p>\\n" for _ in range(paragraphs))
    created, owner, score = _time(40 * number), rng.randrange(50_000), rng.randrange(20)
    if rng.random() < 0.6:
        return [number, 2, rng.randint(1, number), created, score, None, body, owner, None, None]
    tags = "".join(f"<{word}>" for word in _prose(rng, 3).split())
    return [number, 1, None, created, score, rng.randrange(9999), body, owner, _prose(rng, 9), tags]


def _way(rng: random.Random, number: int) -> list[object]:
    first = rng.randrange(10**10)
    nodes = ",".join(str(first + rng.randrange(99)) for _ in range(rng.randint(2, 21)))
    tags = rng.choice([{"building": "yes"}, {"highway": "residential", "name": _prose(rng, 2)}])
    return [number, f"{{{nodes}}}", json.dumps(tags)]


SCHEMAS = {
    "TPC-H lineitem": Schema(
        replace(LINEITEM, rows=ROWS), "orderkey, linenumber", (), ("orderkey", "partkey, suppkey")
    ),
    "New York taxi trips": Schema(
        _generated(
            "trips",
            "id int8, vendor int4, pickup timestamp, dropoff timestamp, passengers int4,"
            " pickup_zone int4, dropoff_zone int4, forwarded bool, payment int4, distance numeric,"
            " fare numeric, extra numeric, tax numeric, tip numeric, tolls numeric, total numeric",
            ROWS,
            _trip,
        ),
        "id",
        ("pickup", "pickup_zone"),
    ),
    "JOB cast_info": Schema(
        _generated(
            "cast_info",
            "id int4, person_id int4 NOT NULL, movie_id int4 NOT NULL, person_role_id int4,"
            " note text, nr_order int4, role_id int4 NOT NULL",
            ROWS,
            _cast_member,
        ),
        "id",
        ("person_id", "movie_id", "person_role_id", "role_id"),
    ),
    "Pagila rental": Schema(
        _generated(
            "rental",
            "rental_id int4, rental_date timestamptz NOT NULL, inventory_id int4 NOT NULL,"
            " customer_id int4 NOT NULL, return_date timestamptz, staff_id int4 NOT NULL,"
            " last_update timestamptz NOT NULL",
            ROWS,
            _rental,
        ),
        "rental_id",
        ("inventory_id", "rental_date, inventory_id, customer_id"),
        ("inventory_id", "customer_id", "staff_id"),
    ),
    "Stack Exchange posts": Schema(
        _generated(
            "posts",
            "id int4, post_type int2 NOT NULL, parent_id int4, created timestamp NOT NULL,"
            " score int4, views int4, body text, owner_id int4, title text, tags text",
            ROWS // 3,
            _post,
        ),
        "id",
        ("parent_id", "created", "owner_id"),
        ("owner_id",),
    ),
    "OpenStreetMap ways": Schema(
        _generated("ways", "id int8, nodes int8[] NOT NULL, tags jsonb", ROWS, _way), "id"
    ),
}
