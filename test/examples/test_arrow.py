"""The Python examples, with real pyarrow, Polars and DuckDB."""

import ctypes
import datetime as dt
import gc
import random
import runpy
import subprocess
import sys
import uuid
from decimal import Decimal
from types import SimpleNamespace

import pytest

pa, polars, duckdb = map(pytest.importorskip, ("pyarrow", "polars", "duckdb"))


@pytest.fixture(scope="module")
def library(build):
    return build / "src" / "libpgint.so"


@pytest.fixture
def example(root, library):
    """to_arrow.py. No test may leave a reader or its data on loan."""
    names = runpy.run_path(root / "examples" / "to_arrow.py")
    pgint = ctypes.CDLL(library)

    def open_loans():
        gc.collect()
        names["end_loans"]()
        return len(names["loans"])

    yield SimpleNamespace(
        csv=lambda data, **columns: names["Csv"](pgint, data, columns), open_loans=open_loans
    )
    assert open_loans() == 0


def by_pyarrow(rows):
    table = pa.table(rows)
    table.validate(full=True)
    return [tuple(row.values()) for row in table.to_pylist()]


def by_polars(rows):
    return polars.DataFrame(rows).rows()


def by_duckdb(rows):
    with duckdb.connect() as connection:
        return connection.from_arrow(rows).fetchall()


each_engine = pytest.mark.parametrize("read", [by_pyarrow, by_polars, by_duckdb])
MANY_BATCHES = b"a,b\n" + b"1,x\n" * 400_000


@each_engine
def test_an_engine_gets_every_row(example, read):
    rng = random.Random(2)

    def maybe(value):
        return None if rng.random() < 0.1 else value

    def spell(value):
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        return "" if value is None else str(value)

    rows = [
        (
            maybe(rng.randrange(-(2**15), 2**15)),
            rng.randrange(-(2**31), 2**31),
            maybe(rng.randrange(-(2**63), 2**63)),
            maybe(rng.choice(["", "plain", 'a "b"', "x,y", "two\nlines", "Zoë 🐘"])),
        )
        for _ in range(5_000)
    ]
    text = "a,b,c,d\n" + "".join(",".join(map(spell, row)) + "\n" for row in rows) * 20
    source = example.csv(text.encode(), a="int2", b="int4", c="int8", née="text")
    assert read(source) == rows * 20
    assert pa.table(source).column("née").num_chunks > 1


def test_each_engine_sees_the_names_and_types(example):
    rows = example.csv(b"", a="int2", b="int4", c="int8", née="text")
    found = [
        [f"{field.name} {field.type}" for field in pa.table(rows).schema],
        [f"{name} {kind}" for name, kind in polars.DataFrame(rows).schema.items()],
        [f"{name} {kind}" for name, kind, *_ in duckdb.connect().from_arrow(rows).description],
    ]
    assert found == [
        ["a int16", "b int32", "c int64", "née string"],
        ["a Int16", "b Int32", "c Int64", "née String"],
        ["a SMALLINT", "b INTEGER", "c BIGINT", "née VARCHAR"],
    ]


@each_engine
def test_an_engine_takes_columns_with_nothing_in_them(example, read):
    assert read(example.csv(b"a,b\n,\n,\n", a="int4", b="text")) == [(None, None)] * 2
    assert read(example.csv(b"", a="int4")) == []


@each_engine
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a,b\n70000,x\n", 'line 2, column a: value "70000" is out of range for type smallint'),
        (MANY_BATCHES + b"1\n", 'line 400002, column b: missing data for column "b"'),
        (b"a,b\n1,\xe9\n", "line 2: invalid byte sequence"),
        (b"a,b\n" + "€".encode() * 999 + b",x\n", 'type smallint: "€€€'),
    ],
    ids=["first row", "after many batches", "not UTF-8", "cut short"],
)
def test_an_engine_raises_an_error_in_the_data(example, read, data, message):
    with pytest.raises((pa.ArrowInvalid, polars.exceptions.ComputeError, duckdb.Error)) as raised:
        read(example.csv(data, a="int2", b="text"))
    assert message in str(raised.value)


@each_engine
def test_a_name_that_is_not_utf8_never_reaches_an_engine(example, read):
    with pytest.raises((ValueError, duckdb.Error), match="not UTF-8"):
        read(example.csv(b"a\n1\n", **{"n\udce9e": "int4"}))


def test_a_stream_outlives_its_source_and_a_batch_its_stream(example):
    stream = pa.RecordBatchReader.from_stream(example.csv(MANY_BATCHES[:-4], a="int4", b="text"))
    assert example.open_loans() == 1
    batch = stream.read_next_batch()
    stream.close()
    assert example.open_loans() == 0
    assert batch.slice(batch.num_rows - 1).to_pylist() == [{"a": 1, "b": "x"}]


def test_duckdb_may_stop_early(example):
    rows = example.csv(MANY_BATCHES, a="int4", b="text")
    assert duckdb.connect().from_arrow(rows).select("b").limit(1).fetchall() == [("x",)]


def test_duckdb_and_polars_need_no_pyarrow(root, library):
    program = f"""
import ctypes, sys
sys.modules["pyarrow"] = None
import duckdb, polars, to_arrow
rows = to_arrow.Csv(ctypes.CDLL("{library}"), b"id\\n40\\n2\\n", {{"id": "int4"}})
print(duckdb.sql("SELECT sum(id) FROM rows").fetchone()[0], polars.DataFrame(rows)["id"].sum())
"""
    command = [sys.executable, "-B", "-c", program]
    assert subprocess.check_output(command, cwd=root / "examples", text=True) == "42 42\n"


# ---- cast.py ----


@pytest.fixture(scope="module")
def to_int64(root, library):
    function = runpy.run_path(root / "examples" / "cast.py")["to_int64"]
    return lambda strings: function(ctypes.CDLL(library), strings)


def as_polars_exports(strings):
    array = pa.chunked_array(polars.Series(strings)).chunk(0)
    assert array.type == pa.string_view()
    return array


@pytest.mark.parametrize("max_digits", [9, 18])
@pytest.mark.parametrize("kind", ["string", "large_string", "string_view", "binary", "polars"])
def test_the_cast_takes_each_layout_and_any_slice(to_int64, kind, max_digits):
    rng = random.Random(3)
    numbers = [
        rng.choice([1, -1]) * rng.randrange(10 ** rng.randint(1, max_digits)) for _ in range(20_000)
    ]
    numbers[5::97] = [None] * len(numbers[5::97])
    strings = [None if number is None else str(number) for number in numbers]
    strings[:3], numbers[:3] = [" 0xFF ", "1_000_000_000_000", "+7"], [255, 10**12, 7]
    array = as_polars_exports(strings) if kind == "polars" else pa.array(strings, kind)
    for start, length in (0, 20_000), (1, 70), (12_345, 7_655), (3, 0):
        result = to_int64(array.slice(start, length))
        result.validate(full=True)
        assert result.to_pylist() == numbers[start : start + length]


def test_the_cast_names_what_it_refuses(to_int64):
    with pytest.raises(ValueError, match="row 2 is not a bigint: '1.5'"):
        to_int64(pa.array(["1", None, "1.5", "x"]))
    with pytest.raises(TypeError, match="dictionary"):
        to_int64(pa.array(["1"]).dictionary_encode())


@pytest.mark.parametrize(
    ("name", "arguments", "printed"),
    [
        ("cast.py", ["42", "-1_000", "0xFF"], "[42, -1000, 255]"),
        ("to_arrow.py", ["/dev/stdin", "id:int4"], "id: [[42]]"),
    ],
)
def test_the_examples_run_as_programs(root, library, name, arguments, printed):
    command = [sys.executable, root / "examples" / name, library, *arguments]
    assert printed in subprocess.check_output(command, input="id\n42\n", text=True)


EVERY_TYPE = {
    "int2": ("-7", -7),
    "numeric(15,2)": ("1.005", Decimal("1.01")),
    "numeric": ("-0.000000000000000001", Decimal("-1e-18")),
    "real": ("0.5", 0.5),
    "float8": ("0.1", 0.1),
    "bool": ("yes", True),
    "uuid": ("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", uuid.UUID("a0eebc999c0b4ef8bb6d6bb9bd380a11")),
    "date": ("31 Jan 2026", dt.date(2026, 1, 31)),
    "time": ("9:05:07.000001 PM", dt.time(21, 5, 7, 1)),
    "timestamp(0)": ("2026-01-31 09:05:06.5", dt.datetime(2026, 1, 31, 9, 5, 7)),
    "timestamptz": ("2026-01-31 09:05+01", dt.datetime(2026, 1, 31, 8, 5, tzinfo=dt.UTC)),
    "char(2)": ("né  ", "né"),
}


@pytest.mark.parametrize("consumer", ["pyarrow", "polars", "duckdb"])
def test_every_type_arrives(example, consumer):
    texts, values = zip(*EVERY_TYPE.values(), strict=True)
    data = "header\n" + (",".join(texts) + "\n" + "," * (len(texts) - 1) + "\n") * 100
    rows = example.csv(data.encode(), **{name: name for name in EVERY_TYPE})
    if consumer == "duckdb":
        duckdb.sql("SET arrow_lossless_conversion = true")
        rows = duckdb.sql("SELECT * FROM rows")
    table = pa.table(polars.DataFrame(rows) if consumer == "polars" else rows)
    table.validate(full=True)
    if consumer == "polars":  # It has no type for a UUID.
        values = tuple(value.bytes if isinstance(value, uuid.UUID) else value for value in values)
    found = [tuple(row.values()) for row in table.to_pylist()]
    assert found == [values, (None,) * len(values)] * 100
