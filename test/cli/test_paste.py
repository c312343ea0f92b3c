"""What the command prints must work when it is pasted into a shell or psql."""

import json
import os
import re
import subprocess

import psycopg
import pytest

NAMES = [
    "x';echo hi;'",
    "$(echo hi)",
    'a"b',
    "a,b",
    "a:int4",
    "a=b",
    "(a",
    "a\\tb",
    "a\nb",
    "\x1b",
    "é",
]


def in_a_shell(pgint, words):
    script = f'"$0" {words}'
    return subprocess.run(
        ["sh", "-c", script, pgint.program], cwd=pgint.folder, capture_output=True
    )


def test_the_flags_name_the_same_columns(pgint):
    header = ",".join('"' + name.replace('"', '""') + '"' for name in NAMES)
    result = pgint.check(f"{header}\n{','.join('1' * len(NAMES))}\n".encode(), "--json")
    assert [c["name"] for c in json.loads(result.stdout)["columns"]] == NAMES
    flags = " ".join(re.findall(r"(?:detected|inferred) (.*)", result.stderr.decode()))
    assert in_a_shell(pgint, f"check in --json {flags}").stdout == result.stdout


@pytest.mark.parametrize("name", NAMES)
def test_a_hint_about_a_type_works(pgint, name):
    content = ('"' + name.replace('"', '""') + '",n\n1,1\n2,1\n3,1\n4x,1\n').encode()
    flag = re.search("--type .*", pgint.check(content, status=1).stdout.decode())[0]
    assert in_a_shell(pgint, f"check in {flag}").returncode == 0


def test_a_hint_about_the_format_works(pgint):
    shown = pgint.check(b'a\tb\n1\t"2"\n\\N\t3\n', "--columns", "int4,int4", status=1).stdout
    flags = re.search("--format .*", shown.decode())[0]
    assert b"2 rows" in in_a_shell(pgint, f"clean in --columns int4,int4 {flags}").stderr


LONG = "q" * 70


@pytest.mark.parametrize(
    ("content", "flags", "table"),
    [
        (b'"a""; --",xmin,xmin,"\x1b\\"\n1,NA,NA,x\n2,5,b,y\n', "", b"1\t\\N\tNA\tx\n2\t5\tb\ty\n"),
        (f",n,n,{LONG}a,{LONG}b\n0,1,2,3,4\n".encode(), "", b"0\t1\t2\t3\t4\n"),
        (b"1\t\x80\n", "--encoding win1252", "1\t€\n".encode()),
        (b"1\t\\D\t\\D\n", "--default \\D --columns int2,text,date", b"1\t\\N\t\\N\n"),
        (b"1\t'a'\n", "--quote '", b"1\ta\n"),
        (b"1\t\t\n2\t1.5\tb\n", "", b"1\t\\N\t\n2\t1.5\tb\n"),
        (b"xmin,b\n1,2\n", "--columns xmin:int4,b:int4 --header-match", b"1\t2\n"),
        (b"1,2\n", f"--columns {LONG}a:int4,{LONG}b:int4", b"1\t2\n"),
    ],
)
def test_the_statements_load_the_file(pgint, paste, content, flags, table):
    assert paste(pgint.check(content, *flags.split()).stdout) == table
    assert paste(pgint.clean(content, *flags.split(), "-o", "out").stderr) == table


@pytest.mark.parametrize(
    "name",
    [b"it's.csv", b"~a", b"a\nb\n", b"\xff.csv", b"a\\b", b"pg_class", b"stdin", b":a ", b"q" * 99],
)
def test_any_file_name_can_be_loaded(pgint, paste, name):
    (pgint.folder / os.fsdecode(name)).write_bytes(b"1,2\n")
    assert paste(pgint.run("check", name).stdout) == b"1\t2\n"


def test_clean_creates_the_table_of_its_output(pgint, paste):
    assert paste(pgint.clean(b"1|a|\n2|b|\n", "-o", "out").stderr) == b"1\ta\n2\tb\n"


def test_the_load_names_its_encoding(pgint, paste, server):
    with server.connect() as connection:
        connection.execute("CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    shown = pgint.clean("1,café\n".encode(), "-o", "out").stderr
    assert paste(shown, "latin") == "1\tcafé\n".encode()


def test_too_many_columns(pgint):
    content, flags = b"1," * 1600 + b"1\n", ["--columns", "int2," * 1600 + "int2"]
    for given in [], flags:
        assert b"at most 1600 columns" in pgint.check(content, *given, status=1).stderr
    assert b"CREATE TABLE" not in pgint.clean(content, *flags).stderr


@pytest.mark.parametrize(
    ("types", "values", "counts"),
    [
        ("int8", "1", [1017, 1018, 1100]),
        ("int8", "1 \\N", [1100]),
        ("bool int8", "t 1", [1016, 1018]),
        ("text", "a" * 23, [339, 340]),
        ("text", "a" * 24, [452, 453]),
        ("numeric", "12345.678", [904, 905]),
        ("uuid", "a0eebc999c0b4ef8bb6d6bb9bd380a11", [508, 509]),
    ],
)
def test_a_row_that_is_too_big(pgint, server, types, values, counts):
    for count in counts:
        columns = (types.split() * count)[:count]
        line = "\t".join((values.split() * count)[:count]) + "\n"
        expected = []
        with server.connect() as connection:
            connection.execute(
                f"CREATE TEMP TABLE t ({','.join(f'c{i} {t}' for i, t in enumerate(columns))})"
            )
            try:
                with connection.cursor().copy("COPY t FROM STDIN") as copy:
                    copy.write(line)
            except psycopg.Error as error:
                expected = [(error.sqlstate, error.diag.message_primary)]
        flags = ["--format", "text", "--columns", ",".join(columns)]
        errors = pgint.report(line.encode(), *flags, status=len(expected))["errors"]
        assert [(e["sqlstate"], e["message"]) for e in errors] == expected
        assert (b"too big" in pgint.clean(line.encode(), *flags).stderr) == bool(expected)
