"""A load as it runs and as it ends: progress, interruptions, leaks, other sessions, a crash."""

import contextlib
import os
from pathlib import Path

import pytest
from module.harness import LOADING, Session, lines, wait_for

PROGRESS = """SELECT relid::regclass::text, command, type, bytes_processed, bytes_total,
                     tuples_processed, tuples_excluded, (to_json(p) ->> 'tuples_skipped')::int
              FROM pg_stat_progress_copy p"""
ROWS = lines((i, -i) for i in range(2500))


def waits_for_client(observer, session, sent):
    return observer.run(
        "SELECT 1 FROM pg_stat_activity JOIN pg_stat_progress_copy USING (pid)"
        f" WHERE pid = {session.pid} AND wait_event = 'ClientRead' AND bytes_processed = {sent}"
    )


@pytest.mark.parametrize(
    ("where", "processed", "excluded"),
    [("", 2000, 0), ("WHERE a >= 600", 1000, 600), ("WHERE false", 0, 2500)],
)
def test_progress_of_stdin(observer, session, where, processed, excluded):
    skipped, options = (1, "(ON_ERROR ignore)") if session.server.version > 16 else (None, "")
    data = ROWS + b"x\t1\n" * bool(skipped) + b"7"
    for enabled in True, False:
        session.run(f"SET pgint.enabled = {enabled}")
        session.start(f"COPY kept FROM STDIN {options} {where}")
        session.send([data])
        wait_for(lambda: waits_for_client(observer, session, len(data)))
        expected = ("kept", "COPY FROM", "PIPE", len(data), 0, processed, excluded, skipped)
        assert observer.run(PROGRESS) == [expected]
        session.send([b"00\t1\n"])
        assert (session.finish().verdicts == [LOADING]) == enabled
        assert observer.run(PROGRESS) == []


def test_progress_of_a_file(session):
    outcome = session.compare(
        f"""CREATE TABLE t (a int, b int);
            CREATE FUNCTION show(a int) RETURNS bool STABLE LANGUAGE plpgsql AS $$ BEGIN
              PERFORM pg_stat_clear_snapshot();
              RAISE NOTICE '%', (SELECT p FROM ({PROGRESS}) p);
              RETURN true;
            END $$""",
        "COPY t FROM FILE WHERE CASE WHEN a = 2400 THEN show(a) ELSE a > 9 END",
        ROWS * 4,
    )
    assert f"FILE,65536,{len(ROWS) * 4},2000,10," in outcome.notices[0].message


@pytest.mark.parametrize("where", ["", "WHERE false", "WHERE a > 0"])
@pytest.mark.parametrize("cause", ["user request", "statement timeout"])
def test_endless_input_can_be_interrupted(cluster, observer, session, where, cause):
    pipe = cluster.folder / "pipe"
    os.mkfifo(pipe, 0o644)
    try:
        if cause == "statement timeout":
            session.run("SET statement_timeout = 50")
        # Open for reading too, so that neither side waits for the other to open it.
        feed = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
        session.send_statement(f"COPY kept FROM '{pipe}' {where}")

        def has_stopped():
            with contextlib.suppress(BlockingIOError):
                for _ in range(32):
                    os.write(feed, b"1\t2\n" * 1024)
            if cause == "user request":
                observer.run("SELECT pg_cancel_backend(pid) FROM pg_stat_progress_copy")
            return session.has_answer()

        wait_for(has_stopped)
        outcome = session.finish()
        os.close(feed)
    finally:
        pipe.unlink()
    assert outcome.error.message == f"canceling statement due to {cause}"
    # The timeout may fire before pgint has announced its route.
    assert outcome.verdicts == [LOADING] or cause == "statement timeout"
    assert observer.run("TABLE kept") == []


def test_failed_loads_leak_nothing_and_a_good_one_follows(observer, session):
    def usage():
        process = Path(f"/proc/{session.pid}")
        status = dict(line.split(":") for line in (process / "status").read_text().splitlines())
        [(contexts,)] = session.run("SELECT count(*) FROM pg_backend_memory_contexts")
        return int(status["VmData"].split()[0]), contexts

    bad = session.server.write("bad", ROWS + b"1\t" + b"x" * 200000 + b"\n")
    fail = f"""DO $$ BEGIN FOR i IN 1..50 LOOP BEGIN COPY kept FROM '{bad}'; ASSERT false;
               EXCEPTION WHEN invalid_text_representation THEN END; END LOOP; END $$"""

    def fail_often():
        assert session.copy(fail).verdicts == [LOADING] * 50
        for _ in range(50):
            assert session.copy(f"COPY kept FROM '{bad}'").error.sqlstate == "22P02"
        return usage()

    (kilobytes, contexts), (kilobytes_later, contexts_later) = fail_often(), fail_often()
    assert kilobytes_later - kilobytes < 4000 and contexts_later <= contexts
    assert session.copy("COPY kept FROM FILE", ROWS).tag == "COPY 2500"
    assert observer.run("SELECT count(*), sum(a + b) FROM kept") == [(2500, 0)]


def test_one_table_after_another(session):
    session.run("BEGIN; CREATE TABLE t (a int, b int); CREATE TABLE u (a int8, b text)")
    for table in "tutu":
        assert session.copy(f"COPY {table} FROM FILE", ROWS * 20).verdicts == [LOADING]
    for table in "tu":
        assert session.run(f"SELECT count(*) FROM {table}") == [(100000,)]
        assert session.run(f"SELECT * FROM verify_heapam('{table}')") == []


def test_table_grows_in_the_same_steps(session):
    outcome = session.compare(
        "CREATE TABLE t (a int, b int)",
        "COPY t FROM FILE",
        ROWS * 40,
        contents=["SELECT pg_relation_size('t'), count(*) FROM t"],
    )
    [[(size, rows)]] = outcome.contents
    assert rows == 100000 and size > (rows // 226 + 5) * 8192, "it was extended ahead of need"


def test_two_clients_into_one_table(observer, session):
    clients = observer, session
    for client in clients:
        client.start("COPY kept FROM STDIN")
    for client in clients * 10:
        client.send([ROWS])
    assert [client.finish().tag for client in clients] == ["COPY 25000"] * 2
    assert observer.run("SELECT count(*), sum(a + b) FROM kept") == [(50000, 0)]


def test_committed_rows_survive_a_crash(cluster):
    with Session(cluster) as session, Session(cluster) as observer:
        session.run("CREATE TABLE ints (a int PRIMARY KEY, b int)")
        session.run("CREATE TABLE mixed (a int PRIMARY KEY, b text); CHECKPOINT")
        for table in "ints", "mixed":
            assert session.copy(f"COPY {table} FROM FILE", ROWS).verdicts == [LOADING]
        uncommitted = lines((i, 0) for i in range(2500, 9000))
        session.start("COPY ints FROM STDIN")
        session.send([uncommitted])
        wait_for(lambda: waits_for_client(observer, session, len(uncommitted)))
        observer.run("SELECT pg_switch_wal()")
        cluster.stop("immediate")
    cluster.start()

    assert "redo done" in cluster.log.read_text(errors="replace")
    with Session(cluster) as session:
        for table in "ints", "mixed":
            rows = session.run(f"SELECT a, b::int FROM {table} ORDER BY a")
            assert rows == [(i, -i) for i in range(2500)]
            session.run(f"SELECT bt_index_parent_check('{table}_pkey', true); DROP TABLE {table}")


def test_standby_refuses(cluster):
    def restart():
        cluster.stop()
        cluster.start()

    with Session(cluster) as session:
        session.run("CREATE TABLE kept (a int, b int)")
    signal = cluster.data / "standby.signal"
    signal.touch()
    restart()
    with Session(cluster) as session:
        outcome = session.compare("", "COPY kept FROM STDIN", ROWS, left="recovery", contents=[])
    signal.unlink()
    restart()
    with Session(cluster) as session:
        session.run("DROP TABLE kept")
    assert outcome.error.sqlstate == "25006"
