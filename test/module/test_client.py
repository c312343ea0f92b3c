"""COPY FROM STDIN: messages as they arrive, whole or in part, in the clear or encrypted."""

import os
import select
import socket
import ssl
import struct
import subprocess

import pytest
from module.harness import LOADING, Session, lines, message, wait_for
from support.server import Server

PROGRESS = "SELECT 1 FROM pg_stat_progress_copy"
ROWS = lines((i, -i) for i in range(2500))


def a_message_each(rows):
    return b"".join(message(b"d", row) for row in rows.splitlines(keepends=True))


@pytest.mark.parametrize("data", [b"", ROWS, ROWS + b"1\t", b"1\t1\n\\.\nmore\n", b"1\tx\n"])
def test_client_calls_it_off(session, data):
    table = "CREATE TABLE t (a int, b int)"
    outcome = session.compare(table, "COPY t FROM STDIN", data, piece=4, failure=b"never mind")
    assert outcome.error.sqlstate == ("22P02" if b"x" in data else "57014")


def test_index_error_after_an_end_marker(session):
    table = "CREATE TABLE t (a int UNIQUE)"
    outcome = session.compare(table, "COPY t FROM STDIN", b"1\n1\n\\.\n\xff\n", piece=2)
    assert outcome.error.context == "COPY t, line 2"


@pytest.mark.parametrize("cut", [0, 1, 3, 5, 7])
def test_rows_at_hand_do_not_wait_for_the_rest_of_a_message(cluster, observer, session, cut):
    data = lines((i, -i) for i in range(300))
    rows = a_message_each(data)
    following = message(b"d", b"12\t34\n")

    session.start("COPY kept FROM STDIN")
    os.write(session.wire.socket, rows + following[:cut])
    wait_for(lambda: observer.run(f"{PROGRESS} WHERE bytes_processed >= {len(data)}"))
    os.write(session.wire.socket, following[cut:])
    assert session.finish().tag == "COPY 301"

    session.start("COPY kept FROM STDIN")
    os.write(session.wire.socket, rows + message(b"d", b"1\tx\n") + following[:cut])
    assert select.select([session.wire.socket], [], [], 20)[0], "the error has come"
    os.write(session.wire.socket, following[cut:])
    assert session.finish().error.context == 'COPY kept, line 301, column b: "x"'
    assert session.run("SELECT count(*), max(b) FROM kept") == [(301, 34)]


def test_messages_that_have_arrived_are_read_together(observer, session):
    session.run("SET client_min_messages = debug1")
    session.start("COPY kept FROM STDIN")
    session.send(ROWS.splitlines(keepends=True))
    assert session.finish().rows_read > 2000
    assert observer.run("SELECT count(*), sum(a + b) FROM kept") == [(2500, 0)]


def test_other_messages_among_the_data(observer, session):
    session.start("COPY kept FROM STDIN")
    others = message(b"H") + message(b"S") + message(b"d")
    os.write(session.wire.socket, message(b"d", b"1\t") + others + message(b"d", b"2\n"))
    outcome = session.finish()
    assert (outcome.tag, outcome.verdicts) == ("COPY 1", [LOADING])
    assert observer.run("TABLE kept") == [(1, 2)]


@pytest.mark.parametrize(
    ("last_words", "logged"),
    [
        (b"", "unexpected EOF on client connection with an open transaction"),
        (message(b"d", b"1\t2\n")[:-2], "unexpected EOF on client connection with an open"),
        (message(b"d", b"1\t2\n")[:3], "unexpected EOF within message length word"),
        (b"d\0\0\0\3", "invalid message length"),
        (b"d\x7f\0\0\0", "invalid message length"),
        (b"c\0\1\0\0", "invalid message length"),
        (message(b"Q", b"SELECT\0"), "unexpected message type 0x51 during COPY from stdin"),
        (b"\xff", "unexpected message type 0xFF during COPY from stdin"),
    ],
)
def test_lost_client_rolls_back(cluster, observer, last_words, logged):
    def lose_client(enabled):
        log_start = cluster.log.stat().st_size
        with Session(cluster) as session:
            session.run(f"SET pgint.enabled = {enabled}")
            session.start("COPY kept FROM STDIN")
            session.send([ROWS])
            with socket.socket(fileno=os.dup(session.wire.socket)) as raw:
                raw.sendall(last_words)
                raw.shutdown(socket.SHUT_WR)
            alive = f"SELECT 1 FROM pg_stat_activity WHERE pid = {session.pid}"
            wait_for(lambda: not observer.run(alive))
        log = cluster.log.read_bytes()[log_start:].decode()
        return [line.split("] ", 1)[-1] for line in log.splitlines()]

    log = lose_client(True)
    assert log == lose_client(False) and any(logged in line for line in log)
    assert observer.run("TABLE kept") == []


def test_data_that_comes_with_the_statement(cluster, observer):
    """Part of the data is then in the server's receive buffer, and the rest still in the socket."""
    with RawClient(cluster) as client:
        # The padding moves the end of that buffer through every byte of a message.
        for spaces in range(16):
            statement = message(b"Q", b"COPY kept FROM STDIN" + b" " * spaces + b"\0")
            client.socket.sendall(statement + a_message_each(ROWS) + message(b"c"))
            assert client.replies_until(b"Z") == b"GCZ"
    assert observer.run("SELECT count(*), sum(a + b) FROM kept") == [(16 * 2500, 0)]


# ---- An error while a message is half sent ----


@pytest.fixture(scope="module")
def encrypted(cluster):
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = {"listen_addresses": "127.0.0.1", "port": str(free.getsockname()[1])}
    with Server(str(cluster.bin / "pg_config"), settings | {"fsync": "off"}) as server:
        key, certificate = server.data / "server.key", server.data / "server.crt"
        request = "openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=pgint"
        subprocess.run([*request, "-keyout", key, "-out", certificate], check=True)
        os.chown(key, server.data.stat().st_uid, -1)
        server.write("pgint.so", (cluster.folder / "pgint.so").read_bytes())
        with server.connect() as connection:
            connection.execute("ALTER SYSTEM SET ssl = on")
        server.stop()
        server.start()
        yield server


@pytest.fixture(params=["cluster", "encrypted"])
def either_server(cluster, encrypted, request):
    return request.getfixturevalue(request.param)


class RawClient:
    """A client that, unlike libpq, can stop in mid-message, even under TLS. It loads the module."""

    def __init__(self, server):
        place = server.client_environment()
        if place["PGHOST"].startswith("/"):
            self.socket = socket.socket(socket.AF_UNIX)
            self.socket.connect(f"{place['PGHOST']}/.s.PGSQL.{place['PGPORT']}")
        else:
            plain = socket.create_connection((place["PGHOST"], int(place["PGPORT"])))
            plain.sendall(message(b"", struct.pack("!hh", 1234, 5679)))  # SSLRequest.
            assert plain.recv(1) == b"S"
            context = ssl.create_default_context(cafile=server.data / "server.crt")
            self.socket = context.wrap_socket(plain, server_hostname="pgint")
        self.socket.settimeout(10)
        self.replies = self.socket.makefile("rb")
        self.socket.sendall(message(b"", b"\0\3\0\0user\0postgres\0\0"))
        self.replies_until(b"Z")
        assert self.query(f"LOAD '{server.folder}/pgint.so'") == b"CZ"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.replies.close()
        self.socket.close()

    def replies_until(self, last):
        """Reads replies up to one of type `last`. Returns their types, and sets self.body to its
        body.
        """
        types = b""
        while not types.endswith(last):
            kind, length = struct.unpack("!ci", self.replies.read(5))
            types, self.body = types + kind, self.replies.read(length - 4)
        return types

    def query(self, sql, until=b"Z"):
        self.socket.sendall(message(b"Q", sql.encode() + b"\0"))
        return self.replies_until(until)


@pytest.mark.parametrize("good_rows", [1, 300])
@pytest.mark.parametrize(("size", "cut"), [(2, 1), (2, 3), (2, 5), (2, 6), (200_000, 3000)])
def test_error_and_ready_come_together(either_server, good_rows, size, cut):
    following = message(b"d", b"7\n" * (size // 2))
    with RawClient(either_server) as client:
        client.query("CREATE TEMP TABLE t (a int); COPY t FROM STDIN", until=b"G")
        client.socket.sendall(a_message_each(b"1\n" * good_rows + b"bad\n") + following[:cut])
        assert client.replies_until(b"Z") == b"EZ"

        client.socket.sendall(following[cut:] + message(b"c"))
        assert client.query("SELECT") == b"TDCZ"


def test_timeout_frees_the_locks_of_a_client_that_stalls(either_server):
    with RawClient(either_server) as client, either_server.connect() as other:
        client.query("BEGIN; SELECT pg_advisory_xact_lock(1); CREATE TEMP TABLE t (a int)")
        client.query("SET idle_in_transaction_session_timeout = 200; SAVEPOINT s")
        client.query("COPY t FROM STDIN", until=b"G")
        client.socket.sendall(message(b"d", b"1\nbad\n") + message(b"d", b"2\n")[:-1])
        assert client.replies_until(b"Z") == b"EZ"
        assert client.replies_until(b"E") == b"E" and b"C25P03" in client.body
        other.execute("SET lock_timeout = '10s'; SELECT pg_advisory_xact_lock(1)")


@pytest.mark.parametrize("piece", [11, 300, 20000])
def test_encrypted_messages_are_read_together(encrypted, piece):
    with Session(encrypted) as session:
        assert session.wire.ssl_in_use
        table = "CREATE TABLE t (a int, b int)"
        outcome = session.compare(table, "COPY t FROM STDIN", ROWS * 4, piece=piece)
    assert outcome.tag == "COPY 10000" and outcome.rows_read > 8000
