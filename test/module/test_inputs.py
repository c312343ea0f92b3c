"""The module must give COPY's rows, notices and errors, on recorded and on hand-picked input."""

import random
import re

import pytest
from module.harness import STORED, amid, lines, literal
from support.cases import copy_cases


def oldest_server(options):
    if "reject_limit" in options or options.get("log_verbosity") == "silent":
        return 18
    return 17 if options.keys() & {"on_error", "log_verbosity"} or "*" in options.values() else 16


def among_good_rows(case):
    """The case's input, between rows that have its style of line end."""
    options, data = case["options"], case["input"]
    delimiter = options.get("delimiter", "," if options["format"] == "csv" else "\t")
    end = re.search(rb"\r\n|\r|\n|$", data)[0] or b"\n"
    return amid(data, delimiter.join("7" * len(case["columns"])).encode() + end)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case["name"], marks=pytest.mark.since(oldest_server(case["options"])))
        for case in copy_cases()
    ],
)
def test_recorded_case(shared_session, case):
    columns = ", ".join(
        f"c{i} {kind} DEFAULT {literal('dflt') if kind == 'text' else 42}"
        for i, kind in enumerate(case["columns"], 1)
    )
    options = ", ".join(f"{name} {literal(value)}" for name, value in case["options"].items())
    table = f"CREATE TABLE t ({columns})"
    if "-option-" in case["name"] and "error" in case:
        shared_session.refusal(table, f"t FROM STDIN ({options})")
        return
    for source in "FILE", "STDIN":
        shared_session.compare(table, f"COPY t FROM {source} ({options})", among_good_rows(case))
    outcome = shared_session.compare(
        table, f"COPY t FROM STDIN ({options})", case["input"], piece=1
    )
    if shared_session.server.version < 18:  # The cases were recorded on 18.
        return
    if "error" in case:
        assert outcome.error.sqlstate == case["error"]["sqlstate"]
        assert outcome.error.message == case["error"]["message"]
    else:
        assert outcome.tag == f"COPY {len(case['rows'])}"


@pytest.mark.parametrize("source", ["FILE", "STDIN"])
@pytest.mark.parametrize("null_share", [0, 0.001, 0.2])
@pytest.mark.parametrize("key", ["", "PRIMARY KEY"])
def test_many_integer_rows_are_stored_byte_for_byte(either_loop, source, null_share, key):
    rng = random.Random(1)

    def value(bits):
        return None if rng.random() < null_share else rng.getrandbits(bits) - (1 << bits - 1)

    outcome = either_loop.compare(
        f"CREATE TABLE t (a int2, gone text, b int8, c int4 {key}, unlisted int, d int2);"
        "ALTER TABLE t DROP gone",
        f"COPY t (c, d, b, a) FROM {source}",
        lines((i, value(16), value(64), value(16)) for i in range(8000)),
        piece=8191,
        contents=STORED,
    )
    assert len(outcome.contents[0]) == 8000 and outcome.rows_read > 7000


@pytest.mark.parametrize("last", ["int", "text"])
@pytest.mark.parametrize(
    "bad", ["x\t1\t1", "1\tx\t1", "1\t\\N\t1", "1\t1", "1\t1\t1\t1", "1\t1\t\0"]
)
def test_error_far_into_the_input(either_loop, last, bad):
    outcome = either_loop.compare(
        f"CREATE TABLE t (a int, b int8 NOT NULL, c {last})",
        "COPY t FROM FILE",
        b"1\t22\t333\n" * 20000 + bad.encode() + b"\n1\t2\t3\n",
    )
    assert outcome.error.context.startswith("COPY t, line 20001")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"x\ty\tz\n", "type date"),
        (b"2000-01-01\ty\tz\n", "type integer"),
        (b"x\n", "type date"),
        (b"2000-01-01\t1\n", "missing data"),
        (b"x\t1\tt\t1\n", "extra data"),
        (b"\\N\t-1\tt\nx\t1\tt\n", "not-null"),
        (b"2000-01-01\t-1\tt\n2000-01-01\ty\tt\n", "check constraint"),
        (b"2000-01-01\t-1\tt\n\xff\n", "check constraint"),
    ],
)
def test_errors_come_in_row_and_column_order(either_loop, data, message):
    table = "CREATE TABLE t (a date NOT NULL, b int CHECK (b > 0), c bool)"
    data = amid(data, b"2000-01-01\t1\tt\n")
    assert message in either_loop.compare(table, "COPY t FROM FILE", data).error.message


@pytest.mark.parametrize(
    "data",
    [
        b"x\n2000-01-01\t1\n",
        b"x\t1\n2000-01-01\t1\t1\n",
        b"2000-01-01\tx\n2000-01-01\t12345\t1\n",
        b"x\t1\n\xff\n",
        b"x\t1\r\xff\r",
        b"2000-01-01\t1\n2000-01-01\t1\nx\t1\n",
        b"x" * 300 + b"\t1\n\\N\t" + "é".encode() * 300 + b"\n",
    ],
)
@pytest.mark.since(17)
def test_what_follows_a_skipped_row(either_loop, data):
    good = b"\\N\t1" + data[-1:]
    for placed in data, good * 200 + data, amid(data, good):
        outcome = either_loop.compare(
            "CREATE TABLE t (a date UNIQUE, b int, s serial)",
            "COPY t (a, b) FROM FILE (ON_ERROR ignore, LOG_VERBOSITY verbose)",
            placed,
        )
        assert outcome.notices or outcome.error


@pytest.mark.since(17)
@pytest.mark.parametrize("last", [b"555,2026-01-01", b" " * 600_000 + b"555,2026-01-01\n"], ids=len)
def test_default_marker_of_a_skipped_row_stays_in_that_row(either_loop, last):
    """The server's parser gets the last row, because it lacks a line end or is too long."""
    outcome = either_loop.compare(
        "CREATE TABLE t (amount int DEFAULT -1, day date)",
        "COPY t FROM FILE (FORMAT csv, DEFAULT 'D', ON_ERROR ignore)",
        b"7,2026-01-01\n" * 100 + b"D,bad\n" + last,
        contents=["SELECT amount FROM t WHERE amount <> 7"],
    )
    assert outcome.contents == [[(555,)]] and outcome.rows_read == 100


@pytest.mark.since(18)
def test_reject_limit_counts_every_type_of_column(either_loop):
    table = "CREATE TABLE t (a date, b int)"
    data = amid(b"x\t1\n\\N\tx\n\\N\t1\nx\t1\n", b"\\N\t1\n")
    copy = "COPY t FROM STDIN (ON_ERROR ignore, REJECT_LIMIT {})"
    assert either_loop.compare(table, copy.format(3), data).tag
    assert "REJECT_LIMIT (2)" in either_loop.compare(table, copy.format(2), data).error.message


@pytest.mark.parametrize("source", ["FILE", "STDIN"])
def test_rows_longer_than_the_servers_buffer(either_loop, source):
    rows = (
        amid(b"1\t" + "é".encode() * n + b"\n", b"2\ty\n") for n in (32766, 32767, 9000, 500000)
    )
    outcome = either_loop.compare(
        "CREATE TABLE t (a int, b text)",
        f"COPY t FROM {source}",
        b"".join(rows),
        contents=["SELECT ctid::text, a, md5(b) FROM t"],
    )
    assert outcome.rows_read > 500


@pytest.mark.parametrize("source", ["FILE", "STDIN"])
@pytest.mark.parametrize("form", ["text", "csv"])
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_end_markers_of_each_version(either_loop, source, form, end):
    for marker in b"\\.", b"2\\.", b"2\\\\.", b"\\.x", b'"\\."', b'"' + end + b"\\." + end + b'"':
        for failure in None, b"never mind":
            either_loop.compare(
                "CREATE TABLE t (a text)",
                f"COPY t FROM {source} (FORMAT {form})",
                amid(marker + end, b"1" + end),
                piece=600,
                failure=failure,
            )


@pytest.mark.since(17)
@pytest.mark.parametrize(("bad_column", "backs_off"), [(0, True), (19, False)])
def test_reader_backs_off_while_its_work_is_wasted(either_loop, is_tiny, bad_column, backs_off):
    good = ["1.5"] * 20
    bad = [*good[:bad_column], "x", *good[bad_column + 1 :]]
    table = f"CREATE TABLE t ({', '.join(f'c{i} numeric' for i in range(20))})"
    copy = "COPY t FROM FILE (ON_ERROR ignore)"
    rows_read = either_loop.compare(table, copy, lines([bad] * 10000)).rows_read
    assert (rows_read < (6000 if is_tiny else 5000)) == backs_off
    recovered = either_loop.compare(table, copy, lines([bad] * 1000 + [good] * 9000))
    assert recovered.tag == "COPY 9000" and recovered.rows_read > 7000
