"""The module must not let a role do anything that COPY would refuse."""

import pytest

PAIR = "CREATE TABLE t (a int, b int)"
ROWS = b"1\t2\n3\t4\n"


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
