"""Generates a load from a seed: a table, a statement, its input, and the client's message sizes.

Bugs are likeliest where pgint's reader and the server's parser hand over to each other. So most
rows are plain, and the unusual ones cluster at those points: the first and last rows; the ends of
the server's input buffer, of a 64-row block and of a 1,000-row insert; around rows that the reader
declines; and at the boundaries between messages.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from module.harness import CONTENTS, literal
from module.values import KINDS, Kind

BUFFER_BYTES = 65536  # The size of the server's input buffer.
CODECS = {"UTF8": "utf8", "LATIN1": "latin1", "WIN1252": "cp1252", "SJIS": "sjis"}
CODECS["SQL_ASCII"] = "latin1"
DATABASES = {  # For each database encoding, the encodings that its input may have.
    "UTF8": ["UTF8", "UTF8", "UTF8", "WIN1252", "SJIS", "SQL_ASCII"],
    "LATIN1": ["LATIN1", "UTF8", "SQL_ASCII"],
    "SQL_ASCII": ["SQL_ASCII", "UTF8", "LATIN1"],
}

# ---- Tables ----

_WORDS = ["", "a", "été", "表ソ", "a b"]
_SYNTAX = ["a\nb", "\r\n", "a\tb", ",|;", 'a"b', "'", "\\", "\\.", "\\N", "NA", "D"]
_TEXT = Kind(lambda rng: rng.choice(_WORDS), _SYNTAX, [])
_INTEGERS = {name: KINDS[name] for name in ("int2", "int4", "int8")}
_TYPES = _INTEGERS | {
    **{name: KINDS[name] for name in ("numeric", "numeric(9,3)", "float8", "bool", "uuid")},
    **{name: KINDS[name] for name in ("date", "time(2)", "timestamp", "timestamptz")},
    **{name: kind for name, kind in KINDS.items() if name.endswith("[]") or "vector" in name},
    "text": _TEXT,
    "varchar(6)": Kind(_TEXT.usual, [*_SYNTAX, "abcdef  "], ["abcdefg"]),
    "char(6)": Kind(_TEXT.usual, _SYNTAX, ["é" * 7]),
    "jsonb": Kind(lambda rng: str(rng.randrange(99)), ['{"a": "b,c"}'], ["{"]),
    "any_int": KINDS["int4"],
    "positive": Kind(lambda rng: str(rng.randint(1, 99)), [" 1"], ["0", "x"]),
}
_PRELUDE = """SET LOCAL TimeZone = 'Europe/Berlin';
    CREATE DOMAIN any_int AS int; CREATE DOMAIN positive AS int CHECK (VALUE > 0)"""
_SETTINGS = [
    "",
    "SET LOCAL DateStyle = DMY",
    "SET LOCAL DateStyle = DMY; SET LOCAL timezone_abbreviations = 'Australia'",
    "SET LOCAL TimeZone = 'UTC+3'",
]
_TRIGGER = "CREATE TRIGGER f {} EXECUTE FUNCTION nothing()"
_BEFORE = _TRIGGER.format("BEFORE INSERT ON t FOR EACH ROW")

# {} stands for the columns. The tables of _OWN_LOOP load in pgint's own loop, and those of
# _SERVERS_LOOP in the server's.
_PLAIN = "CREATE TABLE t ({})"
_ONE_BY_ONE = f"{_PLAIN}; {_BEFORE}; ALTER TABLE t DISABLE TRIGGER f"
_OWN_LOOP = [
    _PLAIN,
    "CREATE TEMP TABLE t ({})",
    "CREATE TABLE t (gone text, {}); ALTER TABLE t DROP gone",
    "CREATE TABLE t ({}, s serial, note text DEFAULT 'n', unused int)",
    f"{_PLAIN}; CREATE UNIQUE INDEX ON t (id)",
    f"{_PLAIN}; CREATE INDEX ON t ((100 / (id - 1500))) WHERE id > 5",
    "CREATE TABLE t ({}, CHECK (id <> 1100))",
    (
        "CREATE TABLE p ({}) PARTITION BY RANGE (id);"
        "CREATE TABLE t PARTITION OF p FOR VALUES FROM (0) TO (2500)"
    ),
    _ONE_BY_ONE,
]
_SERVERS_LOOP = [
    f"{_PLAIN}; {_BEFORE}",
    f"{_PLAIN}; CREATE UNIQUE INDEX ON t (id); {_TRIGGER.format('AFTER INSERT ON t')}",
    (
        "CREATE TABLE p AS SELECT generate_series(0, 999) id; ALTER TABLE p ADD PRIMARY KEY (id);"
        "CREATE TABLE t ({}, FOREIGN KEY (id) REFERENCES p)"
    ),
    (
        "CREATE TABLE t ({}) PARTITION BY RANGE (id); CREATE TABLE p PARTITION OF t DEFAULT;"
        "CREATE TABLE q PARTITION OF t FOR VALUES FROM (50) TO (150)"
    ),
    "CREATE TABLE t ({}, twice int8 GENERATED ALWAYS AS (2 * id::int8) STORED, s serial)",
    "CREATE TABLE t ({}, volatile bool DEFAULT random() < 2)",
]
_WHERE = ["false", "id % 3 > 0", "id <= 150", "t IS NOT NULL", "id > 9 OR random() > 2"]


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    definition: str
    has_default: bool
    allows_null: bool


def _draw_column(rng: Random, name: str, types: dict[str, Kind]) -> Column:
    type_name, kind = rng.choice(list(types.items()))
    has_default, allows_null = rng.random() < 0.7, rng.random() < 0.8
    default = kind.usual(rng).encode("ascii", "ignore").decode()
    definition = f"{name} {type_name}" + f" DEFAULT {literal(default)}" * has_default
    return Column(
        name, kind, definition + " NOT NULL" * (not allows_null), has_default, allows_null
    )


def _draw_columns(rng: Random) -> list[Column]:
    """One of the columns is `id`, which holds the row's number in plain rows."""
    types = _INTEGERS if rng.random() < 0.25 else _TYPES
    columns = [_draw_column(rng, f"c{i}", types) for i in range(rng.choice([0, 1, 2, 2, 3, 5, 9]))]
    columns.append(Column("id", Kind(str, ["+7"], ["x", ""]), "id int DEFAULT 3", True, True))
    rng.shuffle(columns)
    return columns


# ---- Options ----


def _draw_options(rng: Random, columns: list[Column], version: int) -> dict[str, str]:
    """Draws COPY options. Values are SQL, except the strings, which _options_as_sql quotes."""
    options = {"format": rng.choice(["text", "csv"])}

    def maybe(chance: float, name: str, *values: str) -> None:
        if rng.random() < chance:
            options[name] = rng.choice(values)

    maybe(0.3, "delimiter", "|", ";")
    maybe(0.3, "null", "NA", "7")
    maybe(0.5, "default", "D", "\\D")
    maybe(0.3, "header", "true", "match")
    maybe(0.1, "freeze", "true")
    if options["format"] == "csv":
        lists = [f"({rng.choice(columns).name})", *["*"] * (version >= 17)]
        maybe(0.3, "quote", "'")
        maybe(0.3, "escape", "\\")
        maybe(0.2, "force_null", *lists)
        maybe(0.2, "force_not_null", *lists)
    if version >= 17:
        maybe(0.7, "on_error", "ignore", "ignore", "ignore", "ignore", "stop")
        maybe(0.5, "log_verbosity", "verbose", "default", *["silent"] * (version >= 18))
    if version >= 18 and options.get("on_error") == "ignore":
        maybe(0.15, "reject_limit", "1", "3", "40")
    return options


def _options_as_sql(options: dict[str, str]) -> str:
    strings = "delimiter", "null", "default", "quote", "escape", "encoding"
    return ", ".join(f"{k} {literal(v) if k in strings else v}" for k, v in options.items())


# ---- Rows ----

_DAMAGE = [b"\r", b"\n", b"\r\n", b"\0", b"\xff", b"\xc3", b'"', b"\\", b"\\.", b"\\0", b"\t,|;"]


class _RowWriter:
    """Writes rows in the format that the COPY options describe."""

    def __init__(self, rng: Random, columns: list[Column], options: dict[str, str]) -> None:
        self._rng, self._columns, self._options = rng, columns, options
        self._is_csv = options["format"] == "csv"
        self._delimiter = options.get("delimiter", "," if self._is_csv else "\t")
        self._null = options.get("null", "" if self._is_csv else "\\N")
        self._usual = [[self._field(c.kind.usual(rng)) for _ in range(9)] for c in columns]
        self.line_end = rng.choice([b"\n", b"\n", b"\r\n", b"\r"])

    def _field(self, value: str) -> str:
        if not self._is_csv:
            escapes = {"\\": "\\", "\n": "n", "\r": "r", self._delimiter: self._delimiter}
            return "".join("\\" + escapes[c] if c in escapes else c for c in value)
        quote = self._options.get("quote", '"')
        escape = self._options.get("escape", quote)
        is_plain = value != self._null and not set(value) & {*"\r\n\\", quote, self._delimiter}
        if is_plain and self._rng.random() < 0.9:
            return value
        return quote + "".join(escape + c if c in (quote, escape) else c for c in value) + quote

    def _row(self, fields: list[str]) -> bytes:
        codec = CODECS[self._options["encoding"]]
        return self._delimiter.join(fields).encode(codec, "replace") + self.line_end

    def _plain_fields(self, number: int) -> list[str]:
        pairs = zip(self._columns, self._usual, strict=True)
        return [str(number) if c.name == "id" else self._rng.choice(usual) for c, usual in pairs]

    def header(self) -> bytes:
        return self._row([column.name for column in self._columns])

    def plain(self, number: int) -> bytes:
        return self._row(self._plain_fields(number))

    def unusual(self, number: int, may_be_bad: bool) -> bytes:
        """A row with NULL or DEFAULT markers and odd values, and sometimes a bad or huge value."""
        rng, fields = self._rng, self._plain_fields(number)
        for i, column in enumerate(self._columns):
            choices = [fields[i], self._field(rng.choice(column.kind.odd))]
            choices += [self._null] * column.allows_null
            if "default" in self._options and column.has_default:
                choices += [self._options["default"]] * 2
            if column.name != "id" or rng.random() < 0.1:
                fields[i] = rng.choice(choices)
        at = rng.randrange(len(fields))
        kind = self._columns[at].kind
        if may_be_bad and kind.bad and rng.random() < 0.6:
            fields[at] = self._field(rng.choice(kind.bad))
        elif rng.random() < 0.02:
            fields[at] += " " * rng.choice([300, 20_000, 70_000, 600_000])
        return self._row(fields)

    def damaged(self, number: int) -> bytes:
        """A damaged row, which will most likely end the load."""
        rng, row = self._rng, self.unusual(number, True)
        at = rng.randrange(len(row))
        markers = [self._options.get("default", ""), self._null]
        return rng.choice(
            [
                row,
                row[:at] + rng.choice(_DAMAGE) + row[at:],
                rng.choice(_DAMAGE) + row,
                self._row([*self._plain_fields(number), "1"]),
                self._row(self._plain_fields(number)[1:]),
                self._row([rng.choice(markers) for _ in self._columns]),
                b"\\." + self.line_end,
            ]
        )


def _draw_rows(
    rng: Random, writer: _RowWriter, skips_bad_rows: bool
) -> Iterator[tuple[bytes, bool]]:
    """Each row, and whether it is unusual."""
    count = rng.choice([0, 1, 3, 9, 70, 70, 200, 200, 400, 1200, 1200, 6000])
    scatter = rng.choice([0, 0, 0.01, 0.1, 0.6])
    damage_left = rng.random() < 0.35
    offset, buffer_end, unusual_left = 0, BUFFER_BYTES, 0
    for number in range(count):
        row = writer.plain(number)
        at_hand_over = (
            min(number, count - 1 - number) < 3
            or buffer_end - offset < 3 * len(row)
            or any((number + 1) % size < 3 and rng.random() < 0.3 for size in (64, 1000))
        )
        if at_hand_over or rng.random() < scatter / 2:
            unusual_left = max(unusual_left, rng.randint(1, 3))
        is_unusual = unusual_left > 0 and rng.random() < 0.7
        unusual_left -= unusual_left > 0
        if is_unusual and damage_left and rng.random() < (number / count) ** 2 / 2:
            row, damage_left = writer.damaged(number), False
        elif is_unusual:
            row = writer.unusual(number, skips_bad_rows)
        if offset + len(row) > buffer_end:  # The server moves this row to its buffer's start.
            buffer_end, unusual_left = offset + BUFFER_BYTES, 3
        offset += len(row)
        yield row, is_unusual


def _draw_cuts(rng: Random, rows: list[tuple[bytes, bool]]) -> list[int]:
    ends = list(accumulate(len(row) for row, _ in rows))
    size = ends[-1] if ends else 0
    near_unusual = [
        end + rng.choice([0, 0, -1, 1, 2, 9])
        for end, (_, is_unusual) in zip(ends, rows, strict=True)
        if is_unusual and rng.random() < 0.3
    ]
    piece = max(rng.choice([1, 7, 600, 8192, 100_000]), size // 2000)
    cuts = rng.choice([ends, near_unusual, near_unusual, list(range(piece, size, piece))])
    return sorted(cuts)


# ---- Loads ----


@dataclass(frozen=True)
class Load:
    database: str  # The database's encoding.
    setup: str
    before: str  # SQL to run first, in the COPY's own subtransaction.
    statement: str
    data: bytes
    cuts: list[int]  # Where one message ends and the next starts.
    keeps_apart: bool  # Whether pgint must read the messages one at a time.
    contents: tuple[str, ...]


def draw_load(rng: Random, version: int) -> Load:
    database = rng.choice(["UTF8", "UTF8", *DATABASES])
    columns = _draw_columns(rng)
    takes_servers_loop = rng.random() < (0.5 if version >= 18 else 0.05)
    table = rng.choice(_SERVERS_LOOP if takes_servers_loop else _OWN_LOOP)
    definitions = ", ".join(column.definition for column in rng.sample(columns, len(columns)))
    options = _draw_options(rng, columns, version) | {"encoding": rng.choice(DATABASES[database])}

    writer = _RowWriter(rng, columns, options)
    rows = [(writer.header(), True)] * ("header" in options)
    rows += _draw_rows(rng, writer, options.get("on_error") == "ignore")
    data = b"".join(row for row, _ in rows)
    if rng.random() < 0.4:
        data = data.removesuffix(writer.line_end)

    names = ", ".join(column.name for column in columns)
    source = rng.choice(["FILE", "PROGRAM_OUTPUT", "STDIN", "STDIN"])
    where = f"WHERE {rng.choice(_WHERE)}" if rng.random() < 0.25 else ""
    # When COPY inserts rows one at a time, they may fill gaps on earlier pages. Ignore ctids then.
    in_any_place = ("SELECT t::text FROM t ORDER BY 1", *CONTENTS[1:])
    return Load(
        database=database,
        setup=f"{_PRELUDE}; {rng.choice(_SETTINGS)}; {table.format(definitions)}",
        before="TRUNCATE t" if "freeze" in options else "",
        statement=f"COPY t ({names}) FROM {source} ({_options_as_sql(options)}) {where}",
        data=data,
        cuts=_draw_cuts(rng, rows),
        keeps_apart=rng.random() < 0.6,
        contents=in_any_place if table == _ONE_BY_ONE else CONTENTS,
    )
