"""What clean makes of a file when it is told nothing, wherever in the file the clue stands."""

import shlex

import pytest

BOM = b"\xef\xbb\xbf"

# Rows of an integer and a text, which any guess reads alike, to go before those that matter.
LATE = {
    "inch marks": (b',', b'1,2" pipe\n2,cog\n3,5" rod\n', b'1\t2" pipe\n2\tcog\n3\t5" rod\n'),
    "inch marks and quotes": (b",", b'1,2" x\n2,"a, b"\n3,5"\n', b'1\t2" x\n2\ta, b\n3\t5"\n'),
    "inch marks and a path": (b",", b'1,2" x\n2,C:\\new\n', b'1\t2" x\n2\tC:\\\\new\n'),
    "a quotation": (b",", b'1,say "hi" twice\n', b'1\tsay "hi" twice\n'),
    "a leading quotation": (b",", b'1,"Big" Al\n2,x\n', b'1\t"Big" Al\n2\tx\n'),
    "escaped quotes": (b",", b'1,"an \\"old\\", oak"\n', b'1\tan "old", oak\n'),
    "an escaped last quote": (b";", b'1;"5\\""\n2;"a\\\\b"\n', b'1\t5"\n2\ta\\\\b\n'),
    "a quoted folder": (b",", b'1,"C:\\dir\\"\n2,"b"\n', b"1\tC:\\\\dir\\\\\n2\tb\n"),
    "undoubled quotes": (b",", b'1,"an "old" oak"\n', b'1\tan "old" oak\n'),
    "a space before a quote": (b",", b'1, "a, b"\n2, "c" \n', b"1\ta, b\n2\tc\n"),
    "spaces and quotes that mislead": (b",", b'1, "a\nb"\n2,c "d"\n', b'1\ta\\nb\n2\tc "d"\n'),
    "Excel's guard": (b",", b'1,="007"\n', b"1\t007\n"),
    "a path": (b"\t", b"1\tC:\\data\\new\n", b"1\tC:\\\\data\\\\new\n"),
    "a path of escapes": (b"\t", b"1\tC:\\temp\\new\n", b"1\tC:\\\\temp\\\\new\n"),
    "an account": (b"\t", b"1\tCORP\\tom\n", b"1\tCORP\\\\tom\n"),
    "a last backslash": (b"\t", b"1\tC:\\\n2\tx\n", b"1\tC:\\\\\n2\tx\n"),
    "a path and inch marks": (b"\t", b'1\tD:\\x\n2\t"5\n3\t6"\n', b'1\tD:\\\\x\n2\t"5\n3\t6"\n'),
    "a path and \\N": (b"\t", b"1\tC:\\data\n2\t\\N\n", b"1\tC:\\\\data\n2\t\\N\n"),
    "\\t and \\N": (b",", b"1,\\N\n2,C:\\temp\\new\n", b"1\t\\N\n2\tC:\\\\temp\\\\new\n"),
    "\\202 and \\N": (b",", b"1,\\N\n2,C:\\bin\\2024\n", b"1\t\\N\n2\tC:\\\\bin\\\\2024\n"),
    "an account and \\N": (b"\t", b"1\tCORP\\tom\n2\t\\N\n", b"1\tCORP\\\\tom\n2\t\\N\n"),
    "a share and \\N": (b"\t", b"1\t\\\\nas\\tmp\n2\t\\N\n", b"1\t\\\\\\\\nas\\\\tmp\n2\t\\N\n"),
    "a path and \\.": (b"\t", b"1\t..\\temp\n\\.\n", b"1\t..\\\\temp\n"),
    "a dump with Q:": (b"\t", b"1\tQ:\\na\n2\t\\N\n3\ta\\tb\n", b"1\tQ:\\na\n2\t\\N\n3\ta\\tb\n"),
    "lines in quotes": (b",", b'1,"a\nb, c"\n', b"1\ta\\nb, c\n"),
    "a dump": (b"\t", b'1\ta\\nb\n2\t\\N\n3\t{"a"}\n', b'1\ta\\nb\n2\t\\N\n3\t{"a"}\n'),
    "quotes between tabs": (b"\t", b'1\t"a\nb"\n2\t"c""d"\n', b'1\ta\\nb\n2\tc"d\n'),
    "an unclosed quote between tabs": (b"\t", b'1\t"a\n2\tb\n', b'1\t"a\n2\tb\n'),
    "\\N among quotes": (b",", b'1,"a"\n\\N,\\N\n', b"1\ta\n\\N\t\\N\n"),
    "a dump with bars": (b"|", b"1|a\\|b\n2|\\N\n", b"1\ta|b\n2\t\\N\n"),
    "a BOM": (b",", BOM + b"1,a\n\x1a2,b\n", b"1\ta\n2\tb\n"),
    "Ctrl-Z": (b",", b"1,a\x1a", b"1\ta\n"),
    "a count of rows": (b"|", b"1|a\n(2 rows)\n\n", b"1\ta\n"),
    "rows affected": (b"\t", b"1\ta\n\n(2 rows affected)\n", b"1\ta\n"),
    "a ruler": (b"|", b"---+---\n1|a\n===|===\n", b"1\ta\n"),
}  # fmt: skip


def announced(said):
    lines = [line.split(" ", 3) for line in said.decode().splitlines()]
    return [
        w
        for line in lines
        if line[2:3] in (["detected"], ["inferred"])
        for w in shlex.split(line[3])
    ]


def clean_twice(pgint, content, *flags):
    """The flags that are announced must give the same rows."""
    result = pgint.clean(content, *flags)
    again = pgint.run("clean", "in", *flags, *announced(result.stderr))
    assert (again.returncode, again.stdout) == (0, result.stdout), result.stderr + again.stderr
    return result


@pytest.mark.parametrize("flags", [[], ["--columns", "int4,text"]], ids=["inferred", "given"])
@pytest.mark.parametrize("before", [2, 1100])
@pytest.mark.parametrize("name", LATE)
def test_a_guess_holds_for_the_whole_file(pgint, name, before, flags):
    delimiter, rows, table = LATE[name]
    content = (b"7" + delimiter + b"w\n") * before + rows
    assert clean_twice(pgint, content, *flags).stdout == b"7\tw\n" * before + table


# COPY cannot load these as they are meant, under any options. Each has check's status and words.
BEYOND_COPY = {
    "inch marks and quotes": (1, "COPY misreads a quote on line 1101"),
    "undoubled quotes": (2, "in:1101: COPY would misread a quote"),
    "a space before a quote": (0, "keeps the spaces around a quoted field, as on line 1101"),
    "spaces and quotes that mislead": (2, "in:1103: COPY would misread a quote"),
    "Excel's guard": (2, "in:1101: COPY would misread a quote"),
    "a path and \\.": (1, "no row of the table; pgint clean drops it\n"),
    "a BOM": (1, "a BOM; pgint clean mends that"),
    "Ctrl-Z": (0, "line 1101 has a ruler"),
    "a count of rows": (1, "no row of the table; pgint clean drops it\n"),
    "rows affected": (1, "the row is blank"),
    "a ruler": (1, "no row of the table; pgint clean drops it\n"),
}


@pytest.mark.parametrize("name", [name for name in LATE if name not in BEYOND_COPY])
def test_check_loads_what_is_meant(pgint, paste, name):
    delimiter, rows, table = LATE[name]
    shown = pgint.check((b"7" + delimiter + b"w\n") * 1100 + rows).stdout
    assert paste(shown) == b"7\tw\n" * 1100 + table


@pytest.mark.parametrize("name", BEYOND_COPY)
def test_check_says_what_copy_cannot_load(pgint, name):
    (delimiter, rows, _), (status, words) = LATE[name], BEYOND_COPY[name]
    result = pgint.check((b"7" + delimiter + b"w\n") * 1100 + rows, status=status)
    assert words in (result.stdout + result.stderr).decode()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'1,"C:\\dir\\"\n2,"an \\"old\\" oak"\n', "in:1102: a backslash escapes a quote"),
        (b"1\ta\\\\b\n2\t\\N\n3\tC:\\dir\n", "in:1103: the format is ambiguous"),
        (b'1,"Big sale\n2,x\n3,disk 5"\n', "in:1101: the quote is ambiguous"),
        (b'1,"a"\n1,"Big\n' + b"2,x\n" * 2000 + b'3,5"\n', "in:1102: the quote is ambiguous"),
        (b'1\t"a""b"\n1\t"Big\n2\tx\n3\t5"\n', "in:1102: the quote is ambiguous"),
        (b'1\t5"\n2\tC:\\dir\x01\n', "Give --quote"),
    ],
    ids=lambda content: content[:30],
)
def test_where_no_plan_fits_the_line_and_the_flag_are_named(pgint, content, said):
    before = (b"7" + content[1:2] + b"w\n") * 1100
    assert said in pgint.clean(before + content, status=2).stderr.decode()


def test_a_misread_quote_is_found_wherever_a_piece_ends(pgint):
    content = b'1,"a"\n2,"b\n3,c\n4,"d"\n5,e"\n6\n'
    assert b"misreads a quote on line 2" in pgint.check(content, status=1).stdout


def test_either_reading_of_joined_rows_can_be_had(pgint):
    content = b'1,"Big\n2,x\n3,5"\n'
    assert pgint.clean(content, "--quote", "\\x01").stdout == content.replace(b",", b"\t")
    assert pgint.clean(content, "--quote", '"').stdout == b"1\tBig\\n2,x\\n3,5\n"


@pytest.mark.parametrize("escape", [b"\\202", b"\\xff", b"\\xc3", b"\\0"])
def test_escapes_that_spell_no_text_make_a_bad_row(pgint, escape):
    row, flags = b"1\ta" + escape + b"\n", ["--format", "text", "--columns", "int4,text"]
    assert b"invalid byte sequence" in pgint.clean(row, *flags, status=1).stderr
    result = pgint.clean(row + b"2\t\\303\\251\n", *flags, "--rejects", "bad")
    assert (result.stdout.decode(), pgint.files()["bad"]) == ("2\té\n", row)


@pytest.mark.parametrize("flags", [[], ["--columns", "int4,text,int4"]], ids=["inferred", "given"])
@pytest.mark.parametrize("before", [1, 1100])
def test_na_leaves_empty_text_null(pgint, before, flags):
    content = b"1,,1\n" * before + b'2,NA,NA\n3,"",4\n'
    table = b"1\t\\N\t1\n" * before + b"2\tNA\t\\N\n3\t\t4\n"
    assert clean_twice(pgint, content, *flags).stdout == table


def test_a_quote_left_open_costs_one_row(pgint):
    result = pgint.clean(b'1,"a"\n2,"b\n3,c\n4,"d"\n', "--rejects", "bad")
    assert (result.stdout, pgint.files()["bad"]) == (b"1\ta\n3\tc\n4\td\n", b'2,"b\n')


def test_a_late_decimal_comma_stops_the_joining_of_groups(pgint):
    content = b"a\t1,234\n" * 1100 + b"b\t1,5\n"
    assert pgint.clean(content).stdout == content
    flags = ["--columns", "text,int4", "--rejects", "bad"]
    assert b"in:1101: a comma is the decimal mark" in pgint.clean(content, *flags, status=2).stderr


@pytest.mark.parametrize("delimiter", [b"\t", b","])
def test_rows_after_the_end_marker_sway_nothing(pgint, delimiter):
    content = (b"1\t2\n" * 1100 + b'\\.\n007\t"x"\nC:\\dir\t3\n').replace(b"\t", delimiter)
    assert [c["type"] for c in pgint.report(content)["columns"]] == ["int4", "int4"]
    assert pgint.clean(content).stdout == b"1\t2\n" * 1100


@pytest.mark.parametrize(
    "odd",
    ["12_3", "0x00A1", "0b1", "0o7", "02134", "-007", "+3545551", "1A", "1e+05", "2.5", "?"],
)
@pytest.mark.parametrize("before", [3, 1100])
def test_inference_loses_nothing(pgint, odd, before):
    content = b"1\t2\n" * before + odd.encode() + b"\t2\n"
    result = clean_twice(pgint, content)
    assert result.stdout == content
    assert f'"{odd}" on line {before + 1}. With --type \'c1=int'.encode() in result.stderr


@pytest.mark.parametrize(
    ("strays", "rows", "bad"), [(1, 5, 1), (2, 200, 2), (2, 199, 0), (25, 200, 0)]
)
def test_strays_are_bad_rows_only_if_they_are_rare(pgint, strays, rows, bad):
    content = b"1,2\n" * (rows - strays) + b"1A,2\n" * strays
    report = pgint.report(content, status=bad > 0)
    assert report["error_count"] == bad
    assert all("--type 'c1=text'" in e["hint"] for e in report["errors"])
    assert pgint.clean(content, "--rejects", "bad").stdout.count(b"\n") == rows - bad
    for flags in [], ["--strict"], ["--rejects", "bad", "--type", "c1=text"]:
        assert pgint.clean(content, *flags).stdout.count(b"\n") == rows


@pytest.mark.parametrize(
    ("content", "table"),
    [
        # NULL
        (b"1,NULL,x\nNULL,b,\n", b"1\t\\N\tx\n\\N\tb\t\n"),
        (b"1\tNULL\nNULL\tb\n", b"1\t\\N\n\\N\tb\n"),
        (b"1,NULL\n2,b\n", b"1\tNULL\n2\tb\n"),
        (b"1,NA,1.5\nNA,b,NA\n", b"1\tNA\t1.5\n\\N\tb\t\\N\n"),
        (b"1\t\t4.5\n2\tb\t\n", b"1\t\t4.5\n2\tb\t\\N\n"),
        (b"1\t2024-01-02\n2\tNA\n3\t\n", b"1\t2024-01-02\n2\t\\N\n3\t\\N\n"),
        (b"1,1.5\n2,NaN\n3,2.5\n", b"1\t1.5\n2\tNaN\n3\t2.5\n"),
        (b"1\tNA\n" * 1100 + b"2\t\\N\n3\t4\n", b"1\t\\N\n" * 1100 + b"2\t\\N\n3\t4\n"),
        # Headers
        (b"day,city\n2024-03-01,Oslo\n2024-03-02,Bern\n", b"2024-03-01\tOslo\n2024-03-02\tBern\n"),
        (b"who,ok\nAl,true\nBo,false\n", b"Al\ttrue\nBo\tfalse\n"),
        (b"who,born\nAl,1/2/1990\nBo,3/4/1991\n", b"Al\t1/2/1990\nBo\t3/4/1991\n"),
        (b"x,2007 - 08 count\nwon,795\nlost,494\n", b"won\t795\nlost\t494\n"),
        (b"2020Q1,2020Q2\n1,2\n3,4\n", b"1\t2\n3\t4\n"),
        (b"k,2020-01-22,2020-01-23\na,1,2\nb,3,4\n", b"a\t1\t2\nb\t3\t4\n"),
        (b"id,2019,2020\n1,5,6\n2,7,8\n", b"1\t5\t6\n2\t7\t8\n"),
        (b"name,city\nAl,Oslo\nBo,Bern\n", b"Al\tOslo\nBo\tBern\n"),
        (b"col1,col2\nAl,Oslo\nBo,Bern\n", b"Al\tOslo\nBo\tBern\n"),
        (b"x1,x2\ny1,y2\n", b"x1\tx2\ny1\ty2\n"),
        (b"id,name,qty\n", b""),
        (b"```csv\na,b\n1,2\n```\n", b"1\t2\n"),
        (b'"age","n"\n"1",34,2\n"2",51,7\n', b"1\t34\t2\n2\t51\t7\n"),
        (b'"x"\n"a" 1\n"b" 2\n'.replace(b" ", b"\t"), b"a\t1\nb\t2\n"),
        (b"a,b\n1,2\na,b\n3,4\n" + BOM + b'"a","b"\r\n5,6\n', b"1\t2\n3\t4\n5\t6\n"),
        (b"name,city\nAl,Oslo\nname,city\nBo,Bern\n", b"Al\tOslo\nBo\tBern\n"),
        (b" id | n \n----+---\n  1 | 2\n  3 | 4\n(2 rows)\n\n", b"1\t2\n3\t4\n"),
        (b"who|what\n---|---\nAl|x\n", b"Al\tx\n"),
        (b"n\n---\n1\n2\n(2 rows)\n", b"1\n2\n"),
        (b"Source,Census\n\nid,a,b\n1,2,3\n4,5,6\n", b"1\t2\t3\n4\t5\t6\n"),
        (b"Alice,unknown\nBob,3\nCy,4\n", b"Alice\tunknown\nBob\t3\nCy\t4\n"),
        (b"Al,ill,x\nBo,3,y\nCy,ill,z\nDi,4,w\n", b"Al\till\tx\nBo\t3\ty\nCy\till\tz\nDi\t4\tw\n"),
        # Padding
        (b" id | name \n----+------\n  1 | Ann\n  3 | \n(2 rows)\n", b"1\tAnn\n3\t\\N\n"),
        (b" name \n------\n Ann\n Bo\n(2 rows)\n", b"Ann\nBo\n"),
        (b"+---+----+\n| n | s  |\n+---+----+\n| 1 | a  |\n+---+----+\n", b"\\N\t1\ta\n"),
        # Decimal commas
        (b"01.02.2024;1,50\n02.02.2024;2,30\n", b"01.02.2024\t1,50\n02.02.2024\t2,30\n"),
        (b"Name;Preis, netto\nApfel;1,50\nBirne;2,30\n", b"Apfel\t1,50\nBirne\t2,30\n"),
        (b"1,50;2,30\n3,10;4,20\n", b"1,50\t2,30\n3,10\t4,20\n"),
        (b"1,5 kg|a\n3,1 kg|b\n", b"1,5 kg\ta\n3,1 kg\tb\n"),
        (b"Preis\n1,50\n2,30\n", b"1,50\n2,30\n"),
        (b"1,a;b\n2,c;d\n", b"1\ta;b\n2\tc;d\n"),
        # Groups
        (b"1,192.168.100.200\n2,192.168.100.201\n", b"1\t192.168.100.200\n2\t192.168.100.201\n"),
        (b"1,1.200.300\n2,1.200.301\n", b"1\t1.200.300\n2\t1.200.301\n"),
        (b"1,612 345 678\n2,612345679\n", b"1\t612 345 678\n2\t612345679\n"),
        (b"1,612 345 678\n2,1 234\n", b"1\t612345678\n2\t1234\n"),
        # Rows that only look like something else
        (b"#1001,Bob,5.25\n#1002,Al,6.00\n", b"#1001\tBob\t5.25\n#1002\tAl\t6.00\n"),
        (b"name,qty\nfoo,1\n# 10 envelopes,\nq,3\n", b"foo\t1\n# 10 envelopes\t\\N\nq\t3\n"),
        (b"name,city\n+++,+\n-,+++\n", b"+++\t+\n-\t+++\n"),
        (b"ds,y\n2026-01-01,$12\n2026-01-02,$15\n", b"2026-01-01\t$12\n2026-01-02\t$15\n"),
        (b"id,v\n1,101 205\n2,7\n", b"1\t101 205\n2\t7\n"),
        # The rest
        (b'"n" "s"\n"1" 1.5 "a b"\n"2" NA "c"\n', b"1\t1.5\ta b\n2\t\\N\tc\n"),
        (b'id,choices\n1,"1,3"\n2,2\n3,"2,4,5"\n', b"1\t1,3\n2\t2\n3\t2,4,5\n"),
        (b"1,'ash'\n2,'a, b'\n3,'it''s'\n", b"1\tash\n2\ta, b\n3\tit's\n"),
        (b"1,'tis\n2,'twas\n3,dogs'\n", b"1\t'tis\n2\t'twas\n3\tdogs'\n"),
        (b"remark\ncold, wet\ndry, warm\n", b"cold, wet\ndry, warm\n"),
        (b"dry\n" * 1100 + b"cold, wet\n", b"dry\n" * 1100 + b"cold, wet\n"),
        (b"1,2,\n" * 1100 + b"3,4,5\n", b"1\t2\t\\N\n" * 1100 + b"3\t4\t5\n"),
        (b"1\tash\r\n2\tC:\\\r\n3\telm\r\n", b"1\tash\n2\tC:\\\\\n3\telm\n"),
    ],
    ids=lambda content: content[-30:],
)
def test_tables(pgint, content, table):
    assert clean_twice(pgint, content).stdout == table


@pytest.mark.parametrize(
    ("content", "flags", "status", "said"),
    [
        (b"depot,2019,2020\nnorth,14,15\nsouth,8,9\n", "", 0, "may be a header"),
        (b",0,1,2\na,7,8,9\nb,4,5,6\n", "", 0, "--header"),
        (b"Alice,absent\nBob,3\nCy,4\n", "", 0, "give --no-header"),
        (b"Alice,-,Oslo\nBob,3,Bern\nCy,4,Riga\n", "", 0, "line 1 is read as a row"),
        (b"Ohio State,forfeit\nYale,5\nPenn,6\n", "", 0, "give --no-header"),
        (b"# 2 pencil,sold out\nfoo,1\nq,3\n", "", 0, "give --no-header"),
        (b"name,city\nA,x\n---,---\nB,y\n", "", 0, "line 3 is dropped"),
        (b"0,1,2\n5,3,1\n0,1,2\n7,7,7\n", "--header", 0, "wrote 3 rows"),
        (b" id | name \n----+------\n  1 | a   +\n    | b\n", "", 0, "+ on line 3"),
        (b"id,s\r\n1,line one\nline two\r\n2,b\r\n", "", 1, "newline"),
        (b"a;b\n1;1.085\n2;1.09\n", "--thousands .", 0, 'column "b" is text'),
        (b"a;b\n1;1.085\n2;1.09\n", "--thousands . --type b=numeric", 2, "values like 1.5"),
        (b"a;b\n1;1.200\n", "--thousands . --type b=numeric --strict", 0, "takes a point"),
        (b'id,"name\n1,a\n2,b\n', "--strict", 1, "unterminated"),
        (b"1,2\n", "--columns id,name", 2, "NAME:TYPE"),
        (b"msg\nfoo\n-----\nbar\n", "--header", 0, "wrote 3 rows"),
        (b"1,\\N\n2,docs\\new\n", "", 0, "line 2 is taken as an escape"),
        (b"1\t\\N\n2\tdocs\\bin\n", "", 0, "line 2 is taken as an escape"),
        (b'1,"a",\\N\n2,"c\\\\d",3\n', "", 0, "give --escape '\\'"),
        (b'1,"a",\\N\n2,"c\\0",3\n', "", 0, "line 2 may be an escape"),
        (b'a,"Big\nb,x\nc,disk 5"\nd,y\n', "", 0, "joins lines that could be rows"),
        (b"Mai, 2024\na;1,50\nb;2,30\nc;3,10\n", "", 0, "--delimiter ';'"),
        (b"Preis\n1,500\n2,300\n", "", 2, "in:2: the comma is ambiguous"),
        (b"1,1.200.300\n2,1.200.301\n", "", 0, "--type 'c2=int4'"),
        (b"1,+354\n2,+44\n", "", 0, "drops the +"),
        (b"1,,1\n2,x,NULL\n", "", 0, "empty text fields are empty strings"),
        (b"| n | s |\n|---|---|\n| 1 | a |\n", "", 0, "left border"),
        (b'1\t="007"\n2\t5" x\n', "", 0, "repaired: 1 row with quotes"),
        (b'1\t="007"\n', "", 0, "repaired: 1 row with quotes"),
        (b'a - "GET /" 200\nb - "GET /" 404\n', "", 0, "kept as text: the quotes"),
        (b"who,qty\n", "", 0, "give --header"),
        (b"a,1\nb,2\nGrand Total,3\n\n", "", 0, "totals, and is read as data: Grand Total,3"),
        (b"a,1\nb,2\nc,4\n,7\n", "", 0, "totals"),
        (b"id,age\n1,34\n2,.\n3,51\n4,.\n5,28\n", "", 0, "--null '.'"),
        (b"site;depth\n;[cm]\nA;12\nB;15\n", "", 0, '"[cm]" on line 2'),
        (b"a;b\n1;2.000\n4;5.250\n", "", 0, "--thousands"),
        (b"1\ta\\nb\n2\tc\n", "", 0, "backslash on line 1"),
        (b"id\tn\n1\t2\n", "--format csv", 0, "--delimiter '\\t'"),
        (b"who,topic,\nAl,a,\nBo,b,\n,,\nwho,place,n\nAl,Oslo,1\n", "", 2, "table of its own"),
        (b"k,n\na,1\nb,2\n\nk,x,y\n" + b"a,1,2\n" * 9, "", 2, "--skip 4"),
        (b"k,n\na,1\nb,2\n\nk,x,y\n" + b"a,1,2\n" * 9, "--skip 4", 0, "wrote 9 rows"),
        (b"id\tqty\tnote\n1\t10\n2\t20\tlate\n3\t30\n4\t40\n", "", 1, "in:2: missing data"),
        (b"1,Acme,10\n2,Bolt, Inc,20\n3,Cog,30\n", "", 1, "in:2: extra data"),
        (b"1\tbolt\n2\t\0\n", "", 1, "0x00"),
        (b"1,250\n2,(75)\n", "--columns int4,int4", 1, "parentheses"),
        (b"a,b\n1,2\n", "--type c=int4", 2, 'no column "c"'),
    ],
)
def test_doubts_are_voiced(pgint, content, flags, status, said):
    assert said in pgint.clean(content, *flags.split(), status=status).stderr.decode()


def test_a_plain_file_gets_no_warning(pgint):
    content = b"id,name,year,price\n1,Al,2019,1.5\n2,Bo,2020,2.25\n3,Cy,2021,4\n"
    assert b"warning" not in pgint.clean(content).stderr
    assert pgint.report(content)["warnings"] == []


def test_with_a_format_and_columns_nothing_is_guessed(pgint):
    flags = ["--format", "csv", "--columns", "a:text,b:text", "--header"]
    output = pgint.clean(b'a,b\n1,x "y" z\na,b\n---,---\n', *flags).stdout
    assert output == b"1\tx y z\na\tb\n---\t---\n"


def test_a_dump_gets_no_advice(pgint):
    content = b"1\t\\N\n2\tplan A:\\nnext\n"
    result = pgint.clean(content)
    assert (result.stdout, b"warning" in result.stderr) == (content, False)


def test_rows_of_bare_tabs_among_text_get_a_warning(pgint):
    assert "bare delimiters" in pgint.report(b"id\tname\na\tb\n\t\n", "--header")["warnings"][0]
