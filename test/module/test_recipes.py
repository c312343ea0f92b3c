"""What a DBA sees, and the ways of loading the module that docs/postgres.md gives."""

import contextlib
import subprocess

import pytest
from module.harness import LEFT, LOADING, Session, lines

PAIR = "CREATE TABLE t (a int, b int)"
ROWS = b"1\t2\n3\t4\n"
BEHIND = "pgint was loaded behind another module"


def client(cluster, program, *arguments, options="", stdin=None):
    """Runs a client program, and returns its output."""
    return subprocess.check_output(
        [cluster.bin / program, *arguments],
        input=stdin,
        env=cluster.client_environment() | {"PGOPTIONS": options},
        stderr=subprocess.STDOUT,
        text=True,
    )


def preloading(cluster):
    return f"-c session_preload_libraries={cluster.folder}/pgint.so -c pgint.explain=on"


@contextlib.contextmanager
def preloaded(cluster, libraries):
    def restart(setting):
        with cluster.connect() as connection:
            connection.execute(f"ALTER SYSTEM SET shared_preload_libraries = {setting}")
        cluster.stop()
        cluster.start()

    restart(", ".join(f"'{library}'" for library in libraries))
    try:
        yield
    finally:
        restart("DEFAULT")


@pytest.fixture(scope="module")
def dump(cluster):
    """A dump of a small database whose owner is not a superuser.

    The foreign key is declared on the partition. On the parent, pg_restore -j2 could restore it
    before the rows.
    """
    with cluster.connect() as connection:
        connection.execute("CREATE ROLE keeper LOGIN")
        connection.execute("CREATE DATABASE shop OWNER keeper")
    with cluster.connect("keeper", "shop") as connection:
        connection.execute(
            """CREATE TABLE item (id int PRIMARY KEY, name text);
               CREATE TABLE sale (item int, day date) PARTITION BY RANGE (day);
               CREATE TABLE sale_2026 PARTITION OF sale FOR VALUES FROM ('2026-1-1') TO (MAXVALUE);
               ALTER TABLE sale_2026 ADD FOREIGN KEY (item) REFERENCES item;
               INSERT INTO item SELECT i, E'item\t' || i FROM generate_series(1, 3000) i;
               INSERT INTO sale SELECT id, date '2026-01-01' + id FROM item"""
        )
    path = cluster.folder / "shop.dump"
    client(cluster, "pg_dump", "-Fc", "-f", path, "shop")
    return path


def restore(cluster, dump, *arguments, options):
    """Restores the dump, checks that the rows are back, and returns pg_restore's output."""
    digest = "SELECT count(*), sum(hash_record((item, sale))) FROM item JOIN sale ON id = item"
    with cluster.connect(dbname="shop") as connection:
        before = connection.execute(digest).fetchone()
        connection.execute("TRUNCATE item, sale" if "-a" in arguments else "DROP TABLE item, sale")
        printed = client(cluster, "pg_restore", "-d", "shop", *arguments, dump, options=options)
        assert connection.execute(digest).fetchone() == before and before[0] == 3000
    return printed


def loads_both_tables(printed):
    return printed.count(LOADING) == 2 and all(
        f"Table public.{table}, in pgint's own loop" in printed for table in ("item", "sale_2026")
    )


@pytest.mark.parametrize("arguments", [[], ["-j2"], ["-1"], ["-a", "--disable-triggers"]])
def test_restore_as_a_superuser(cluster, dump, arguments):
    assert loads_both_tables(restore(cluster, dump, "-v", *arguments, options=preloading(cluster)))


def test_plain_dump_through_psql(cluster, dump):
    script = client(cluster, "pg_dump", "--clean", "--if-exists", "shop")
    arguments = "-X", "-vON_ERROR_STOP=1", "shop"
    assert loads_both_tables(
        client(cluster, "psql", *arguments, options=preloading(cluster), stdin=script)
    )


def test_restore_as_another_role(cluster, dump):
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        client(cluster, "psql", "-Ukeeper", "-XcSELECT", "shop", options=preloading(cluster))
    assert "permission denied to set parameter" in refusal.value.output

    with cluster.connect() as connection:
        library = cluster.folder / "pgint.so"
        connection.execute(f"ALTER ROLE keeper SET session_preload_libraries = '{library}'")
        printed = restore(cluster, dump, "-v", "-Ukeeper", options="-c pgint.explain=on")
        connection.execute("ALTER ROLE keeper RESET ALL")
    assert loads_both_tables(printed)


def test_restore_behind_pg_stat_statements_warns_once(cluster, dump):
    with preloaded(cluster, ["pg_stat_statements"]):
        printed = restore(cluster, dump, "-v", options=preloading(cluster))
    assert printed.count(BEHIND) == 1 and printed.count(LEFT) == 2


def test_restore_with_pgint_listed_first(cluster, dump):
    libraries = cluster.folder / "pgint.so", "pg_stat_statements"
    with preloaded(cluster, libraries), cluster.connect() as connection:
        connection.execute("BEGIN; CREATE EXTENSION pg_stat_statements")
        connection.execute("SELECT pg_stat_statements_reset()")
        printed = restore(cluster, dump, "-v", "-Ukeeper", options="-c pgint.explain=on")
        counted = "SELECT rows FROM pg_stat_statements WHERE query LIKE 'COPY public.%'"
        assert connection.execute(counted).fetchall() == [(3000,), (3000,)]
        connection.execute("ROLLBACK")
    assert loads_both_tables(printed) and BEHIND not in printed


def test_pgbench_fills_its_tables(cluster):
    printed = client(cluster, "pgbench", "-i", "-Idtg", options=preloading(cluster))
    assert "Table public.pgbench_accounts, in pgint's own loop" in printed
    counted = client(cluster, "psql", "-XAtc", "SELECT count(*), sum(aid) FROM pgbench_accounts")
    client(cluster, "pgbench", "-i", "-Id")
    assert counted == "100000|5000050000\n"


def test_backslash_copy(cluster):
    path = cluster.write("rows", lines((i, i) for i in range(3000)))
    steps = "BEGIN", PAIR, f"\\copy t FROM '{path}'"
    printed = client(cluster, "psql", "-X", *(f"-c{s}" for s in steps), options=preloading(cluster))
    assert LOADING in printed and "COPY 3000" in printed


@pytest.mark.parametrize(
    ("order", "left"), [(["watcher", "pgint"], "hook"), (["pgint", "watcher"], None)]
)
def test_other_hooks_see_every_copy_once(cluster, order, left):
    with Session(cluster, order) as session:
        outcome = session.compare(PAIR, "COPY t FROM STDIN WHERE b > 0", ROWS, left=left)
    privileges, statement = (notice.message for notice in outcome.notices)
    assert privileges.startswith("watcher: inserts") and statement == "watcher: COPY 2"


def test_settings(session):
    session.run(f"BEGIN; {PAIR}; SET client_min_messages = error")
    outcome = session.copy("COPY t FROM STDIN", ROWS)
    assert (outcome.verdicts, outcome.detail) == ([LOADING], "Table public.t, in pgint's own loop.")
    assert session.copy("COPY t FROM STDIN (FORMAT binary) WHERE 1", ROWS).detail == "Table t."
    session.run(f"ROLLBACK; BEGIN; {PAIR}; SET client_min_messages = error")
    assert (
        session.copy("DO $$ BEGIN COPY t FROM '/dev/null'; RAISE NOTICE ''; END $$").notices == []
    )

    session.run("RESET client_min_messages")
    assert session.copy(f"COPY t TO '{session.server.folder}/out'").verdicts == []
    session.run("RESET pgint.explain")
    outcome = session.copy("COPY t FROM STDIN", ROWS)
    assert (outcome.tag, outcome.verdicts, outcome.notices) == ("COPY 2", [], [])
    assert session.copy("SET pgint.misspelt = on").error.sqlstate == "42602"
