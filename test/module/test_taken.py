"""Each kind of statement that pgint's own loop takes."""

import random

import pytest
from module.harness import LOADING, STORED, Session, amid, lines

PAIR = "CREATE TABLE t (a int, b int)"
ROWS = b"1\t2\n3\t\\N\n-5\t6\n"
PLAIN = "t FROM STDIN"
# told() raises a notice with the number of rows that COPY has written so far.
SEEN = """CREATE FUNCTION told() RETURNS bool VOLATILE LANGUAGE plpgsql
          AS 'BEGIN RAISE NOTICE ''%'', (SELECT count(*) FROM t); RETURN true; END';"""
NOISY = """CREATE FUNCTION noisy(v int) RETURNS bool STABLE LANGUAGE plpgsql
           AS 'BEGIN RAISE NOTICE ''saw %'', v; RETURN true; END';"""
PARTITION = "CREATE TABLE p (b int, a int) PARTITION BY {}; CREATE TABLE t (a int, b int);"
PARTITION += "ALTER TABLE p ATTACH PARTITION t FOR VALUES {}"
DISABLED = "; CREATE TRIGGER f {} EXECUTE FUNCTION nothing(); ALTER TABLE t DISABLE TRIGGER ALL"
BEFORE = DISABLED.format("BEFORE INSERT ON t FOR EACH ROW")

# Name: (setup, what follows COPY, data, the expected command tag or SQLSTATE).
CASES = {
    "logged": (PAIR, "t FROM FILE", ROWS, "COPY 3"),
    "unlogged": ("CREATE UNLOGGED TABLE t (a int, b int)", "t FROM STDIN", ROWS, "COPY 3"),
    "temporary": ("CREATE TEMP TABLE t (a int, b int)", "t FROM STDIN", ROWS, "COPY 3"),
    "parent": (f"{PAIR}; CREATE TABLE c () INHERITS (t)", "t FROM STDIN", ROWS, "COPY 3"),
    "rule": (
        f"{PAIR}; CREATE RULE r AS ON INSERT TO t DO INSTEAD NOTHING",
        "t FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "old syntax": (PAIR, "t FROM STDIN CSV HEADER QUOTE '|'", b"a,b\n|1|,2\n", "COPY 1"),
    "harmless options": (PAIR, "t FROM STDIN (FREEZE off, ENCODING 'utf-8')", ROWS, "COPY 3"),
    "column list": (PAIR, "t (b, a) FROM STDIN", ROWS, "COPY 3"),
    "dropped and added columns": (
        "CREATE TABLE t (x text, a int, y int8); INSERT INTO t VALUES ('x', 0, 0);"
        "ALTER TABLE t DROP x, DROP y, ADD b int DEFAULT 9",
        "t FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "many types": (
        "CREATE TYPE mood AS ENUM ('ok'); CREATE TYPE pair AS (a int, b text);"
        "CREATE TABLE t (a oid, b numeric(4,1), c timestamptz, d char(3), e int[], f jsonb,"
        ' g bytea, h uuid, i mood, j pair, k int4range, l name, m float8, n "char")',
        "t FROM STDIN",
        b'-1\t1.26\t2020-01-01 00:00+02\ta\t{1,2}\t{"a":1}\t\\\\x00ff\t'
        + b"0" * 32
        + b"\tok\t(1,x)\t[1,3]\tn\t1e3\tc\n",
        "COPY 1",
    ),
    "domain over int": (
        "CREATE DOMAIN d AS int CHECK (VALUE > 0); CREATE TABLE t (a d, b int)",
        "t FROM STDIN",
        ROWS,
        "23514",
    ),
    "domain refuses null": (
        "CREATE DOMAIN d AS int NOT NULL; CREATE TABLE t (a int, b d)",
        "t FROM STDIN",
        ROWS,
        "23502",
    ),
    "defaults": (
        "CREATE SEQUENCE q; CREATE DOMAIN d AS int DEFAULT 7;"
        "CREATE TABLE t (s serial, a int, i int8 GENERATED ALWAYS AS IDENTITY, b int, d d,"
        " n text DEFAULT 'n' || nextval('q'), m int DEFAULT nextval('q'), u text DEFAULT user)",
        "t (a, b) FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "identity given": (
        "CREATE TABLE t (a int GENERATED ALWAYS AS IDENTITY, b int)",
        "t FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "volatile default not used": (
        "CREATE TABLE t (a int DEFAULT random(), b int)",
        "t FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "default fails": (
        "CREATE SEQUENCE q MAXVALUE 2; CREATE TABLE t (a int, b int, c int DEFAULT nextval('q'))",
        "t (a, b) FROM STDIN",
        ROWS,
        "2200H",
    ),
    "marker": (
        "CREATE TABLE t (a serial, b text DEFAULT 'x')",
        "t FROM STDIN (DEFAULT '\\D')",
        b"\\D\t\\D\n7\t\\N\n\\D\t\\\\D\n",
        "COPY 3",
    ),
    "marker's default fails": (
        "CREATE SEQUENCE q MAXVALUE 2; CREATE TABLE t (a int DEFAULT nextval('q'))",
        "t FROM STDIN (DEFAULT '\\D')",
        b"\\D\n" * 3,
        "2200H",
    ),
    "marker without default": (PAIR, "t FROM STDIN (DEFAULT 'D')", b"1\tD\n", "22P04"),
    "marker before a bad field": (
        "CREATE TABLE t (a serial, b int, c date)",
        "t FROM STDIN (DEFAULT 'D', ON_ERROR ignore)",
        b"D\tx\t\\N\nD\t1\tx\nD\t1\t\\N\n",
        "COPY 1",
    ),
    "not null": ("CREATE TABLE t (a int, b int NOT NULL)", "t FROM STDIN", ROWS, "23502"),
    "not null, not valid": (
        f"{PAIR}; ALTER TABLE t ADD NOT NULL b NOT VALID",
        "t FROM STDIN",
        ROWS,
        "23502",
    ),
    "not null, not listed": (
        "CREATE TABLE t (a int, b int, c int NOT NULL)",
        "t (a, b) FROM STDIN",
        ROWS,
        "23502",
    ),
    "check": ("CREATE TABLE t (a int CHECK (a > 0), b int)", "t FROM STDIN", ROWS, "23514"),
    "check not enforced": (
        "CREATE TABLE t (a int CHECK (a > 0) NOT ENFORCED, b int)",
        "t FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "check on tableoid": (
        "CREATE TABLE t (a int, b int, CHECK (tableoid::regclass::text = 't'))",
        "t FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "notices from checks": (
        f"{NOISY} CREATE DOMAIN d AS int CHECK (noisy(VALUE));"
        "CREATE TABLE t (a d, b int CHECK (noisy(b)))",
        "t FROM STDIN (ON_ERROR ignore) WHERE noisy(-a)",
        ROWS + b"7\tx\n",
        "COPY 3",
    ),
    "where": (PAIR, "t FROM STDIN WHERE a > 0 AND b IS NOT NULL", ROWS, "COPY 1"),
    "where false": (PAIR, "t FROM STDIN WHERE 1 = 2", ROWS, "COPY 0"),
    "where null": (PAIR, "t FROM STDIN WHERE null", ROWS, "COPY 0"),
    "where true": (PAIR, "t FROM STDIN WHERE true", ROWS, "COPY 3"),
    "where false still converts": (PAIR, "t FROM STDIN WHERE false", b"1\tx\n", "22P02"),
    "where on the whole row": (PAIR, "t FROM STDIN WHERE t IS NOT NULL", ROWS, "COPY 2"),
    "where fails": (PAIR, "t FROM STDIN WHERE 1 / (a - 3) < 9", ROWS, "22012"),
    "where before check": (
        "CREATE TABLE t (a int CHECK (a > 0), b int)",
        "t FROM STDIN WHERE a > 0",
        ROWS,
        "COPY 2",
    ),
    "where on a default": (
        "CREATE TABLE t (a int, b int, s serial)",
        "t (a, b) FROM STDIN WHERE s <> 2",
        ROWS,
        "COPY 2",
    ),
    "where reads the table": (
        f"{PAIR}; CREATE FUNCTION seen() RETURNS int8 STABLE RETURN (SELECT count(*) FROM t)",
        "t FROM STDIN WHERE seen() = 0",
        ROWS * 500,
        "COPY 1500",
    ),
    "unique": ("CREATE TABLE t (a int UNIQUE, b int)", "t FROM STDIN", ROWS * 2, "23505"),
    "unique, then a bad row after the write": (
        "CREATE TABLE t (a int UNIQUE, b int)",
        "t FROM STDIN",
        ROWS * 334 + b"x\n",
        "23505",
    ),
    "unique, then a bad row before the write": (
        "CREATE TABLE t (a int UNIQUE, b int)",
        "t FROM STDIN",
        ROWS * 333 + b"x\n",
        "22P02",
    ),
    "unique, among long rows": (
        "CREATE TABLE t (a int UNIQUE, b text)",
        "t FROM STDIN",
        (b"1\t" + b"x" * 21843 + b"\n") * 3 + b"x\n",
        "23505",
    ),
    "exclusion": (
        "CREATE TABLE t (r int4range, EXCLUDE USING gist (r WITH &&))",
        "t FROM STDIN",
        b"[1,3)\n[3,5)\n[4,6)\n",
        "23P01",
    ),
    "index expression fails": (
        f"{PAIR}; CREATE INDEX ON t ((1 / (a - 3)))",
        "t FROM STDIN",
        ROWS,
        "22012",
    ),
    "big enough to tempt the toaster": (
        f"CREATE TABLE t ({', '.join(f'c{i} int8' for i in range(300))})",
        "t FROM STDIN",
        lines(range(i, i + 300) for i in range(1100)),
        "COPY 1100",
    ),
    "too big for a page": (
        f"CREATE TABLE t ({', '.join(f'c{i} int8' for i in range(1100))})",
        "t FROM STDIN",
        lines([[1] * 1100] * 2),
        "54000",
    ),
    "volatile check": (
        f"{SEEN} CREATE TABLE t (a int, b int CHECK (told()))",
        PLAIN,
        ROWS,
        "COPY 3",
    ),
    "volatile domain": (
        f"{SEEN} CREATE DOMAIN d AS int CHECK (told()); CREATE TABLE t (a int, b d)",
        PLAIN,
        ROWS,
        "COPY 3",
    ),
    "default of a volatile domain": (
        f"{SEEN} CREATE DOMAIN d AS int CHECK (told());"
        "CREATE TABLE t (a int, b int, c d DEFAULT 1)",
        "t (a, b) FROM STDIN",
        ROWS,
        "COPY 3",
    ),
    "warning from where": (PAIR, "t FROM STDIN WHERE now()::time(9) IS NOT NULL", ROWS, "COPY 3"),
    "partition": (PARTITION.format("RANGE (a)", "FROM (-5) TO (4)"), PLAIN, ROWS, "COPY 3"),
    "out of bounds": (PARTITION.format("RANGE (a)", "FROM (-5) TO (3)"), PLAIN, ROWS, "23514"),
    "null key": (PARTITION.format("RANGE (b)", "FROM (0) TO (9)"), PLAIN, ROWS, "23514"),
    "list partition": (PARTITION.format("LIST (b)", "IN (2, NULL)"), PLAIN, ROWS, "23514"),
    "key computed": (PARTITION.format("LIST ((a * a))", "IN (1, 9, 25)"), PLAIN, ROWS, "COPY 3"),
    "key not listed": (PARTITION.format("LIST (b)", "IN (2)"), "t (a) FROM STDIN", b"1\n", "23514"),
    "bounds after where": (
        PARTITION.format("RANGE (a)", "FROM (0) TO (9)"),
        "t FROM STDIN WHERE a > 0",
        ROWS,
        "COPY 2",
    ),
    "disabled foreign key": (
        "CREATE TABLE p (a int PRIMARY KEY); CREATE TABLE t (a int REFERENCES p, b int);"
        "ALTER TABLE t DISABLE TRIGGER ALL",
        PLAIN,
        ROWS,
        "COPY 3",
    ),
    "referenced table": (
        "CREATE TABLE t (a int UNIQUE, b int); CREATE TABLE r (a int REFERENCES t (a))",
        PLAIN,
        ROWS,
        "COPY 3",
    ),
    "disabled deferrable key": (
        "CREATE TABLE t (a int UNIQUE DEFERRABLE, b int); ALTER TABLE t DISABLE TRIGGER ALL",
        PLAIN,
        ROWS * 2,
        "COPY 6",
    ),
    "disabled trigger after": (PAIR + DISABLED.format("AFTER INSERT ON t"), PLAIN, ROWS, "COPY 3"),
    # Even a disabled BEFORE trigger makes COPY insert rows one at a time.
    "disabled trigger before": (PAIR + BEFORE, PLAIN, ROWS, "COPY 3"),
    "disabled trigger before, unique": (
        "CREATE TABLE t (a int UNIQUE, b int)" + BEFORE,
        PLAIN,
        ROWS * 2 + b"x\n",
        "23505",
    ),
    "disabled trigger before, volatile check": (
        f"{SEEN} CREATE TABLE t (a int, b int CHECK (told())) {BEFORE}",
        PLAIN,
        ROWS,
        "COPY 3",
    ),
    "disabled trigger before, too big for a page": (
        f"CREATE TABLE t ({', '.join(f'c{i} int8' for i in range(1100))}) {BEFORE}",
        PLAIN,
        lines([[None] * 1100] * 3 + [[1] * 1100]),
        "54000",
    ),
    "marker is a name": (
        "CREATE TABLE t (b int DEFAULT 9)",
        "t FROM STDIN (HEADER, DEFAULT 'b')",
        b"b\n1\n",
        "COPY 1",
    ),
}


def oldest_server(name):
    setup, copy, *_ = CASES[name]
    return 18 if "NOT VALID" in setup or "ENFORCED" in setup else 17 if "ON_ERROR" in copy else 16


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.since(oldest_server(name))) for name in CASES]
)
def test_taken(shared_session, name):
    setup, copy, data, expected = CASES[name]
    outcome = shared_session.compare(setup, f"COPY {copy}", data)
    assert (outcome.tag or outcome.error.sqlstate) == expected
    # Repeat with enough rows to reach pgint's reader, and to fill more than one batch of inserts.
    if len(data) < 1000:
        outcome = shared_session.compare(setup, f"COPY {copy}", data * 400)
        assert outcome.error or outcome.rows_read > 300


@pytest.mark.parametrize("extra", ["", BEFORE, "; CREATE INDEX ON t (a)"])
@pytest.mark.parametrize("origin", ["", "SAVEPOINT older; TRUNCATE t; RELEASE older; TRUNCATE t"])
def test_freeze(session, origin, extra):
    def load(enabled):
        session.run(f"BEGIN; SET LOCAL pgint.enabled = {enabled}; CREATE EXTENSION pg_visibility")
        session.run(f"{PAIR} {extra}; {origin}")
        outcome = session.copy("COPY t FROM STDIN (FREEZE)", ROWS * 1000)
        assert "own loop" in outcome.detail or not enabled
        found = [session.run(query) for query in (*STORED, "SELECT * FROM pg_visibility('t')")]
        session.run("ROLLBACK")
        return found

    ours, theirs = load(True), load(False)
    # When COPY inserts rows one at a time, it does not set the visibility map. VACUUM does later.
    assert ours[0] == theirs[0] and (ours[1] == theirs[1] or extra == BEFORE)
    assert all(stored[9] & 3 == 3 for *_, [stored] in ours[0]), "HEAP_XMIN_FROZEN is set"


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("cat {}", "COPY 60000"),
        ("cat {}; exit 3", "38000"),
        ("cat {}; kill -TERM $$", "38000"),
        ("cat {}; echo x; exec yes", "22P02"),
        # COPY stops reading at the end marker. The program's SIGPIPE must not count as a failure.
        ("cat {}; echo '\\.'; exec yes", "COPY 60000"),
        ("no-such-program", "42883"),
    ],
)
def test_program(either_loop, program, expected):
    path = either_loop.server.write("rows", ROWS * 20000)
    outcome = either_loop.compare(PAIR, f"COPY t FROM PROGRAM $p${program.format(path)}$p$")
    assert (outcome.tag or outcome.error.sqlstate) in (expected, expected.replace("42883", "38000"))


@pytest.mark.parametrize("kind", ["int", "numeric"])
def test_indexes_pass_amcheck(session, kind):
    rng = random.Random(2)
    outcome = session.compare(
        f"CREATE TABLE t (a int PRIMARY KEY, b {kind}, c int8);"
        "CREATE INDEX partial ON t (b) INCLUDE (c) WHERE c > 0;"
        "CREATE INDEX computed ON t ((a + c)); CREATE INDEX hashed ON t USING hash (c);"
        "CREATE INDEX ranged ON t USING brin (a);"
        "CREATE INDEX inverted ON t USING gin ((ARRAY[c]))",
        "COPY t FROM FILE",
        lines((i, rng.choice([None, *range(50)]), rng.randint(-999, 999)) for i in range(5000)),
        contents=[
            "SELECT bt_index_parent_check(i::regclass, true, true)::text"
            " FROM unnest('{t_pkey,partial,computed}'::text[]) i",
            "SELECT * FROM verify_heapam('t')",
            "SET LOCAL enable_seqscan = off",
            "SELECT a FROM t WHERE c = 5 ORDER BY a",
            "SELECT a FROM t WHERE ARRAY[c] @> ARRAY[5::int8] ORDER BY a",
        ],
    )
    checked, corruption, _, by_hash, by_gin = outcome.contents
    assert len(checked) == 3 and not corruption
    assert by_hash and by_hash == by_gin


def test_toasted_values(either_loop):
    rng = random.Random(3)
    values = ["short", "z" * 100000, rng.randbytes(3000).hex(), "q" * 3000] * 9
    values.append(rng.randbytes(90000).hex())
    outcome = either_loop.compare(
        "CREATE TABLE t (a int PRIMARY KEY, b text); CREATE INDEX ON t (md5(b))",
        "COPY t FROM STDIN",
        lines(enumerate(values)),
        contents=[
            "SELECT a, b FROM t",
            "SELECT * FROM verify_heapam('t', check_toast => true)",
            "SELECT bt_index_check('t_pkey', true)::text, bt_index_check('t_md5_idx', true)::text",
            "SELECT ctid::text, pg_column_size(b), pg_column_compression(b) FROM t",
        ],
    )
    assert outcome.contents[:2] == [list(enumerate(values)), []]


@pytest.mark.parametrize("database", ["UTF8", "LATIN1", "SQL_ASCII"])
def test_encodings(cluster, session, database):
    name = f"in_{database.lower()}"
    session.run(f"CREATE DATABASE {name} ENCODING '{database}' TEMPLATE template0")
    values = (
        "é".encode(),
        b"\xe9",
        b"\\351",
        b"\\303\\251",
        "ééé".encode(),
        "王".encode(),
        b"\0",
        b"\\0",
    )
    with Session(cluster, dbname=name) as other:
        other.run("SET client_encoding = LATIN1; CREATE EXTENSION pageinspect")
        for encoding in "UTF8", "LATIN1", "SQL_ASCII":
            outcomes = [
                other.compare(
                    "CREATE TABLE t (a int, b varchar(3), c char(4))",
                    f"COPY t FROM STDIN (ENCODING '{encoding}')",
                    amid(b"1\t%b\t%b\n" % (value, value), b"1\ta\tb\n"),
                    contents=STORED,
                )
                for value in values
            ]
            assert any(each.rows_read for each in outcomes) and any(each.error for each in outcomes)


def test_converted_input_longer_than_a_buffer(either_loop):
    data = lines((i, "表ソ" * (i % 9)) for i in range(9000)).decode().encode("sjis")
    table, copy = "CREATE TABLE t (a int, b text)", "COPY t FROM STDIN (ENCODING 'SJIS')"
    assert either_loop.compare(table, copy, data, piece=8191).rows_read > 8000
    assert "line 9001" in either_loop.compare(table, copy, data + b"1\t\x81\n").error.context


def test_from_a_function_that_runs_it_repeatedly(session):
    path = session.server.write("rows", ROWS)
    session.run(f"BEGIN; {PAIR}")
    outcome = session.copy(
        f"""DO $$ DECLARE n int; BEGIN FOR i IN 1..3 LOOP
              COPY t FROM '{path}' WHERE a > 0;
              GET DIAGNOSTICS n = ROW_COUNT;
              ASSERT n = 2 AND (SELECT count(*) FROM t) = 2 * i;
            END LOOP; END $$"""
    )
    assert (outcome.tag, outcome.verdicts) == ("DO", [LOADING] * 3)


@pytest.mark.parametrize("first", [b"a\tb\r\n", b"a\tb\r\n1\t2\r", b"a"])
def test_small_message_and_then_large_ones(session, first):
    data = b"a\tb\r\n" + b"1\t2\r\n" * 30000 + b"1\t2\n"
    session.run(f"BEGIN; {PAIR}")
    session.start("COPY t FROM STDIN (HEADER match)")
    session.send([first, data[len(first) :]])
    error = session.finish().error
    assert (error.message, error.context) == ("literal newline found in data", "COPY t, line 30002")


def test_prepared_statement(session):
    session.run(f"BEGIN; {PAIR}")
    copy = f"COPY t FROM '{session.server.write('rows', ROWS)}' WHERE a > 0"
    assert [session.connection.execute(copy, prepare=True).rowcount for _ in range(3)] == [2] * 3
    assert session.run("SELECT count(*), sum(a) FROM t") == [(6, 12)]
