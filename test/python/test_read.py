"""read_csv and read_copy. Any warning that a test does not expect fails it."""

import bz2
import datetime as dt
import gzip
import io
import lzma
import os
import pickle
import random
import warnings
from decimal import Decimal

import pytest
from cli.tables import PROGRAMS, as_written, make_table, save
from support.cases import copy_cases

pa = pytest.importorskip("pyarrow")
pytestmark = pytest.mark.filterwarnings("error")

CSV = b'id,name,fare,day\n1,Zo\xc3\xab,1.50,2026-01-31\n2,"b, c",,2026-02-01\n3,NA,20.25,\n'
ROWS = [
    (1, "Zoë", Decimal("1.50"), dt.date(2026, 1, 31)),
    (2, "b, c", None, dt.date(2026, 2, 1)),
    (3, "NA", Decimal("20.25"), None),
]


def rows_of(table):
    converted = pa.table(table)
    converted.validate(full=True)
    return [tuple(row.values()) for row in converted.to_pylist()]


def test_printing_shows_the_columns_and_types(pgint):
    assert str(pgint.read_csv(CSV, {"ID": "BIGINT", "fare": "numeric(8, 2)"})).splitlines() == [
        "pgint.Table of 4 columns",
        "  ID    int8",
        "  name  text",
        "  fare  numeric(8,2)",
        "  day   date",
    ]


def test_each_kind_of_source(pgint, tmp_path):
    packers = {"": bytes, ".gz": gzip.compress, ".BZ2": bz2.compress, ".xz": lzma.compress}
    for suffix, pack in packers.items():
        path = tmp_path / f"in.csv{suffix}"
        path.write_bytes(pack(CSV))
        assert rows_of(pgint.read_csv(path)) == rows_of(pgint.read_csv(str(path))) == ROWS
    for mode in "rb", "r":
        with open(tmp_path / "in.csv", mode, encoding=None if "b" in mode else "utf-8") as file:
            table = pgint.read_csv(file)
        assert rows_of(table) == ROWS
    pipe, other_end = os.pipe()
    os.write(other_end, CSV)
    os.close(other_end)
    for source in bytearray(CSV), io.BytesIO(CSV), io.StringIO(CSV.decode()), f"/dev/fd/{pipe}":
        assert rows_of(pgint.read_csv(source)) == ROWS
    os.close(pipe)


def other_delimiter(delimiter):
    return CSV.replace(b",", delimiter).replace(b"b" + delimiter, b"b,")


SAVED = {
    "BOM": (b"\xef\xbb\xbf" + CSV, {}),
    "CRLF": (CSV.replace(b"\n", b"\r\n"), {}),
    "CR": (CSV.replace(b"\n", b"\r"), {}),
    "blank lines": (b"\n" + CSV.replace(b"\n", b"\n\n \n"), {}),
    "no last newline": (CSV[:-1], {}),
    "semicolons": (other_delimiter(b";"), {}),
    "tabs": (other_delimiter(b"\t"), {}),
    "colons": (other_delimiter(b":"), {"delimiter": ":"}),
    "trailing delimiters": (CSV.replace(b"\n", b",\n"), {}),
    "those but for the header": (CSV.replace(b"\n", b",\n").replace(b"day,", b"day"), {}),
    "NA and quoted blanks": (CSV.replace(b",,", b",NA,").replace(b"25,", b'25,""'), {}),
    "single quotes": (CSV.replace(b'"', b"'"), {"quote": "'"}),
    "a title": (b'5" disks\n\n' + CSV, {"skip_rows": 1}),
    "no header": (CSV.split(b"\n", 1)[1], {"header": False}),
    "no header, as pandas says it": (CSV.split(b"\n", 1)[1], {"header": None}),
    "dotted": (CSV.replace(b"2026-01-31", b"31.01.2026").replace(b"2026-02-01", b"1.2.2026"), {}),
    "cp1252": (CSV.decode().encode("cp1252"), {"encoding": "cp1252"}),
    "UTF-16": (CSV.decode().encode("utf-16"), {"encoding": "utf-16"}),
}  # fmt: skip


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_gives_the_same_rows(pgint, name, monkeypatch):
    content, options = SAVED[name]
    for size in 1 << 20, 1, 20:
        monkeypatch.setattr(pgint._pieces, "BLOCK_BYTES", size)
        assert rows_of(pgint.read_csv(content, **options)) == ROWS


@pytest.mark.parametrize(
    ("content", "line", "said"),
    [
        (b"Trips\n\n" + CSV, 1, "skip_rows=2"),
        (b"Trips,,,\n" + CSV, 1, "skip_rows=1"),
        (b"sep=;\n" + other_delimiter(b";"), 1, "skip_rows=1"),
        (b"Trips, 2026\n" + other_delimiter(b";"), 1, "skip_rows=1"),
        (b"a,b;c\n1,2;3\n", 1, "Give delimiter"),
        (b'a,b\n1,5" nail\n2,3" nail\n', 2, "quote=None"),
        (b'a,b\n1,x\n2,"y\n3,z\n', 3, "quote=None"),
        (b'a,"b\n1,x\n2,y\n', 1, "not closed"),
        (b"a,b\n1,x\n2,y\r\n", 3, "mixed line ends"),
        (b"a,b\n1,x\n2,y\n3,z,z\n", 4, "3 of 2 fields"),
        (CSV.replace(b"\n", b"\r\r\n"), 3, "pgint clean"),
        (b"a,b\n1,caf\xe9\n", 2, "encoding"),
        (CSV.decode().encode("utf-16"), 1, "encoding"),
        (b"\n\n", 1, "no header"),
        (b'a,"b\n1,2\n3,"x"\n4,5\n', 1, "not closed"),
        (b"a,b\n1,x,y\n2,z,w\n", 1, "header=False as well"),
        (b"a,\n1,2\n3,4\n", 1, "header=True"),
        (b"a," + b"x" * 200_000 + b"\n", 1, "field_size_limit"),
        (gzip.compress(CSV, mtime=0), 1, "compressed"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_an_error_names_the_line_and_the_way_out(pgint, content, line, said):
    with pytest.raises(pgint.Error, match=said) as raised:
        pgint.read_csv(content)
    assert raised.value.line == line


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"1,2\n3,4\n", "header=False"),
        (b'a,b\nx,"1,234"\ny,"5,678"\n', "'b' is read as text.*pgint clean"),
        (b"a;b\nx;1,5\ny;2,25\n", "'b' is read as text: line 2.*--thousands"),
        (b"a;b\nx;1.200\ny;7\n", "1.200 is read as a decimal"),
        (b"a,b\nx,1\ny,?\nz,2\n", "line 3 has '\\?'"),
        (b"a,b\nx,01/02/2026\n", "date_order='dmy' or 'mdy'"),
        (b"a,b\n1,2\n,\n", "line 3 has only delimiters"),
        (b"a,b\n" + b"1,2\n" * 999 + b",\n", "the last line has only delimiters"),
        (b"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,x\n", "header=False"),
        (b"x,NA\ny,2\n", "header=False"),
        (b"x,007\ny,008\n", "header=False"),
        (b"a,b\n" + b"1,2\n" * 999 + b"Total,3\n", "To find it, name the type"),
        (b'a,b\n1,x\n2,"\n3,"\n4,y\n', "one row of lines 3 to 4"),
        (b"a b\n1 2\n", "See delimiter"),
        (b"a\n1\n\n2\n", "blank lines are left out"),
    ],
    ids=lambda content: content[:30],
)
def test_a_doubt_is_a_warning(pgint, content, said):
    with pytest.warns(pgint.ReadWarning, match=said) as caught:
        pgint.read_csv(content)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("content", "options", "schema", "rows"),
    [
        (b"a\n1\n2\n\n", {}, {"a": "int4"}, [(1,), (2,)]),
        (b'a\n""\n2', {}, {"a": "int4"}, [(None,), (2,)]),
        (b"a,b\n007,0x1F\n8,9\n", {"schema": {"b": "int2"}}, {"a": "text", "b": "int2"},
         [("007", 31), ("8", 9)]),
        (b"a,b\n-9,-9\n2,NA\n", {"null_values": "-9", "schema": {"b": "text"}},
         {"a": "int4", "b": "text"}, [(None, None), (2, "NA")]),
        (b"a,b,c\n1,x,z\n", {"columns": ["c", "a"], "schema": {"b": "date"}},
         {"a": "int4", "c": "text"}, [(1, "z")]),
        (b",n,n,n_2\n1,2,3,4\n", {}, dict.fromkeys(["c1", "n", "n_3", "n_2"], "int4"),
         [(1, 2, 3, 4)]),
        (b"1|2|\n", {"header": False, "schema": {"x": "int2", "y": None}},
         {"x": "int2", "y": "int4"}, [(1, 2)]),
        (b'a,b\n"x,5"\n', {"quote": None}, {"a": "text", "b": "text"}, [('"x', '5"')]),
        (b'a,b\n"",2\ny,""\n', {"null_values": "x"}, {"a": "text", "b": "int4"},
         [("", 2), ("y", None)]),
        (b"a\x01b\nx\x01\n", {"delimiter": "\x01", "quote": None}, {"a": "text", "b": "text"},
         [("x", None)]),
        (b"1,\n" * 300 + b"2,x\n", {"header": False, "schema": {"c2": "text"}},
         {"c1": "int4", "c2": "text"}, [(1, None)] * 300 + [(2, "x")]),
        (b'a,b,c\n1,"' + b"x\n" * 300 + b'",2\n', {}, {"a": "int4", "b": "text", "c": "int4"},
         [(1, "x\n" * 300, 2)]),
        (b"a\n01/02/2026\n", {"date_order": "mdy"}, {"a": "date"}, [(dt.date(2026, 1, 2),)]),
    ],
    ids=lambda value: repr(value)[:30],
)  # fmt: skip
def test_options(pgint, content, options, schema, rows):
    with warnings.catch_warnings(action="ignore" if options.get("quote", 1) is None else "error"):
        table = pgint.read_csv(content, **options)
    assert (table.schema, rows_of(table)) == (schema, rows)


def test_a_late_value_widens_its_column(pgint, small_pieces):
    table = pgint.read_csv(b"a,b,c\n" + b"1,2,3\n" * 500 + b"9999999999,2.5,3\n")
    assert list(table.schema.values()) == ["int8", "numeric(18,1)", "int4"]
    assert rows_of(table) == [(1, 2, 3)] * 500 + [(9999999999, Decimal("2.5"), 3)]


def test_an_error_has_all_its_parts(pgint, small_pieces):
    content = b"a,b\n" + b'1,"two\nlines"\n' * 100 + b"70000,x\n"
    with pytest.raises(pgint.Error) as raised:
        pgint.read_csv(content, {"a": "int2"})
    e = pickle.loads(pickle.dumps(raised.value))
    assert (e.line, e.column, e.value, e.sqlstate, e.row) == (
        202,
        "a",
        "70000",
        "22003",
        b"70000,x",
    )
    assert e.message == 'value "70000" is out of range for type smallint'
    assert str(e) == f"line 202, column 'a': {e.message} (SQLSTATE 22003)"


def test_bad_rows_are_the_same_for_any_number_of_threads(pgint, small_pieces):
    kinds = ['1,"a\nb",2', "x,a,1.5", "3", '4,5" nail,1', ""]
    lines = random.Random(1).choices(kinds, [30, 1, 1, 1, 1], k=3000)
    content = "\n".join(["n,s,m", "1,a,2", *lines]).encode()
    outcomes = []
    for threads in 1, 2, 13:
        table = pgint.read_csv(content, {"n": "int4"}, on_error="skip", threads=threads)
        outcomes.append((table.schema, rows_of(table), [(e.line, e.row) for e in table.bad_rows]))
    assert outcomes[0] == outcomes[1] == outcomes[2]
    schema, rows, bad = outcomes[0]
    assert (schema["m"], len(rows)) == ("int4", 1 + lines.count(kinds[0]))
    assert [row.decode() for _, row in bad] == [line for line in lines if line in kinds[1:4]]
    assert all(content.split(b"\n")[line - 1] == row for line, row in bad)


@pytest.mark.parametrize(
    ("content", "schema"),
    [
        (b'a,b\n1,"x\n2,y\n3,z\n', {}),
        (b'a,b,c\n1,"x,1\n2,y,2"\n' + b"3,z,3\n" * 3, {}),
        (b"a,b\n1,01/02/2026\n", {"b": "date"}),
    ],
)
def test_skipping_never_drops_rows_that_may_be_good(pgint, content, schema):
    with pytest.raises(pgint.Error, match="line 2"):
        pgint.read_csv(content, schema, on_error="skip")


def test_a_row_past_the_limit(pgint):
    for start in b"", b"a,b\n" + b"1,x\n" * 300 + b'2,"':
        with pytest.raises(pgint.Error, match="longer than the limit"):
            pgint.read_csv(start + b"x" * (140 << 20))


@pytest.mark.parametrize("later", [CSV[:-9], CSV.replace(b"1.50", b"7.25"), b"x" + CSV])
def test_a_file_must_not_change(pgint, tmp_path, later):
    path = tmp_path / "in.csv"
    path.write_bytes(CSV)
    os.utime(path, (0, 0))
    table = pgint.read_csv(path)
    path.write_bytes(later)
    with pytest.raises(OSError, match="changed"):
        rows_of(table)
    with pytest.raises(TypeError, match="open file"):
        pickle.dumps(table)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [("a,b\n1,234".encode("utf-16")[:-1], "utf-16"), (b"a,b\n1,\x81\n", "cp1252")],
)
def test_what_is_not_in_the_encoding_is_an_error(pgint, content, encoding):
    with pytest.raises(pgint.Error, match=f"line 2: the file is not {encoding} text"):
        pgint.read_csv(content, encoding=encoding)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"schema": {"far": "int4"}}, "names 'far', but the columns are 'id', 'name'"),
        ({"schema": {"id": "int64"}}, "not a PostgreSQL type"),
        ({"schema": {"id": int}}, "PostgreSQL name"),
        ({"schema": {"id": "numeric(5,-1)"}}, "scale"),
        ({"columns": []}, "at least one"),
        ({"delimiter": "::"}, "one ASCII character"),
        ({"header": 0}, "skip_rows"),
        ({"date_order": "d/m/y"}, "'dmy'"),
        ({"null_values": {"id": "-9"}}, "for all columns"),
        ({"null_values": [1]}, "null_values"),
        ({"skip_rows": [1]}, "skip_rows"),
        ({"schema": pa.schema({"id": pa.int8()})}, "must map names"),
        ({"utc_offset": "Europe/Paris"}, "utc_offset must be like"),
        ({"threads": 0}, "threads"),
        ({"on_error": "ignore"}, "'skip'"),
        ({"encoding": "klingon"}, "klingon"),
    ],
)
def test_misuse(pgint, options, said):
    with pytest.raises((TypeError, ValueError, LookupError), match=said):
        pgint.read_csv(CSV, **options)


@pytest.mark.parametrize("program", [name for name in PROGRAMS if name not in ("COPY", "MySQL")])
def test_no_generated_table_is_misread_in_silence(pgint, program):
    silent = 0
    for seed in range(60):
        r = random.Random(seed)
        table, write = make_table(r), PROGRAMS[program].write
        names, written = table.names or [], as_written(table, PROGRAMS[program])
        content = save(r, [write(names)] if names else [], [write(row) for row in written])
        try:
            result = pgint.read_csv(content)
        except (pgint.Error, pgint.ReadWarning):
            continue
        if not names and set(table.kinds) & {"count", "amount", "big", "price", "date"}:
            pytest.fail(f"the first row of {content} has vanished")
        silent += 1
        assert not names or list(result.schema) == names, content
        assert not names or len(rows_of(result)) == len(written), content
    assert silent > 5


# ---- read_copy ----

PLAIN_OPTIONS = {"format", "delimiter", "null", "header"}
CASES = [
    case
    for case in copy_cases()
    if case["options"]["format"] == "text" and case["options"].keys() <= PLAIN_OPTIONS
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_read_copy_agrees_with_the_server(pgint, case, monkeypatch):
    monkeypatch.setattr(pgint._pieces, "BLOCK_BYTES", 3)
    schema = {f"c{i}": type_ for i, type_ in enumerate(case["columns"], 1)}
    options = {key: value for key, value in case["options"].items() if key != "format"}
    if "rows" in case:
        with warnings.catch_warnings(action="ignore"):
            rows = rows_of(pgint.read_copy(case["input"], schema, **options))
        assert rows == [tuple(row) for row in case["rows"]]
        return
    with pytest.raises(ValueError) as raised:
        pgint.read_copy(case["input"], schema, **options)
    assert case["error"]["message"] in str(raised.value)


def test_read_copy_warns_of_data_after_the_end_marker(pgint, small_pieces):
    assert rows_of(pgint.read_copy(b"1\n\\.\n\n", {"a": None})) == [(1,)]
    with pytest.warns(pgint.ReadWarning, match="end marker") as caught:
        assert rows_of(pgint.read_copy(b"1\n\\.\n" + b"x\n" * 99, {"a": None})) == [(1,)]
    assert len(caught) == 1
