"""What the module leaves to the server."""

import pytest
from module.harness import Session

PAIR = "CREATE TABLE t (a int, b int)"
ROWS = b"1\t2\n3\t4\n"


@pytest.mark.parametrize("where", ["c > 0", "t IS NOT NULL"])
def test_where_on_a_generated_column(shared_session, where):
    table = "CREATE TABLE t (a int, b int, c int GENERATED ALWAYS AS (a + b) STORED)"
    shared_session.compare(table, f"COPY t FROM STDIN WHERE {where}", ROWS, left="generated")


BINARY = b"PGCOPY\n\xff\r\n\0" + bytes(8) + b"\0\1" + b"\0\0\0\4" + b"\0\0\0\7" + b"\xff\xff"


@pytest.mark.parametrize(
    ("copy", "data", "reason", "expected"),
    [
        ("t (a) FROM STDIN (FORMAT binary)", BINARY, "binary", "COPY 1"),
        ("BINARY t (a) FROM FILE", BINARY, "binary", "COPY 1"),
        ("t FROM STDIN (FREEZE)", ROWS, "FREEZE", "55000"),
        ("t FROM STDIN (FREEZE) WHERE now()::time(9) IS NOT NULL", ROWS, "FREEZE", "55000"),
        ("t FROM STDIN (ON_ERROR set_null)", ROWS, "ON_ERROR", None),
        ("t FROM STDIN (convert_selectively (a))", ROWS, "unknown", "COPY 2"),
        ("t FROM STDIN (novel 1)", ROWS, "unknown", "42601"),
        ("t (a) FROM STDIN (FORMAT csv, QUOTE E'\\r')", b"1\n", "line end", "COPY 1"),
        ("missing FROM STDIN", ROWS, "does not exist", "42P01"),
        ("missing.t FROM STDIN", ROWS, "does not exist", "3F000"),
    ],
)
def test_statement_is_left(shared_session, copy, data, reason, expected):
    setup = "CREATE TABLE t (a int, b int DEFAULT 9)"
    outcome = shared_session.compare(setup, f"COPY {copy}", data, left=reason)
    assert expected in (None, outcome.tag or outcome.error.sqlstate)


def test_table_without_columns(shared_session):
    outcome = shared_session.compare("CREATE TABLE t ()", "COPY t FROM STDIN", b"\n", left="empty")
    assert outcome.tag == "COPY 1"


@pytest.mark.parametrize(
    ("copy", "sqlstate"),
    [
        ("t FROM STDIN (NULL 'a', NULL 'b')", "42601"),
        ("t FROM STDIN (NULL 'a', NULL 'b') WHERE c = 1", "42703"),
        ("t (c) FROM STDIN WHERE a", "42804"),
        ("t FROM STDIN WHERE a IN (SELECT 1)", "0A000"),
        ("t FROM STDIN WHERE sum(a) > 0", "42803"),
        ("t FROM STDIN WHERE 1 / 0 = 1", "22012"),
        ("t FROM STDIN (ENCODING 'none')", "22023"),
        ("t (a, a) FROM STDIN", "42701"),
        ("t (xmin) FROM STDIN", "42703"),
        ("t (a) FROM STDIN CSV FORCE NULL b", "42P10"),
        ("t FROM '/no/such/file'", "58P01"),
        ("t FROM '.'", "42809"),
    ],
)
def test_invalid_statement_gives_the_servers_error(shared_session, copy, sqlstate):
    assert shared_session.refusal(PAIR, copy) == sqlstate


def test_freeze_with_an_open_cursor(session):
    session.run(f"BEGIN; {PAIR}; DECLARE c CURSOR FOR SELECT 1; DECLARE d CURSOR FOR SELECT 1")
    outcome = session.copy("COPY t FROM STDIN (FREEZE)", ROWS)
    assert outcome.error.sqlstate == "25000" and "FREEZE" in outcome.verdicts[0]


def test_multibyte_database(cluster, session):
    session.run("CREATE DATABASE euc ENCODING 'EUC_JP' TEMPLATE template0")
    with Session(cluster, dbname="euc") as euc:
        outcome = euc.compare(PAIR, "COPY t FROM STDIN", b"1\t\xa4\n", left="multibyte")
        assert outcome.error.sqlstate == "22021"


def test_parallel_worker_may_not_write(session):
    setup = f"""{PAIR}; SET LOCAL debug_parallel_query = regress;
                CREATE FUNCTION f() RETURNS int PARALLEL SAFE LANGUAGE plpgsql
                AS $$ BEGIN COPY t FROM '/dev/null'; RETURN 1; END $$"""
    assert session.compare(setup, "SELECT f()", left="parallel").error.sqlstate == "25000"


def test_temporary_table_of_another_session(cluster, session):
    with Session(cluster) as other:
        other.run("CREATE TEMP TABLE theirs AS SELECT 1 a, 2 b")
        [(schema,)] = other.run("SELECT pg_my_temp_schema()::regnamespace::text")
        copy = f"COPY {schema}.theirs FROM STDIN"
        assert session.compare(PAIR, copy, ROWS, servers_loop="plain heap").error
