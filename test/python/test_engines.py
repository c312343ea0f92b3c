"""pyarrow, Polars, DuckDB and pandas take the results."""

import datetime as dt
import gc
import random
import signal
import uuid
from decimal import Decimal

import pytest

pa, polars, duckdb, pandas = map(pytest.importorskip, ("pyarrow", "polars", "duckdb", "pandas"))


def by_pyarrow(rows):
    table = pa.table(rows)
    table.validate(full=True)
    return [tuple(row.values()) for row in table.to_pylist()]


def by_polars(rows):
    return polars.DataFrame(rows).rows()


def by_duckdb(rows):
    with duckdb.connect() as connection:
        return connection.sql("SELECT * FROM rows").fetchall()


def by_pandas(rows):
    frame = pandas.DataFrame.from_arrow(rows).astype(object)
    return list(frame.where(frame.notna(), None).itertuples(index=False, name=None))


each_engine = pytest.mark.parametrize("read", [by_pyarrow, by_polars, by_duckdb, by_pandas])
MANY_PIECES = b"a,b\n" + b"1,x\n" * 2_000_000


@each_engine
def test_an_engine_gets_every_row_each_time(pgint, read):
    rng = random.Random(2)
    texts = [None, "", "plain", 'a "b"', "x,y", "two\nlines", "Zoë 🐘", "NA"]
    rows = [
        (rng.choice([None, -7, 9]), rng.randrange(-(2**63), 2**63), rng.choice(texts))
        for _ in range(5_000)
    ]

    def spell(value):
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        return "" if value is None else str(value)

    text = "a,b,née\n" + "".join(",".join(map(spell, row)) + "\n" for row in rows) * 20
    table = pgint.read_csv(text.encode(), {"a": "int2"})
    assert read(table) == read(table) == rows * 20
    assert pa.table(table).column("née").num_chunks > 1


@each_engine
def test_an_engine_takes_a_table_with_no_rows(pgint, read):
    assert read(pgint.read_csv(b"a,b\n", {"a": "int4"})) == []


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


@pytest.mark.filterwarnings("ignore:line 3 has only delimiters")
@pytest.mark.parametrize("consumer", ["pyarrow", "polars", "duckdb"])
def test_every_type_arrives(pgint, consumer):
    texts, values = zip(*EVERY_TYPE.values(), strict=True)
    data = ";".join(EVERY_TYPE) + "\n" + (";".join(texts) + "\n" + ";" * 11 + "\n") * 100
    rows = pgint.read_csv(data.encode(), {name: name for name in EVERY_TYPE})
    if consumer == "duckdb":
        duckdb.sql("SET arrow_lossless_conversion = true")
        rows = duckdb.sql("SELECT * FROM rows")
    table = pa.table(polars.DataFrame(rows) if consumer == "polars" else rows)
    table.validate(full=True)
    if consumer == "polars":  # It has no type for a UUID.
        values = tuple(value.bytes if isinstance(value, uuid.UUID) else value for value in values)
    assert [tuple(row.values()) for row in table.to_pylist()] == [values, (None,) * 12] * 100


@pytest.mark.parametrize("type_", [name for name in EVERY_TYPE if name != "char(2)"])
def test_cast_gives_every_type(pgint, type_):
    text, value = EVERY_TYPE[type_]
    assert pa.array(pgint.cast(pa.array([text, None]), type_)).to_pylist() == [value, None]


def test_a_stream_outlives_its_table_and_a_batch_its_stream(pgint):
    stream = pa.RecordBatchReader.from_stream(pgint.read_csv(MANY_PIECES))
    gc.collect()
    batch = stream.read_next_batch()
    stream.close()
    assert batch.slice(batch.num_rows - 1).to_pylist() == [{"a": 1, "b": "x"}]


def test_duckdb_may_stop_early(pgint):
    rows = pgint.read_csv(MANY_PIECES)
    assert duckdb.connect().from_arrow(rows).select("b").limit(1).fetchall() == [("x",)]


@each_engine
def test_a_file_that_shrinks_is_an_error_in_every_engine(pgint, read, tmp_path):
    path = tmp_path / "in.csv"
    path.write_bytes(MANY_PIECES)
    rows = pgint.read_csv(path)
    path.write_bytes(MANY_PIECES[:1000])
    with pytest.raises((OSError, polars.exceptions.ComputeError, duckdb.Error), match="changed"):
        read(rows)


@each_engine
def test_with_every_type_given_a_late_error_comes_by_way_of_the_engine(pgint, read):
    rows = pgint.read_csv(MANY_PIECES + b"x,y\n", {"a": "int4", "b": "text"})
    said = "line 2000002, column 'a': invalid input syntax for type integer: \"x\" (SQLSTATE 22P02)"
    with pytest.raises((ValueError, polars.exceptions.ComputeError, duckdb.Error)) as raised:
        read(rows)
    assert said in str(raised.value)
    with pytest.raises(pgint.Error) as raised:
        rows.check()
    assert str(raised.value) == said


def test_it_needs_no_other_package(python):
    program = """
import sys
sys.modules["pyarrow"] = sys.modules["numpy"] = None
import duckdb, polars, pgint
rows = pgint.read_csv(b"id\\n40\\n2\\n")
print(duckdb.sql("SELECT sum(id) FROM rows").fetchone()[0], polars.DataFrame(rows)["id"].sum())
"""
    assert python(program).communicate()[0] == "42 42\n"


def test_duckdb_needs_no_more_memory_for_ten_times_the_rows(python, tmp_path):
    program = """
import duckdb, pgint
rows = pgint.read_csv("in.csv", threads=2)
duckdb.sql("SET threads = 2")
print(*duckdb.sql("SELECT sum(a) FROM rows").fetchone())
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""
    peaks = []
    for count in 500_000, 5_000_000:
        (tmp_path / "in.csv").write_bytes(b"a,b\n" + b"1,%b\n" % (b"x" * 60) * count)
        total, peak = map(int, python(program).communicate()[0].split())
        assert total == count
        peaks.append(peak)
    assert peaks[1] < peaks[0] + 40_000, peaks  # In KB. The larger file has 315 MB.


@pytest.mark.parametrize("call", ["pgint.read_csv(data)", "pyarrow.table(rows)"])
def test_ctrl_c(python, call):
    child = python(f"""
import pgint, pyarrow, signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
data = b"a,b\\n" + b"1,x\\n" * 10_000_000
rows = pgint.read_csv(data)
pyarrow.table(rows)  # Its first call imports pandas, which may swallow an interrupt.

def read_for_ever():
    print("ready", flush=True)
    while True:
        {call}

try:
    try:
        read_for_ever()
    except OSError:  # Arrow's own error comes first.
        time.sleep(0)
except KeyboardInterrupt:
    print("interrupted")
""")
    assert child.stdout.readline() == "ready\n"
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=60)[0] == "interrupted\n"


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "reading",
    [
        "stream = pyarrow.RecordBatchReader.from_stream(table); stream.read_next_batch()",
        "duckdb.sql('SELECT * FROM \"table\" LIMIT 1').fetchall()",  # It reads ahead on a thread.
    ],
)
def test_the_interpreter_may_end_with_a_stream_half_read(python, reading, threads):
    child = python(f"""
import duckdb, pgint, pyarrow
table = pgint.read_csv(b"a,b\\n" + b"1,x\\n" * 9_000_000, threads={threads})
{reading}
""")
    assert child.wait(timeout=60) == 0


def test_a_stream_fails_after_a_fork(python):
    child = python("""
import os, pgint, pyarrow
table = pgint.read_csv(b"a,b\\n" + b"1,x\\n" * 9_000_000, threads=2)
stream = pyarrow.RecordBatchReader.from_stream(table)
stream.read_next_batch()
if os.fork() == 0:
    try:
        stream.read_all()
    except OSError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
""")
    assert "after a fork" in child.communicate(timeout=60)[0]
