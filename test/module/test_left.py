"""What the module leaves to the server, and the rights that nobody may gain."""

import pytest
from module.harness import LOADING, Session

PAIR = "CREATE TABLE t (a int, b int)"
ROWS = b"1\t2\n3\t4\n"
# Sees the rows that COPY has written so far.
SEEN = """CREATE FUNCTION seen() RETURNS int VOLATILE LANGUAGE plpgsql
          AS 'BEGIN RETURN (SELECT count(*) FROM t); END';"""
DOMAIN = f"{SEEN} CREATE DOMAIN d AS int CHECK (seen() >= 0);"
HIDDEN = f"{SEEN} CREATE FUNCTION hidden(n int DEFAULT seen()) RETURNS int IMMUTABLE RETURN n;"
PARTITIONED = "CREATE TABLE {} (a int, b int) PARTITION BY LIST (a);"

# Name: (setup, part of the reason).
TABLES = {
    "volatile default": (f"{SEEN} CREATE TABLE t (a int, b int, c int DEFAULT seen())", "default"),
    "volatile default of a type": (
        f"{SEEN} CREATE DOMAIN d AS int DEFAULT seen(); CREATE TABLE t (a int, b int, c d)",
        "default",
    ),
    "volatile default argument": (
        f"{HIDDEN} CREATE TABLE t (a int, b int, c int DEFAULT hidden())",
        "default",
    ),
    "volatile within nextval": (
        f"{SEEN} CREATE SEQUENCE q0; CREATE SEQUENCE q1;"
        "CREATE TABLE t (a int, b int, c int DEFAULT nextval('q' || seen()))",
        "default",
    ),
    "default of a volatile domain": (
        f"{DOMAIN} CREATE TABLE t (a int, b int, c d DEFAULT 1)",
        "default",
    ),
    "volatile domain": (f"{DOMAIN} CREATE TABLE t (a int, b d)", "volatile check"),
    "volatile base domain": (
        f"{DOMAIN} CREATE DOMAIN e AS d; CREATE TABLE t (a int, b e)",
        "volatile check",
    ),
    "volatile check": (f"{SEEN} CREATE TABLE t (a int, b int CHECK (seen() = 0))", "constraint"),
    "trigger": (
        f"{PAIR}; CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN NEW.b = 0; RETURN NEW; END';"
        "CREATE TRIGGER f BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()",
        "triggers",
    ),
    "foreign key": (
        "CREATE TABLE p (a int PRIMARY KEY); CREATE TABLE t (a int REFERENCES p, b int)",
        "foreign keys",
    ),
    "deferrable key": ("CREATE TABLE t (a int UNIQUE DEFERRABLE, b int)", "triggers"),
    "partitioned": (
        PARTITIONED.format("t") + "CREATE TABLE p PARTITION OF t DEFAULT",
        "partitioned",
    ),
    "partition": (
        PARTITIONED.format("p") + "CREATE TABLE t PARTITION OF p FOR VALUES IN (1)",
        "a partition",
    ),
    "foreign": (
        "CREATE EXTENSION file_fdw; CREATE SERVER s FOREIGN DATA WRAPPER file_fdw;"
        "CREATE FOREIGN TABLE t (a int, b int) SERVER s OPTIONS (filename '/dev/null')",
        "foreign",
    ),
    "view": ("CREATE TABLE p (a int, b int); CREATE VIEW t AS TABLE p", "view"),
    "materialized view": ("CREATE MATERIALIZED VIEW t AS SELECT 1 a, 2 b", "plain heap"),
    "other access method": (
        f"CREATE ACCESS METHOD other TYPE TABLE HANDLER heap_tableam_handler;{PAIR} USING other",
        "plain heap",
    ),
    "row security": (
        f"{PAIR}; ALTER TABLE t ENABLE ROW LEVEL SECURITY;"
        "CREATE ROLE r; GRANT ALL ON t TO r; SET LOCAL ROLE r",
        "row security",
    ),
    "stored column": (
        "CREATE TABLE t (a int, b int, c int GENERATED ALWAYS AS (a + b) STORED)",
        "generated",
    ),
    "virtual column": (
        "CREATE TABLE t (a int, b int, c int GENERATED ALWAYS AS (a + b) VIRTUAL CHECK (c < 5))",
        "generated",
    ),
    "client encoding": (f"{PAIR}; SET LOCAL client_encoding = 'LATIN1'", "encoding"),
    "read only": (f"{PAIR}; SET TRANSACTION READ ONLY", "read-only"),
}


@pytest.mark.parametrize("name", TABLES)
def test_table_is_left(shared_session, name):
    setup, reason = TABLES[name]
    copy = "COPY t (a, b) FROM STDIN"
    shared_session.compare(setup, copy, ROWS, left=reason, contents=["TABLE t"])


@pytest.mark.parametrize(
    ("setup", "kind"),
    [
        ("", "d[]"),
        ("CREATE TYPE c AS (x int, y d[]);", "c"),
        ("CREATE TYPE r AS RANGE (subtype = d);", "r"),
        ("CREATE TYPE r AS RANGE (subtype = d, multirange_type_name = m);", "m"),
        ("CREATE DOMAIN e AS int CHECK (VALUE::d > 0);", "e"),
    ],
)
def test_volatile_domain_within_a_type(shared_session, setup, kind):
    setup = f"{DOMAIN} {setup} CREATE TABLE t (a {kind})"
    shared_session.compare(setup, "COPY t FROM STDIN", b"\\N\n", left="volatile check")


@pytest.mark.parametrize(
    ("change", "copy"),
    [
        ("ALTER FUNCTION s.calm VOLATILE", "(a, b) FROM STDIN"),
        ("ALTER DOMAIN s.d ADD CHECK (random() < 2) NOT VALID", "(a, b) FROM STDIN"),
        ("ALTER DOMAIN s.d SET DEFAULT random()", "(a, b) FROM STDIN"),
        ("ALTER TYPE s.pair ADD ATTRIBUTE z s.wild", "(a, b) FROM STDIN"),
        ("ALTER TABLE s.t ALTER c SET DEFAULT random()", "(a, b) FROM STDIN"),
        ("ALTER TABLE s.t ADD CHECK (random() < 2)", "(a, b) FROM STDIN"),
        ("SELECT", "(b) FROM STDIN"),
        ("SELECT", "(a, b) FROM STDIN (DEFAULT 'D')"),
    ],
)
def test_decision_is_not_remembered_past_a_change(shared_session, session, change, copy):
    session.run(
        """CREATE SCHEMA s; CREATE FUNCTION s.calm() RETURNS bool STABLE RETURN true;
           CREATE DOMAIN s.d AS int CHECK (s.calm()); CREATE TYPE s.pair AS (x s.d);
           CREATE DOMAIN s.wild AS int CHECK (random() < 2);
           CREATE TABLE s.t (a int DEFAULT random(), b s.pair, c s.d)"""
    )
    try:
        for _ in range(2):
            assert session.copy("COPY s.t (a, b) FROM STDIN").verdicts == [LOADING]
        shared_session.run(change)
        [verdict] = session.copy(f"COPY s.t {copy}").verdicts
        assert "volatile" in verdict
    finally:
        session.run("DROP SCHEMA s CASCADE")


def test_domain_whose_check_names_itself(shared_session):
    setup = "CREATE DOMAIN d AS int; ALTER DOMAIN d ADD CHECK (VALUE > 0 OR 1::d > 0);"
    shared_session.compare(setup + "CREATE TABLE t (a d)", "COPY t FROM STDIN", b"1\n")


BINARY = b"PGCOPY\n\xff\r\n\0" + bytes(8) + b"\0\1" + b"\0\0\0\4" + b"\0\0\0\7" + b"\xff\xff"


@pytest.mark.parametrize(
    ("copy", "data", "reason", "expected"),
    [
        ("t (a) FROM STDIN (FORMAT binary)", BINARY, "binary", "COPY 1"),
        ("BINARY t (a) FROM FILE", BINARY, "binary", "COPY 1"),
        ("t (a) FROM PROGRAM 'echo 1'", b"", "PROGRAM", "COPY 1"),
        ("t FROM STDIN (FREEZE)", ROWS, "FREEZE", "55000"),
        ("t FROM STDIN (ENCODING 'LATIN1')", ROWS, "encoding", "COPY 2"),
        ("t FROM STDIN (ENCODING 'none')", ROWS, "encoding", "22023"),
        ("t FROM STDIN (convert_selectively (a))", ROWS, "unknown", "COPY 2"),
        ("t FROM STDIN (novel 1)", ROWS, "unknown", "42601"),
        ("t (a) FROM STDIN (FORMAT csv, QUOTE E'\\r')", b"1\n", "line end", "COPY 1"),
        ("t (b) FROM STDIN (HEADER match, DEFAULT 'b')", b"b\n1\n", "marker", "COPY 1"),
        ("t (b) FROM STDIN (HEADER match, DEFAULT '\\142')", b"\\142\n1\n", "marker", "COPY 1"),
        ("t FROM STDIN WHERE seen() = 0", ROWS, "WHERE is volatile", "COPY 1"),
        ("t FROM STDIN WHERE hidden() = 0", ROWS, "WHERE is volatile", "COPY 1"),
        ("t FROM STDIN WHERE tableoid > 0", ROWS, "system column", None),
        ("t (a, a) FROM STDIN", ROWS, "column list", "42701"),
        ("t (c) FROM STDIN", ROWS, "column list", "42703"),
        ("t (xmin) FROM STDIN", ROWS, "column list", "42703"),
        ("missing FROM STDIN", ROWS, "does not exist", "42P01"),
        ("missing.t FROM STDIN", ROWS, "does not exist", "3F000"),
        ("pg_description FROM STDIN", b"", "plain heap", "COPY 0"),
    ],
)
def test_statement_is_left(shared_session, copy, data, reason, expected):
    setup = f"{HIDDEN} CREATE TABLE t (a int, b int DEFAULT 9)"
    outcome = shared_session.compare(setup, f"COPY {copy}", data, left=reason)
    assert expected in (None, outcome.tag or outcome.error.sqlstate)


def test_table_without_columns(shared_session):
    outcome = shared_session.compare("CREATE TABLE t ()", "COPY t FROM STDIN", b"\n", left="empty")
    assert outcome.tag == "COPY 1"


@pytest.mark.parametrize("where", ["c = 1", "a", "a IN (SELECT 1)", "sum(a) > 0"])
def test_invalid_where_gives_the_servers_error(shared_session, where):
    copy = f"COPY t FROM STDIN (NULL 'a', NULL 'b') WHERE {where}"
    on, off = (shared_session.attempt(enabled, PAIR, copy, ROWS) for enabled in (True, False))
    assert on.error and on == off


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
    outcome = shared_session.compare(
        f"{PAIR}; CREATE ROLE r; GRANT {grant} TO r; SET LOCAL ROLE r",
        f"COPY {copy}",
        ROWS,
        left="privilege" if expected == "42501" else None,
    )
    assert (outcome.tag or outcome.error.sqlstate) == expected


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
    on, off = (shared_session.attempt(on, setup, "COPY s.u FROM STDIN", ROWS) for on in (1, 0))
    assert on == off and on.error.sqlstate == "42501"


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
        other.run("CREATE TEMP TABLE theirs (a int, b int)")
        [(schema,)] = other.run("SELECT pg_my_temp_schema()::regnamespace::text")
        copy = f"COPY {schema}.theirs FROM STDIN"
        assert session.compare(PAIR, copy, ROWS, left="plain heap").error


# ---- Other modules ----


@pytest.mark.parametrize(
    ("order", "left"), [(["watcher", "pgint"], "hook"), (["pgint", "watcher"], None)]
)
def test_other_hooks_see_every_copy_once(cluster, order, left):
    with Session(cluster, order) as session:
        outcome = session.compare(PAIR, "COPY t FROM STDIN WHERE b > 0", ROWS, left=left)
    privileges, statement = (notice.message for notice in outcome.notices)
    assert privileges.startswith("watcher: inserts") and statement == "watcher: COPY 2"


def test_settings(session):
    session.run(f"BEGIN; {PAIR}")
    assert session.copy("COPY t FROM STDIN", ROWS).verdicts == [LOADING]
    assert session.copy(f"COPY t TO '{session.server.folder}/out'").verdicts == []
    session.run("RESET pgint.explain")
    outcome = session.copy("COPY t FROM STDIN", ROWS)
    assert (outcome.tag, outcome.verdicts, outcome.notices) == ("COPY 2", [], [])
    assert session.copy("SET pgint.misspelt = on").error.sqlstate == "42602"
