import ctypes
import random
import re
import runpy
import subprocess

import pytest


def load(build, path):
    return subprocess.run([build / "examples" / "load", path], capture_output=True, text=True)


def test_the_loader_reports_the_sample(build, root):
    result = load(build, root / "examples" / "sample.tsv")
    kernel, *lines = result.stdout.splitlines()
    assert re.fullmatch("kernel: (scalar|sse41|avx2|avx512|neon)", kernel)
    assert lines == [
        'line 3: invalid input syntax for type bigint: "12.5"',
        'line 5: value "99999999999999999999" is out of range for type bigint',
        'line 6: missing data for column "c3"',
        "bad lines: 3",
        "rows: 4",
        "sum of column 1: 14",
        "sum of column 2: 1002495",
        "sum of column 3: 167",
    ]


def test_the_loader_streams_and_sums_exactly(build, tmp_path):
    rng = random.Random(1)
    rows = [(2**63 - 1, -(2**63), rng.randrange(-(2**63), 2**63), -1) for _ in range(20_000)]
    rows.append((0, 0, 0, 10**18))
    body = "".join("\t".join(map(str, row)) + "\r\n" for row in rows)
    (tmp_path / "big").write_bytes(f"# a comment\r\n{body}".encode())
    lines = load(build, tmp_path / "big").stdout.splitlines()
    assert lines[2:4] == ["bad lines: 1", f"rows: {len(rows)}"]
    assert [int(line.split()[-1]) for line in lines[4:]] == [
        sum(c) for c in zip(*rows, strict=True)
    ]


@pytest.mark.parametrize(("name", "cause"), [("missing", "No such file"), ("", "Is a directory")])
def test_the_loader_fails_on_what_it_cannot_read(build, tmp_path, name, cause):
    result = load(build, tmp_path / name)
    assert result.returncode == 1
    assert cause in result.stderr


@pytest.fixture
def read_csv(build, root):
    pytest.importorskip("pyarrow")
    library = ctypes.CDLL(build / "src" / "libpgint.so")
    function = runpy.run_path(root / "examples" / "to_arrow.py")["read_csv"]
    return lambda data, **columns: function(library, data, columns)


def test_pyarrow_accepts_the_batches(read_csv):
    rng = random.Random(2)

    def maybe(value):
        return None if rng.random() < 0.1 else value

    rows = [
        {
            "a": maybe(rng.randrange(-(2**15), 2**15)),
            "b": rng.randrange(-(2**31), 2**31),
            "c": maybe(rng.randrange(-(2**63), 2**63)),
            "née": maybe(rng.choice(["", "plain", 'a "b"', "x,y", "two\nlines", "Zoë 🐘"])),
        }
        for _ in range(40_000)
    ]

    def spell(value):
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        return "" if value is None else str(value)

    text = "a,b,c,d\n" + "".join(",".join(map(spell, row.values())) + "\n" for row in rows)
    table = read_csv(text.encode(), a="int2", b="int4", c="int8", née="text")
    table.validate(full=True)
    assert [str(field.type) for field in table.schema] == ["int16", "int32", "int64", "string"]
    assert table.column("a").num_chunks > 1
    assert table.to_pylist() == rows


def test_pyarrow_accepts_columns_with_nothing_in_them(read_csv):
    table = read_csv(b"a,b\n,\n,\n", a="int4", b="text")
    table.validate(full=True)
    assert table.to_pydict() == {"a": [None, None], "b": [None, None]}
    assert read_csv(b"", a="int4").num_rows == 0


def test_the_arrow_example_raises_postgresql_s_message(read_csv):
    with pytest.raises(ValueError, match='value "70000" is out of range for type smallint'):
        read_csv(b"a\n1\n70000\n", a="int2")
