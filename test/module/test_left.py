"""What the module leaves to the server, and the rights that nobody may gain."""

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


# ---- Rights ----


@pytest.mark.parametrize(
    ("grant", "copy", "expected"),
    [
        ("SELECT ON t", "t FROM STDIN", "42501"),
        ("INSERT ON t", "t FROM STDIN", "COPY 2"),
        ("INSERT ON t", "t FROM FILE", "42501"),
        ("INSERT ON t", "t FROM '/no/such/file'", "42501"),
        ("INSERT ON t TO r; GRANT pg_write_server_files", "t FROM FILE", "42501"),
        ("INSERT ON t TO r; GRANT pg_read_server_files", "t FROM FILE", "COPY 2"),
        ("pg_read_server_files", "t FROM FILE", "42501"),
        ("INSERT ON t TO r; GRANT pg_read_server_files", "t FROM PROGRAM 'true'", "42501"),
        ("INSERT ON t TO r; GRANT pg_execute_server_program", "t FROM PROGRAM 'true'", "COPY 0"),
        ("INSERT ON t TO r; GRANT pg_execute_server_program", "t FROM FILE", "42501"),
        ("pg_write_all_data", "t FROM STDIN", "COPY 2"),
        ("INSERT (a) ON t", "t FROM STDIN", "42501"),
        ("INSERT (a) ON t", "t (a, b) FROM STDIN", "42501"),
        ("INSERT (a, b) ON t", "t FROM STDIN", "COPY 2"),
        ("INSERT ON t", "t FROM STDIN WHERE a > 1", "42501"),
        ("INSERT, SELECT (b) ON t", "t FROM STDIN WHERE a > 1", "42501"),
        ("INSERT, SELECT (b) ON t", "t FROM STDIN WHERE t IS NULL", "42501"),
        ("INSERT, SELECT (a) ON t", "t FROM STDIN WHERE a > 1", "COPY 1"),
    ],
)
def test_privileges(shared_session, grant, copy, expected):
    setup = f"{PAIR}; CREATE ROLE r; GRANT {grant} TO r; SET LOCAL ROLE r"
    if expected == "42501":
        assert shared_session.refusal(setup, copy) == expected
    else:
        assert shared_session.compare(setup, f"COPY {copy}", ROWS).tag == expected


@pytest.mark.parametrize(
    ("setup", "sqlstate"),
    [
        ("SET LOCAL ROLE r", "0A000"),
        ("SET LOCAL ROLE r; SET LOCAL row_security = off", "42501"),
        ("SET LOCAL ROLE r; SET TRANSACTION READ ONLY", "0A000"),
        ("SET TRANSACTION READ ONLY", "25006"),
    ],
)
def test_row_security_and_read_only(shared_session, setup, sqlstate):
    table = f"{PAIR}; ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE ROLE r; GRANT ALL ON t TO r"
    assert shared_session.refusal(f"{table}; {setup}", "t FROM STDIN") == sqlstate


def test_file_role_that_is_not_inherited(shared_session):
    setup = f"""{PAIR}; CREATE ROLE r NOINHERIT; GRANT INSERT ON t TO r;
                GRANT pg_read_server_files TO r; SET LOCAL ROLE r"""
    outcome = shared_session.compare(setup, "COPY t FROM FILE", ROWS, left="privilege")
    assert outcome.error.sqlstate == "42501"


@pytest.mark.parametrize(
    ("table", "sqlstate"),
    [
        ("(a int, b int, s serial)", "42501"),
        ("(a int, b int CHECK (private(b)))", "42501"),
        ("(a int, b int, secret text DEFAULT 'hidden', CHECK (a < 2))", "23514"),
        ("(a int, b int, secret text DEFAULT 'hidden' UNIQUE)", "23505"),
    ],
)
def test_sequences_functions_and_other_columns_stay_out_of_reach(shared_session, table, sqlstate):
    outcome = shared_session.compare(
        "CREATE FUNCTION private(int) RETURNS bool STABLE RETURN true;"
        f"REVOKE ALL ON FUNCTION private FROM PUBLIC; CREATE TABLE t {table};"
        "CREATE ROLE r; GRANT INSERT (a, b) ON t TO r; SET LOCAL ROLE r",
        "COPY t (a, b) FROM STDIN",
        ROWS,
    )
    assert outcome.error.sqlstate == sqlstate and "hidden" not in repr(outcome.error)


def test_schema_that_the_role_may_not_use(shared_session):
    setup = f"""{PAIR}; CREATE SCHEMA s; CREATE TABLE s.u (a int, b int);
                CREATE ROLE r; GRANT INSERT ON s.u TO r; SET LOCAL ROLE r"""
    assert shared_session.refusal(setup, "s.u FROM STDIN") == "42501"


def test_read_only_transaction_may_fill_a_temporary_table(shared_session):
    setup = "CREATE TEMP TABLE t (a int, b int); SET TRANSACTION READ ONLY"
    assert shared_session.compare(setup, "COPY t FROM STDIN", ROWS).tag == "COPY 2"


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
