"""What must hold wherever a piece or a read ends. conftest.py puts those ends everywhere."""

import pytest

TWO = ["--columns", "int4,text"]


def test_an_escaped_quote_does_not_end_a_quoted_line(pgint):
    content = b'1,a\n2,"b\\"\nc"\n3,"d\\\\"\n' * 3
    output = pgint.clean(content, "--format", "csv", "--escape", "\\", *TWO).stdout
    assert output == b'1\ta\n2\tb"\\nc\n3\td\\\\\n' * 3


@pytest.mark.parametrize(("bad", "listed"), [(b"\xe2", "e2 0x0a 0x33"), (b"\xf0\x9f", "0x0a 0x33")])
def test_an_error_lists_bytes_of_the_next_row(pgint, bad, listed):
    errors = pgint.report(b"1\ta\n2\tb" + bad + b"\n3\tc\n", *TWO, status=1)["errors"]
    assert errors[0]["message"].endswith(listed)


def test_a_crlf_in_a_file_of_crs_is_one_line_end(pgint):
    content = b"1\r2\r" + b"33\r\n4\r" * 5
    assert pgint.clean(content, "--columns", "int4").stdout == b"1\n2\n" + b"33\n4\n" * 5


def test_max_rejects_counts_over_the_whole_file(pgint):
    content = b"1\ta\nx\tb\n" * 4
    pgint.clean(content, *TWO, "--rejects", "bad", "--max-rejects", "4")
    said = pgint.clean(content, *TWO, "--rejects", "bad", "--max-rejects", "3", status=1).stderr
    assert b"in:8: stopped" in said


@pytest.mark.parametrize("encoding", ["utf-16-le", "shift_jis", "gb18030"])
def test_a_character_may_straddle_two_reads(pgint, encoding):
    rows = "".join(f"{n}\t表示ソ{'a' * (n % 3)}\n" for n in range(20_000))
    flags = [*TWO, "--encoding", encoding]
    assert pgint.clean(rows.encode(encoding), *flags).stdout == rows.encode()
    assert pgint.in_pieces_of(1001).clean(rows.encode(encoding), *flags).stdout == rows.encode()


@pytest.mark.parametrize(
    ("late", "type_"),
    [(2**63, "text"), (-(2**31) - 1, "int8"), (-(2**31), "int4"), ("+15551234567", "text")],
)
def test_one_late_value_settles_a_type(pgint, late, type_):
    content = ("1\t2\n" * 1100 + f"{late}\t2\n" + "1\t2\n" * 3).encode()
    assert [c["type"] for c in pgint.report(content)["columns"]] == [type_, "int4"]


def test_an_end_marker_must_end_as_the_rows_do(pgint):
    assert b"previous newline style" in pgint.check(b"1,10\r\n\\.\n2,20\r\n", status=1).stdout
