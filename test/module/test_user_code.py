"""User functions run at many points of a COPY, and can change what pgint has already checked."""

import psycopg
import pytest
from module.harness import CONTENTS, FORCE_SERVERS_LOOP, lines, wait_for

# act() runs the statement in the setting test.action, once. It claims to be immutable, so that the
# server calls it wherever it simplifies an expression.
SETUP = """
    CREATE FUNCTION run(action text) RETURNS bool LANGUAGE plpgsql AS $$ BEGIN
        PERFORM set_config('test.action', '', true); EXECUTE action; RETURN true; END $$;
    CREATE FUNCTION act() RETURNS bool IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN
        RETURN coalesce(current_setting('test.action', true), '') = ''
               OR public.run(current_setting('test.action')); END $$;
    CREATE FUNCTION act_at(n int) RETURNS bool IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN
        IF n = 500 THEN RETURN public.act(); END IF; RETURN true; END $$;
    CREATE FUNCTION few() RETURNS bool STABLE LANGUAGE plpgsql
        AS 'BEGIN RETURN (SELECT count(*) FROM t) < 1100; END';
    CREATE FUNCTION suppress() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
    CREATE DOMAIN acting AS int CHECK (act_at(VALUE));
    CREATE DOMAIN number AS int; CREATE DOMAIN words AS text;
    CREATE TABLE t (n int, m {m}, a number, b words, at timestamptz {more});
    CREATE TABLE parent (LIKE t) PARTITION BY RANGE (n);
    CREATE ROLE reader BYPASSRLS; CREATE ROLE tenant; CREATE ROLE stranger;
    GRANT INSERT, SELECT ON t TO tenant; GRANT SELECT ON t TO reader;
    ALTER TABLE t ENABLE ROW LEVEL SECURITY"""

# Name: (m's type, further columns, further setup, a condition for WHERE).
MOMENTS = {
    "analysing WHERE": ("int", "", "", "'{500}'::acting[] IS NOT NULL"),
    "simplifying WHERE": ("int", "", "", "act()"),
    "simplifying a default": ("int", ", d bool DEFAULT act()", "", "true"),
    "opening an index": ("int", "", "CREATE INDEX ON t (n) WHERE act()", "true"),
    "preparing a check": ("int", ", CHECK (act())", "", "true"),
    "an input function": ("acting", "", "", "true"),
    "evaluating WHERE": ("int", "", "", "act_at(n)"),
    "a check": ("int", ", CHECK (act_at(n))", "", "true"),
    "an index": ("int", "", "CREATE INDEX ON t (act_at(n))", "true"),
}
ACTIONS = {
    "a role with row security": "SET LOCAL ROLE tenant",
    "a role without privileges": "SET LOCAL ROLE stranger",
    "read-only": "SET TRANSACTION READ ONLY",
    "a trigger": "CREATE TRIGGER f BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION suppress()",
    "a volatile WHERE": "ALTER FUNCTION few VOLATILE",
    "a check on a domain": "ALTER DOMAIN number ADD CHECK (VALUE NOT IN (505, 1010)) NOT VALID",
    "NOT NULL on a domain": "ALTER DOMAIN words SET NOT NULL",
    "a partition's bounds": "ALTER TABLE parent ATTACH PARTITION t FOR VALUES FROM (0) TO (1200)",
    "the time zone": "SET LOCAL TimeZone = 'Asia/Tokyo'",
}
ROWS = lines((n, n, n, None if n % 520 == 519 else "b", "2026-01-02 03:04:05") for n in range(1300))


def compare(session, moment, action, role="NONE", where="true"):
    m, more, setup, condition = MOMENTS[moment]
    if session.forces_servers_loop:
        setup += f"; {FORCE_SERVERS_LOOP}"
    return session.agree(
        f"""{SETUP.format(m=m, more=more)}; {setup};
            SET LOCAL test.action = $${action}$$; SET LOCAL ROLE {role}""",
        f"COPY t (n, m, a, b, at) FROM STDIN WHERE {condition} AND {where}",
        ROWS,
        ["SELECT cmin::text, n, at FROM t", "SHOW test.action", *CONTENTS[1:]],
    )


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("moment", MOMENTS)
def test_any_change_at_any_moment(either_loop, moment, action):
    where = "(n % 100 > 0 OR few())" if action == "a volatile WHERE" else "true"
    outcome = compare(either_loop, moment, ACTIONS[action], where=where)
    assert outcome.error or outcome.contents[1] == [("",)], "the action has run"


@pytest.mark.parametrize("moment", ["analysing WHERE", "simplifying WHERE"])
@pytest.mark.parametrize(
    ("role", "action", "expected"),
    [
        ("reader", "SET LOCAL ROLE tenant", "0A000"),
        ("NONE", "SET LOCAL ROLE reader", "42501"),
        ("NONE", "SET TRANSACTION READ ONLY", "25006"),
        ("tenant", "RESET ROLE", "COPY 1300"),
    ],
)
def test_rights_are_checked_after_where(either_loop, moment, role, action, expected):
    outcome = compare(either_loop, moment, action, role)
    assert (outcome.tag or outcome.error.sqlstate) == expected


def test_domain_gains_a_constraint_in_mid_load(either_loop):
    outcome = compare(either_loop, "evaluating WHERE", ACTIONS["a check on a domain"])
    assert outcome.error.context == 'COPY t, line 506, column a: "505"'


def test_table_becomes_a_partition_amid_rows_that_need_no_function(session):
    action = "ALTER TABLE parent ATTACH PARTITION t FOR VALUES FROM (0) TO (502)"
    outcome = session.compare(
        f"""{SETUP.format(m="int", more=", d bool")};
            CREATE FUNCTION late() RETURNS bool STABLE LANGUAGE plpgsql
                AS 'BEGIN RETURN act(); END';
            ALTER TABLE t ALTER d SET DEFAULT late();
            SET LOCAL test.action = '{action}'""",
        "COPY t (n, d) FROM STDIN (DEFAULT 'D')",
        lines((n, "D" if n == 500 else "t") for n in range(600)),
    )
    assert outcome.error.context == 'COPY t, line 503: "502\tt"'


def test_another_session_validates_constraints_in_mid_load(session, observer):
    """pgint must not use a tuple descriptor that the server has freed.

    After each VALIDATE, the server rebuilds the table's descriptor as soon as the load opens
    another table. A slot pins the first descriptor, but the second is freed once the type cache
    releases it. With 200 columns its memory comes from malloc, and the next wide table reuses it.
    """
    more = [f"c{i} int" for i in range(200)]
    observer.run(f"CREATE SCHEMA others; ALTER TABLE kept ADD {', ADD '.join(more)}")
    for first in 0, 1000:
        observer.run(f"ALTER TABLE kept ADD CONSTRAINT from_{first} CHECK (a >= 0) NOT VALID")
        for a in range(first, first + 4):
            observer.run(f"CREATE TABLE others.for_{a} (a text, b text, {', '.join(more)})")
    observer.run("""CREATE FUNCTION others.open(a int) RETURNS bool STABLE LANGUAGE plpgsql AS $$
        BEGIN
            IF a % 1000 < 4 THEN EXECUTE 'TABLE others.for_' || a; END IF;
            IF a = 500 THEN EXECUTE 'SELECT (json_populate_record(NULL::kept, ''{}'')).a'; END IF;
            RETURN a BETWEEN 0 AND 1999;
        END $$""")

    rows = [(a, None if a % 7 == 0 else -a) for a in range(2000)]
    session.start("COPY kept (a, b) FROM STDIN WHERE others.open(a)")
    for first in 0, 1000:
        observer.run(f"ALTER TABLE kept VALIDATE CONSTRAINT from_{first}")
        session.send([lines(rows[first : first + 1000])])
        written = f"SELECT 1 FROM pg_stat_progress_copy WHERE tuples_processed > {first}"
        wait_for(lambda written=written: observer.run(written))
    assert session.finish().tag == "COPY 2000"
    assert observer.run("SELECT a, b FROM kept ORDER BY a") == rows
    observer.run("DROP SCHEMA others CASCADE")


def test_another_session_starts_to_detach_the_partition(session, observer):
    """DETACH CONCURRENTLY copies the partition's bounds into a CHECK constraint.

    COPY sees that constraint once the load opens another table, and tests it before the bounds.
    """

    def load(enabled):
        observer.run("""CREATE SCHEMA s; CREATE TABLE s.parent (a int) PARTITION BY RANGE (a);
            CREATE TABLE s.t PARTITION OF s.parent FOR VALUES FROM (0) TO (1500);
            CREATE FUNCTION s.open(a int) RETURNS bool STABLE LANGUAGE plpgsql
                AS 'BEGIN IF a = 1100 THEN PERFORM FROM kept; END IF; RETURN true; END'""")
        session.run(f"SET pgint.enabled = {enabled}")
        session.start("COPY s.t FROM STDIN WHERE s.open(a)")
        observer.run("SET lock_timeout = 50")
        with pytest.raises(psycopg.errors.LockNotAvailable):
            observer.run("ALTER TABLE s.parent DETACH PARTITION s.t CONCURRENTLY")
        session.send([lines([a] for a in range(2000))])
        error = session.finish().error
        observer.run("RESET lock_timeout; DROP SCHEMA s CASCADE")
        return error

    error = load(True)
    assert error == load(False) and error.sqlstate == "23514"


@pytest.mark.parametrize("trigger", ["", FORCE_SERVERS_LOOP])
def test_negated_comparison(session, trigger):
    """Not compared with COPY, where some minor versions say "cache lookup failed for
    function 0".
    """
    session.run(f"BEGIN; CREATE TABLE t (n int); {trigger}")
    outcome = session.copy("COPY t FROM STDIN WHERE NOT (n > 1)", b"1\n2\n0\n")
    assert outcome.tag == "COPY 2" and session.run("TABLE t") == [(1,), (0,)]
