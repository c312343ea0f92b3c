"""Repairs: what they mend, and what they leave alone."""

import itertools
import subprocess

import pytest

COLUMNS = ["--columns", "id:int4,name:text,qty:int8"]
CSV = b'id,name,qty\n1,Zo\xc3\xab,1234567\n2,"b, c",-5\n3,NA,\n4,d,1234\n'
TWIN = b"1\tZo\xc3\xab\t1234567\n2\tb, c\t-5\n3\tNA\t\\N\n4\td\t1234\n"


def ended(*ends):
    return b"".join(a + b for a, b in zip(CSV.splitlines(), itertools.cycle(ends)))


def grouped(mark):
    return CSV.replace(b"1234567", b'"1_234_567"').replace(b"1234", b'"1_234"').replace(b"_", mark)


SAVED = {
    "bom": (b"\xef\xbb\xbf" + CSV, "1 BOM"),
    "utf16": (CSV.decode().encode("utf-16"), "UTF-16"),
    "utf16be-no-bom": (CSV.decode().encode("utf-16-be"), "UTF-16BE"),
    "crlf": (ended(b"\r\n"), "wrote 4 rows"),
    "cr": (ended(b"\r"), "wrote 4 rows"),
    "cr-cr-lf": (ended(b"\r\r\n"), "blank rows"),
    **{
        f"mixed{i}": (ended(*ends), "mixed line end")
        for i, ends in enumerate(itertools.permutations([b"\n", b"\r\n", b"\r"]))
    },
    "semicolons": (CSV.replace(b",", b";").replace(b"b;", b"b,"), "--delimiter ';'"),
    "sep": (b"sep=|\n" + CSV.replace(b",", b"|").replace(b"b|", b"b,"), "1 sep= line"),
    "title": (b'Stock of 5" disks\n\n' + CSV, 'Stock of 5" disks'),
    "padded-title": (b"Stock,,\n,,\n" + CSV, "Stock,,"),
    "comments": (b"# one, two, three\n# 2024\n" + CSV.split(b"\n", 1)[1], "# one, two, three"),
    "blank-rows": (CSV.replace(b"\n3", b"\n\n  \n3") + b"\n", "3 blank rows"),
    "bare-rows": (CSV + b",,\n,,\n", "2 blank rows"),
    "trailing": (ended(b",\n"), "4 trailing delimiters"),
    "null-word": (CSV.replace(b"NA,", b"NA,NULL"), "1 missing integer"),
    "point-zero": (CSV.replace(b"-5", b"-5.0").replace(b"1234\n", b"1234.000\n"), "2 zero frac"),
    "commas": (grouped(b","), "2 numbers in thousands groups"),
    "spaces": (grouped("\u202f".encode()), "2 numbers in thousands groups"),
}


@pytest.mark.parametrize("columns", [COLUMNS, []], ids=["given", "inferred"])
@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_gives_its_clean_twin(pgint, name, columns):
    content, said = SAVED[name]
    result = pgint.clean(content, *columns)
    assert result.stdout == TWIN
    assert said in result.stderr.decode()


@pytest.mark.parametrize("name", ["comments", "blank-rows", "trailing", "point-zero", "mixed0"])
def test_strict_repairs_nothing(pgint, name):
    pgint.clean(SAVED[name][0], "--strict", *COLUMNS, status=1)


@pytest.mark.parametrize(
    ("content", "flags", "output"),
    [
        (b"#1 seed,5\nb,6\n", "--columns text,int4", b"#1 seed\t5\nb\t6\n"),
        (b"a,NA\nb,6\n", "--columns text,int4", b"a\t\\N\nb\t6\n"),
        (b"n\n1\n\n3\n", "", b"1\n\\N\n3\n"),
        (b"\n1\n", "--columns int4", b"\\N\n1\n"),
        (b"1,2\n,\n", "--format csv", b"1\t2\n\\N\t\\N\n"),
        (b"a,b\nc,d\n", "", b"a\tb\nc\td\n"),
        (b"1\tC:\\dir\n", "", b"1\tC:\\\\dir\n"),
        (b'1,3" nail\n2,5" bolt\n', "", b'1\t3" nail\n2\t5" bolt\n'),
        (b"1\t\\N\n2\tx\n\\.", "", b"1\t\\N\n2\tx\n"),
        (b"1\ta\\\tb\\\nc\n2\td\n", "--format text", b"1\ta\\tb\\nc\n2\td\n"),
        (b'1,"a\\\\",2\n', "--format csv --escape \\", b"1\ta\\\\\t2\n"),
        (b"1|a\\|\n2|b\\|\n", "--format text --delimiter |", b"1\ta|\n2\tb|\n"),
        (b"1 2\n3 4\n", "", b"1\t2\n3\t4\n"),
        (b"01234,1\n20000,2\n", "", b"01234\t1\n20000\t2\n"),
        (b"1.000\n", "--columns int4 --thousands .", b"1000\n"),
        (b"1.000\n", "--columns int4 --thousands ,", b"1\n"),
        (b"1,\x80\n", "--encoding windows-1252", "1\t€\n".encode()),
        (b"1,?\n", "--format csv --default ?", b"1\t\\D\n"),
        (b"t\na,b,\n1,2,\n", "--columns a:int4,b:int4 --header-match", b"1\t2\n"),
    ],
)
def test_nothing_is_lost(pgint, content, flags, output):
    assert pgint.clean(content, *flags.split()).stdout == output


@pytest.mark.parametrize(
    ("content", "flags", "status", "said"),
    [
        (b"1,1.000\n", "--columns int4,int4", 1, "ambiguous"),
        (b"1;1,000\n", "--columns int4,int4 --delimiter ;", 1, "--thousands"),
        (b"1,12.5\n", "--columns int4,int4", 1, "nothing is rounded"),
        (b'1,"12,34"\n', "--columns int4,int4", 1, '"12,34"'),
        (b"1\n2,3\n4,5\n", "--columns int4,int4", 1, "in:1: missing data"),
        (b"1|2|3|\n4|5|\n6|7|8|\n", "--columns int4,int4,int4", 1, "in:2: missing data"),
        (b"1|2|\n4|5|6\n6|7|\n", "--columns int4,int4", 1, "in:2: extra data"),
        (b"1,\n1,234,\n2,\n", "--columns int4,text", 1, "in:2: extra data"),
        (b"id,n\noops,x\n1,2\n", "--columns int4,int4", 1, "in:2: c1: invalid"),
        (b"a;b\n" * 9 + b"c;d,e\n", "--format csv --columns text,text", 1, "--delimiter"),
        (b"1\n" * 9 + b"x,y\n", "--columns int4,int4", 1, "in:1: missing data"),
        (b"12x,a\n2,b\n", "--columns int4,text", 1, "in:1: c1: invalid"),
        (b"id,n\n1,2\n", "--format csv --columns int4,int4", 1, "--header"),
        (b"a,c\n1,2\n", "--columns a:int4,b:int4 --header-match", 1, "column name mismatch"),
        (b"1,a\n2,b\rc\n", "--columns int4,text", 1, "carriage return"),
        (b'1,"1,234 567"\n', "--columns int4,int4", 1, '"1,234 567"'),
        (b"1,\xed\xa0\x80\n", "", 1, '"UTF8": 0xed 0xa0 0x80'),
        (b"1,caf\xe9\n", "", 1, "--encoding"),
        (b"a;b,c\nd;e,f\n", "", 2, "--delimiter"),
    ],
)
def test_nothing_is_guessed(pgint, content, flags, status, said):
    assert said in pgint.clean(content, *flags.split(), status=status).stderr.decode()


def test_integers_of_every_length(pgint):
    values = [s * (10**n + d) for n in range(19) for d in (-1, 0, 7) for s in (1, -1)]
    values += [2**63 - 1, -(2**63)]
    output = pgint.clean("".join(f"{v:#x}\n" for v in values).encode(), "--columns", "int8").stdout
    assert output.decode().split() == [str(v) for v in values]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_rejects_get_the_original_bytes(pgint, encoding):
    bad = 'x,"é\n"\r\n3\r\n'.encode(encoding) + {"utf-16-le": b"\0\xd8"}.get(encoding, b"\x81")
    flags = ["--columns", "int4,text", "--encoding", encoding, "--rejects", "bad"]
    content = "1,é\r\n".encode(encoding) + bad
    assert pgint.clean(content, *flags, "--max-rejects", "3").stdout == "1\té\n".encode()
    assert (pgint.folder / "bad").read_bytes() == bad
    pgint.clean(content, *flags, "--max-rejects", "2", status=1)


def test_inference_sees_the_whole_of_a_pipe(pgint):
    content = b"1\t2\n" * 200_000 + b"007\t9999999999\n"
    result = pgint.run("clean", "-", input=content)
    assert (result.returncode, result.stdout) == (0, content)
    assert b"c1:text,c2:int8" in result.stderr


def test_a_quote_that_is_never_closed_costs_its_line_or_the_run(pgint):
    content = b"1,a\n" * 50 + b'2,"b\n' + b"3,c\n" * 9000
    flags = ["--rejects", "bad", "--max-rejects", "1"]
    assert pgint.clean(content, *flags).stdout == b"1\ta\n" * 50 + b"3\tc\n" * 9000
    assert pgint.files()["bad"] == b'2,"b\n'
    for exact in ["--format", "csv"], ["--format", "csv", "--strict"]:
        assert b"in:51: unterminated" in pgint.clean(content, *flags, *exact, status=1).stderr


def test_many_threads_need_few_addresses(pgint):
    """test/proof/run leaves this out under sanitizers, which reserve terabytes."""
    (pgint.folder / "in").write_bytes(b"1,2.5,text\n" * 2_000_000)
    limited = ["sh", "-c", 'ulimit -v 100000; exec "$0" clean -j16 in -o out', pgint.program]
    assert subprocess.run(limited, cwd=pgint.folder).returncode == 0
