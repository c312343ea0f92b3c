"""Loads in which pgint parses the rows and the server's loop inserts them.

This needs PostgreSQL 18. Older versions leave these statements wholly to the server.
"""

import random

import pytest
from module.harness import STORED, lines

PAIR = "CREATE TABLE t (a int, b int)"
ROWS = lines((i, i % 7) for i in range(1200))
# seen() counts the rows that COPY has written so far.
SEEN = """CREATE FUNCTION seen() RETURNS int VOLATILE LANGUAGE plpgsql
          AS 'BEGIN RETURN (SELECT count(*) FROM t); END';"""
# outer_() looks stable. It is volatile only once inlined, with inner_()'s default filled in.
HIDDEN = f"""{SEEN}
    CREATE FUNCTION inner_(x int DEFAULT seen()) RETURNS int STABLE LANGUAGE plpgsql
    AS 'BEGIN RETURN x; END';
    CREATE FUNCTION outer_() RETURNS int STABLE LANGUAGE sql AS 'SELECT inner_()';"""
PARTITIONED = "CREATE TABLE t (a int, b int) PARTITION BY LIST (b);"


def trigger(when, body, table=PAIR):
    return (
        f"{table}; CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN {body}; RETURN NEW; END $$; CREATE TRIGGER f {when} EXECUTE FUNCTION f()"
    )


BEFORE = "BEFORE INSERT ON t FOR EACH ROW"
# Name: (setup, part of pgint's reason for the route, the expected command tag or SQLSTATE).
TABLES = {
    "volatile default": (
        f"{SEEN} CREATE TABLE t (a int, b int, c int DEFAULT seen())",
        "default",
        "COPY 1200",
    ),
    "volatile default of a type": (
        f"{SEEN} CREATE DOMAIN d AS int DEFAULT seen(); CREATE TABLE t (a int, b int, c d)",
        "default",
        "COPY 1200",
    ),
    "volatile default, once inlined": (
        f"{HIDDEN} CREATE TABLE t (a int, b int, c int DEFAULT outer_())",
        "default",
        "COPY 1200",
    ),
    "trigger changes rows": (trigger(BEFORE, "NEW.b = -NEW.a"), "triggers", "COPY 1200"),
    "trigger drops rows": (
        trigger(BEFORE, "IF NEW.b > 0 THEN RETURN NULL; END IF"),
        "triggers",
        "COPY 172",
    ),
    "trigger fails": (trigger(BEFORE, "NEW.b = 1 / (NEW.a - 700)"), "triggers", "22012"),
    "trigger loads another table": (
        "CREATE TABLE u (a int);"
        + trigger(
            BEFORE,
            "IF NEW.a = 99 THEN SET LOCAL pgint.explain = off; COPY u FROM PROGRAM 'seq 999';"
            " END IF; NEW.b = (SELECT count(*) FROM u WHERE NEW.a = 100)",
        ),
        "triggers",
        "COPY 1200",
    ),
    "transition table": (
        trigger(
            "AFTER INSERT ON t REFERENCING NEW TABLE added",
            "RAISE NOTICE '%', (SELECT sum(a) FROM added)",
        ),
        "triggers",
        "COPY 1200",
    ),
    "one trigger of two disabled": (
        trigger(BEFORE, "NEW.b = 0") + f"; CREATE TRIGGER g {BEFORE} EXECUTE FUNCTION nothing();"
        "ALTER TABLE t DISABLE TRIGGER g",
        "triggers",
        "COPY 1200",
    ),
    "foreign key": (
        "CREATE TABLE p (a int PRIMARY KEY); INSERT INTO p SELECT generate_series(0, 999);"
        "CREATE TABLE t (a int REFERENCES p, b int)",
        "foreign keys",
        "23503",
    ),
    "deferrable key": ("CREATE TABLE t (a int, b int UNIQUE DEFERRABLE)", "triggers", "23505"),
    "partitioned": (
        f"{PARTITIONED} CREATE TABLE p PARTITION OF t DEFAULT",
        "partitioned",
        "COPY 1200",
    ),
    "no partition for a row": (
        f"{PARTITIONED} CREATE TABLE p PARTITION OF t FOR VALUES IN (0, 1, 2, 3)",
        "partitioned",
        "23514",
    ),
    "foreign": (
        "CREATE EXTENSION file_fdw; CREATE SERVER s FOREIGN DATA WRAPPER file_fdw;"
        "CREATE FOREIGN TABLE t (a int, b int) SERVER s OPTIONS (filename '/dev/null')",
        "foreign",
        "0A000",
    ),
    "view": ("CREATE TABLE p (a int, b int); CREATE VIEW t AS TABLE p", "view", "42809"),
    "view with a trigger": (
        trigger(
            "INSTEAD OF INSERT ON t FOR EACH ROW",
            "INSERT INTO p VALUES (NEW.b, NEW.a)",
            "CREATE TABLE p (a int, b int); CREATE VIEW t AS TABLE p",
        ),
        "view",
        "COPY 1200",
    ),
    "materialized view": ("CREATE MATERIALIZED VIEW t AS SELECT 1 a, 2 b", "plain heap", "42809"),
    "other access method": (
        f"CREATE ACCESS METHOD other TYPE TABLE HANDLER heap_tableam_handler;{PAIR} USING other",
        "plain heap",
        "COPY 1200",
    ),
    "stored column": (
        "CREATE TABLE t (a int, b int, c int GENERATED ALWAYS AS (a + b) STORED)",
        "generated",
        "COPY 1200",
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_table(shared_session, name):
    setup, reason, expected = TABLES[name]
    outcome = shared_session.compare(
        setup, "COPY t (a, b) FROM STDIN", ROWS, servers_loop=reason, contents=["TABLE t"]
    )
    assert (outcome.tag or outcome.error.sqlstate) == expected
    assert outcome.error or outcome.rows_read == 1199 or shared_session.server.version < 18


@pytest.mark.since(18)
def test_virtual_column(shared_session):
    table = "CREATE TABLE t (a int, b int, c int GENERATED ALWAYS AS (a + b) CHECK (c < 900))"
    outcome = shared_session.compare(table, "COPY t FROM STDIN", ROWS, servers_loop="generated")
    assert outcome.error.sqlstate == "23514"


@pytest.mark.parametrize(
    ("where", "reason", "loaded"),
    [
        ("seen() < 100", "WHERE is volatile", 100),
        ("outer_() < 1", "WHERE is volatile", 1),
        ("tableoid > 0 AND now()::time(9) IS NULL", "system column", 0),
    ],
)
def test_where(shared_session, where, reason, loaded):
    copy = f"COPY t FROM STDIN WHERE {where}"
    outcome = shared_session.compare(HIDDEN + PAIR, copy, ROWS, servers_loop=reason)
    assert outcome.tag == f"COPY {loaded}"


def test_freeze_of_a_partitioned_table(session):
    session.run(f"BEGIN; {PARTITIONED}")
    assert "FREEZE on a partitioned" in session.copy("COPY t FROM STDIN (FREEZE)").error.message


@pytest.mark.since(18)
@pytest.mark.parametrize("longest_run", [1, 300])
def test_rows_switch_among_many_partitions(session, longest_run):
    rng = random.Random(longest_run)
    columns = ["k int", "id uuid", "at timestamptz", "price numeric(9,2)", "note text"]
    setup = f"CREATE TABLE t ({', '.join(columns)}) PARTITION BY LIST (k); CREATE INDEX ON t (at);"
    for k in range(50):
        setup += f"""CREATE TABLE p{k} ({", ".join(rng.sample([*columns, "gone int"], 6))});
                     ALTER TABLE p{k} DROP gone;
                     ALTER TABLE t ATTACH PARTITION p{k} FOR VALUES IN ({k});"""
        # A BEFORE trigger makes this partition take its rows one at a time, between the others'
        # batches.
        if k % 10 == 0:
            setup += f"CREATE TRIGGER f BEFORE INSERT ON p{k} FOR ROW EXECUTE FUNCTION nothing();"
    keys = []
    while len(keys) < 12000:
        keys += [rng.randrange(50)] * rng.randint(1, longest_run)
    rows = (
        (
            k,
            rng.randbytes(16).hex(),
            f"2026-03-{i % 31 + 1:02} 02:30",
            i / 8,
            "n" * (i % 200) or None,
        )
        for i, k in enumerate(keys)
    )
    outcome = session.compare(
        setup + "SET LOCAL TimeZone = 'Europe/Berlin'",
        "COPY t FROM FILE",
        lines(rows),
        servers_loop="partitioned",
        contents=[
            *(STORED[0].replace("'t'", f"'p{k}'") for k in range(50)),
            *(f"SELECT bt_index_check('p{k}_at_idx', true)::text" for k in range(50)),
        ],
    )
    assert sum(map(len, outcome.contents[:50])) == len(keys) == outcome.rows_read + 1
