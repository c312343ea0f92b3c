"""Runs a COPY with the module on and off, and compares all that a client can see."""

import os
import re
import select
import struct
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Self

import psycopg
from psycopg import pq
from support.server import Server

LOADING = "pgint: loading"
LEFT = "pgint: left to PostgreSQL: "
FORCE_SERVERS_LOOP = "CREATE TRIGGER forced AFTER INSERT ON t EXECUTE FUNCTION nothing()"
SEEDS = int(os.environ.get("PGINT_SEEDS", "2"))  # How many seeds each generated test gets.

# Queries for comparing two loads: each row with its ctid, and each sequence's last value.
CONTENTS = (
    "SELECT ctid::text, t::text FROM t",
    "SELECT sequencename, last_value FROM pg_sequences ORDER BY 1",
)
# A stricter query: each tuple's position and raw bytes, except the first 12 (xmin, xmax and cid).
# A TOAST pointer holds OIDs that differ between loads. So a tuple that has one (flag 4 of
# t_infomask) is given as its header and its fields, with each pointer replaced by its value.
STORED = (
    """SELECT number, lp, lp_off, lp_len,
        CASE WHEN t_infomask & 4 = 0 THEN ARRAY[substring(page FROM lp_off + 13 FOR lp_len - 12)]
        ELSE substring(page FROM lp_off + 13 FOR t_hoff - 12)
            || tuple_data_split('t'::regclass, t_data, t_infomask, t_infomask2, t_bits, true) END
    FROM generate_series(0, pg_relation_size('t') / 8192 - 1) number,
        get_raw_page('t', number) page, heap_page_items(page)""",
)
NOTHING = "CREATE FUNCTION nothing() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'"
PREPARE = f"CREATE EXTENSION vector; {NOTHING}"  # What every test database needs.


@dataclass(frozen=True)
class Report:
    """An error or a notice."""

    sqlstate: str | None
    message: str | None
    context: str | None
    others: tuple[str | None, ...]

    @classmethod
    def of(cls, d: psycopg.errors.Diagnostic) -> Self:
        others = (d.severity, d.message_detail, d.message_hint, d.statement_position)
        names = (d.schema_name, d.table_name, d.column_name, d.datatype_name, d.constraint_name)
        return cls(d.sqlstate, d.message_primary, d.context, others + names)


@dataclass
class Outcome:
    tag: str | None = None
    error: Report | None = None
    notices: list[Report] = field(default_factory=list)
    contents: list[list[tuple[Any, ...]]] = field(default_factory=list)
    verdicts: list[str] = field(default_factory=list, compare=False)
    # The DETAIL of the last verdict, which is pgint.explain's message on the route that it chose.
    detail: str = field(default="", compare=False)
    # Set when pgint finishes a load: how many rows its reader parsed, and how many of their fields
    # it passed to the server's input functions.
    rows_read: int = field(default=0, compare=False)
    input_calls: int = field(default=0, compare=False)


def wait_for(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + 20
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


class Session:
    """A connection with the module loaded, and pgint.explain on."""

    def __init__(
        self, server: Server, libraries: Sequence[str] = ("pgint",), dbname: str = "postgres"
    ) -> None:
        self.server = server
        self.forces_servers_loop = False
        self.connection = server.connect(dbname=dbname)
        self.connection.prepare_threshold = None
        self.wire = self.connection.pgconn
        self.pid = self.wire.backend_pid
        self._result: pq.abc.PGresult | None = None
        self._notices: list[Report] = []
        self.connection.add_notice_handler(lambda d: self._notices.append(Report.of(d)))
        for library in libraries:
            self.run(f"LOAD '{server.folder / library}.so'")
        self.run("SET pgint.explain = on")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def run(self, sql: str) -> list[tuple[Any, ...]]:
        cursor = self.connection.execute(sql.encode())
        return cursor.fetchall() if cursor.description else []

    # One COPY, a step at a time.

    def send_statement(self, sql: str) -> None:
        self._notices.clear()
        self._result = None
        self.wire.nonblocking = 0
        self.wire.send_query(sql.encode())

    def has_answer(self) -> bool:
        self.wire.consume_input()
        return not self.wire.is_busy()

    def start(self, sql: str) -> None:
        self.send_statement(sql)
        self._result = self.wire.get_result()

    def send(self, pieces: Iterable[bytes]) -> None:
        for piece in pieces:
            self.wire.put_copy_data(piece)
        self.wire.flush()

    def send_raw(self, data: bytes) -> None:
        """Writes straight to the socket. libpq keeps reading, lest the server block on notices."""
        unsent, socket = memoryview(data), [self.wire.socket]
        while unsent:
            readable, writable, _ = select.select(socket, socket, [])
            if readable:
                self.wire.consume_input()
            if writable:
                unsent = unsent[os.write(self.wire.socket, unsent) :]

    def finish(self, failure: bytes | None = None) -> Outcome:
        if self._awaits_data():
            self.wire.put_copy_end(failure)
            self._result = self.wire.get_result()
        result = self._result or self.wire.get_result()
        assert result is not None
        while self.wire.get_result():
            pass
        self.wire.nonblocking = 1

        outcome = Outcome()
        if result.status == pq.ExecStatus.FATAL_ERROR:
            outcome.error = Report.of(psycopg.errors.Diagnostic(result))
        else:
            outcome.tag = (result.command_status or b"").decode()
        for notice in self._notices:
            text = notice.message or ""
            severity, detail = notice.others[:2]
            if text.startswith("pgint: "):
                outcome.verdicts.append(text)
                outcome.detail = detail or ""
            elif text.startswith("pgint read "):
                outcome.rows_read, outcome.input_calls = map(int, re.findall(r"\d+", text))
            elif severity != "DEBUG":
                outcome.notices.append(notice)
        return outcome

    def _awaits_data(self) -> bool:
        return self._result is not None and self._result.status == pq.ExecStatus.COPY_IN

    def copy(
        self,
        sql: str,
        data: bytes = b"",
        piece: int = 1 << 20,
        cuts: Iterable[int] | None = None,
        keeps_apart: bool = False,
        failure: bytes | None = None,
    ) -> Outcome:
        """Runs a COPY. If `sql` has FILE or PROGRAM_OUTPUT as its source, `data` goes to a file.

        Otherwise it goes to STDIN, in messages that end at the `cuts`, or else hold `piece` bytes
        each. `keeps_apart` puts a Flush between the messages, so that pgint reads them one at a
        time, however fast they arrive.
        """
        if "FILE" in sql or "PROGRAM_OUTPUT" in sql:
            path = self.server.write("input", data)
            sql = sql.replace("FILE", f"'{path}'").replace(
                "PROGRAM_OUTPUT", f"PROGRAM 'cat {path}'"
            )
        self.start(sql)
        if self._awaits_data():
            bounds = 0, *(range(piece, len(data), piece) if cuts is None else cuts), len(data)
            pieces = (data[start:end] for start, end in pairwise(bounds))
            if keeps_apart:
                self.send_raw(message(b"H").join(message(b"d", each) for each in pieces))
            else:
                self.send(pieces)
        return self.finish(failure)

    # The comparison.

    def compare(
        self,
        setup: str,
        sql: str,
        data: bytes = b"",
        *,
        servers_loop: str | None = None,
        left: str | None = None,
        contents: Sequence[str] = CONTENTS,
        **how: Any,
    ) -> Outcome:
        """Like agree(), but also asserts the route, which by default must be pgint's own loop.

        To expect another route, pass part of pgint's reason for it as `servers_loop` or `left`.
        """
        if self.forces_servers_loop:
            setup += f"; {FORCE_SERVERS_LOOP}"
            servers_loop = "triggers"
        on = self.agree(setup, sql, data, contents, **how)
        [verdict] = on.verdicts
        if servers_loop and self.server.version < 18:
            left = servers_loop
            assert "on PostgreSQL 18" in on.detail
        if left:
            assert verdict.startswith(LEFT) and left in verdict, verdict
        else:
            assert verdict == LOADING
            assert (servers_loop or "own loop") in on.detail, on.detail
        return on

    def agree(
        self, setup: str, sql: str, data: bytes, contents: Sequence[str] = CONTENTS, **how: Any
    ) -> Outcome:
        """Asserts the same outcome with the module on and off, by any route. Returns the former."""
        on, off = (self.attempt(on, setup, sql, data, contents, **how) for on in (True, False))
        assert off.verdicts == [LEFT + "pgint.enabled is off"]
        for part in ("error", "tag", "notices", "contents"):
            ours, theirs = getattr(on, part), getattr(off, part)
            assert ours == theirs, f"{setup}; {sql}\n{first_difference(ours, theirs)}"
        return on

    def refusal(self, setup: str, copy: str) -> str | None:
        """The SQLSTATE of a statement that fails before a route is chosen."""
        error = self.agree(setup, f"COPY {copy}", b"").error
        assert error
        return error.sqlstate

    def attempt(
        self,
        enabled: bool,
        setup: str,
        sql: str,
        data: bytes,
        contents: Sequence[str],
        before: str = "",
        **how: Any,
    ) -> Outcome:
        """Runs one COPY and rolls it all back. `before` runs in the COPY's subtransaction."""
        try:
            self.run(f"BEGIN; SET LOCAL pgint.enabled = {enabled}; {setup}; SAVEPOINT ready")
            self.run(f"{before}; SET LOCAL client_min_messages = debug1")
            outcome = self.copy(sql, data, **how)
            self.run(f"{'ROLLBACK TO ready;' if outcome.error else ''} RESET ROLE")
            outcome.contents = [self.run(query) for query in contents]
            return outcome
        finally:
            self.run("ROLLBACK")


def first_difference(ours: Any, theirs: Any) -> str:
    if isinstance(ours, list) and len(ours) == len(theirs):
        pairs = zip(ours, theirs, strict=True)
        return first_difference(*next(pair for pair in pairs if pair[0] != pair[1]))
    return f"{ours!r:.2000}\n{theirs!r:.2000}"


def message(kind: bytes, body: bytes = b"") -> bytes:
    """A frontend protocol message. The kind b"d" is CopyData."""
    return kind + struct.pack("!i", 4 + len(body)) + body


def literal(value: object) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)


def amid(data: bytes, good_row: bytes) -> bytes:
    """Surrounds `data` with good rows, so that it reaches pgint's reader.

    The server's parser always gets the first row, and all of a short input.
    """
    return good_row * 3 + data + good_row * (1 + 1000 // len(good_row))


def lines(rows: Iterable[Iterable[object]]) -> bytes:
    """Writes rows in COPY's text format. The values must need no escapes."""
    return "".join(
        "\t".join("\\N" if value is None else str(value) for value in row) + "\n" for row in rows
    ).encode()
