import random
import re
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


def test_the_readme_quotes_the_cast_as_it_is(root):
    quoted = (root / "README.md").read_text().split("```python\n")[1].split("```")[0]
    assert "def to_int64" in quoted
    assert quoted in (root / "examples" / "cast.py").read_text()
