"""The report: errors, hints, warnings, sums and statements."""

import json
import os
import random

import pytest

TWO = ["--columns", "a:int4,b:int4"]


@pytest.mark.parametrize(
    ("content", "hint"),
    [
        (b"\xef\xbb\xbf1,2\n", "BOM"),
        ("1,2\n".encode("utf-16"), "UTF-16"),
        (b"1,\xe9\n", "--encoding"),
        (b"sep=,\n1,2\n", "sep="),
        (b"Report\n1,2\n", "title"),
        (b"1;2\n", "--delimiter ';'"),
        (b"1,2,\n", "trailing delimiter"),
        (b"1,2\n3,4\r\n", "mixed line ends"),
        (b"1,2\n\n", "blank"),
        (b"1,12.0\n", "decimal point"),
        (b'1,"1,234"\n', "thousands"),
        (b"1,1,234\n", "thousands"),
        (b"1,NA\n", "--null 'NA'"),
        (b"1,3000000000\n", "fits bigint"),
        (b"a,b\n1,2\n", "--header"),
    ],
)
def test_hints(pgint, content, hint):
    assert hint in pgint.report(content, "--format", "csv", *TWO, status=1)["errors"][0]["hint"]


@pytest.mark.parametrize(
    ("content", "flags", "warning"),
    [
        (b"1\t2\n\\.\n3\t4\n", [], "4 bytes after it"),
        (b"1\t2\n3\t4\n", ["--header"], "looks like data"),
        (b"1,2\n,\n", [], "1 row of bare delimiters"),
        (b"1\t2\n\t\n", ["--null", ""], "1 row of bare delimiters"),
        (b"1\t2", [], "no final newline"),
        (b"b\ta\n1\t2\n", [], "another order"),
    ],
)
def test_warnings(pgint, content, flags, warning):
    assert [warning in w for w in pgint.report(content, *TWO, *flags)["warnings"]] == [True]


def test_every_bad_row_is_counted_and_the_first_are_shown(pgint):
    content = b"1,2\n" + b"3,x\n" * 20_000
    shown = pgint.check(content, *TWO, status=1).stdout.decode()
    assert shown.startswith('in:2: b: invalid input syntax for type integer: "x"\n')
    assert shown.count("invalid input") == 20 and "20000 bad rows" in shown
    errors = pgint.report(content, *TWO, "--max-errors", "19999", status=1)["errors"]
    assert [(e["line"], e["offset"]) for e in errors] == [(n + 1, 4 * n) for n in range(1, 20_000)]


def test_sums_are_exact(pgint):
    rows = f"{2**63 - 1}\t{-(2**63)}\t7\n" * 1000 + "5\t-5\t\\N\n"
    columns = pgint.report(rows.encode(), "--columns", "int8,bigint,smallint")["columns"]
    assert [(c["non_null"], c["min"], c["max"], c["sum"]) for c in columns] == [
        (1001, 5, 2**63 - 1, (2**63 - 1) * 1000 + 5),
        (1001, -(2**63), -5, -(2**63) * 1000 - 5),
        (1000, 7, 7, 7000),
    ]


def test_inference(pgint):
    content = b"1,2,3,4\n" * 50_000 + b"x,1,1,1\n01,2,3,4\n1,9999999999,3,4\n1,2,3o,4\n"
    report = json.loads(pgint.run("check", "-", "--json", input=content).stdout)
    assert [c["type"] for c in report["columns"]] == ["text", "int8", "int4", "int4"]
    assert [(e["line"], e["message"]) for e in report["errors"]] == [
        (50_004, 'invalid input syntax for type integer: "3o"')
    ]


@pytest.mark.parametrize("command", [["check"], ["check", "--json"], ["clean", "-o", "out"]])
def test_text_from_the_file_stays_text(pgint, command):
    content = b'"\x1b[2J\xc2\x9b"\n1\n2\n3\n\x1b]0;\x07\xc2\x9b\n'
    result = pgint.on(command[0], content, *command[1:], status=command[0] == "check")
    assert all(c.isprintable() or c == "\n" for c in (result.stdout + result.stderr).decode())


def test_a_surrogate_is_not_passed_on_in_json(pgint):
    assert pgint.report(b"a\xed\xa0\x80,b\n1,2\n", status=1)["columns"][0]["name"] == "a???"


@pytest.mark.parametrize("seed", range(20))
def test_any_bytes_give_valid_json_and_clean_output_loads(pgint, seed):
    parts = [*b'1 23 , , " \\ \\. \\N \xff \xc3 a ; #'.split(), b"\n", b"\r", b"\t", b"\0"]
    content = b"".join(random.Random(seed).choices(parts, k=300))
    flags = ["--format", ("csv", "text")[seed % 2], "--columns", "text,int4"]
    assert pgint.report(content, *flags, status=1)["errors"]
    output = pgint.clean(content, *flags, "--rejects", "bad").stdout
    pgint.check(output, "--format", "text", *flags[2:])


@pytest.mark.parametrize(
    ("format_", "end"), [("csv", "\n"), ("csv", "\r"), ("csv", "\r\n"), ("text", "\n")]
)
def test_threads_change_nothing(pgint, format_, end):
    values = ["1,a", "22,é", '3,"x\ny"' if format_ == "csv" else "3,x\\\ny", "x,b", "4", "5.0,c"]
    rows = random.Random(1).choices(values, [300, 300, 300, 1, 1, 1], k=150_000)
    content = end.join(["0,a", *rows, ""]).encode()
    flags = ["--format", format_, "--delimiter", ",", "--columns", "int4,text"]
    outcomes = []
    for jobs in ("1", "13"):
        report = pgint.report(content, *flags, "-j", jobs, "--max-errors", "1000", status=1)
        result = pgint.clean(content, *flags, "-j", jobs, "--rejects", "bad")
        outcomes.append((report, result.stdout, result.stderr, (pgint.folder / "bad").read_bytes()))
    assert outcomes[0] == outcomes[1]
    assert report["error_count"] == sum(row in values[3:] for row in rows)
    last = report["errors"][-1]
    assert last["line"] == len(content[: last["offset"]].splitlines()) + 1


def test_the_row_limit(pgint):
    content = b"1\ta\n2\t" + b"x" * 2_000_000 + b"\n3\tb\n"
    (error,) = pgint.report(content, "--max-row-bytes", "1M", status=1)["errors"]
    assert (error["line"], error["sqlstate"]) == (2, "54000")
    pgint.clean(content, "--max-row-bytes", "1M", "--rejects", "bad", status=1)
    assert pgint.clean(content, "--max-row-bytes", "2M").stdout == content


@pytest.mark.parametrize(
    "line",
    ["", "load x", "check", "check x y", "check x --strict", "check x --columns a:intger",
     "check x -j 0", "check x --null", "clean x --max-rejects 1", "check x --header=no",
     "check x --head", "check x -o y", "clean x --json", "check x -z", "check x --type a",
     "check x --columns numeric(0)", "check x --columns int4(3)", "check x --null-spares-text",
     "clean x --strict --loose", "check x --skip 1"],
)  # fmt: skip
def test_bad_usage(pgint, line):
    result = pgint.run(*line.split())
    assert (result.returncode, result.stdout, result.stderr[:7]) == (2, b"", b"pgint: ")


def test_version_names_the_kernel(pgint):
    assert b"scalar" in pgint.run("--version", env=os.environ | {"PGINT_KERNEL": "scalar"}).stdout


def test_every_option_is_in_both_manuals(pgint, root):
    words = pgint.run("--help").stdout.decode().replace(",", " ").split()
    options = {word for word in words if word.startswith("--")}
    assert len(options) > 20
    for page in ("docs/command.md", "src/cli/pgint.1"):
        manual = (root / page).read_text().replace("\\-", "-")
        assert [option for option in options if option not in manual] == []
