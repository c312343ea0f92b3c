"""Runs a COPY with the module on and off, and compares all that a client can see."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import psycopg
from psycopg import pq
from support.server import Server

LOADING = "pgint: loading"
LEFT = "pgint: left to PostgreSQL: "

# Rows in their places, then where each sequence stands.
CONTENTS = (
    "SELECT ctid::text, t::text FROM t",
    "SELECT sequencename, last_value FROM pg_sequences ORDER BY 1",
)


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
            if notice.message and notice.message.startswith("pgint: "):
                outcome.verdicts.append(notice.message)
            else:
                outcome.notices.append(notice)
        return outcome

    def _awaits_data(self) -> bool:
        return self._result is not None and self._result.status == pq.ExecStatus.COPY_IN

    def copy(
        self, sql: str, data: bytes = b"", piece: int = 1 << 20, failure: bytes | None = None
    ) -> Outcome:
        """The data goes in a file if the statement has FILE for its name, else to STDIN."""
        if "FILE" in sql:
            sql = sql.replace("FILE", f"'{self.server.write('input', data)}'")
        self.start(sql)
        if self._awaits_data():
            self.send(data[at : at + piece] for at in range(0, len(data), piece))
        return self.finish(failure)

    # The comparison.

    def compare(
        self,
        setup: str,
        sql: str,
        data: bytes = b"",
        *,
        left: str | None = None,
        contents: Sequence[str] = CONTENTS,
        **how: Any,
    ) -> Outcome:
        """Asserts that pgint takes the statement, or leaves it for a reason that holds `left`."""
        on, off = (self.attempt(on, setup, sql, data, contents, **how) for on in (True, False))
        assert off.verdicts == [LEFT + "pgint.enabled is off"]
        if left is None:
            assert on.verdicts == [LOADING]
        else:
            assert len(on.verdicts) == 1 and on.verdicts[0].startswith(LEFT), on.verdicts
            assert left in on.verdicts[0], on.verdicts
        for part in ("error", "tag", "notices", "contents"):
            ours, theirs = getattr(on, part), getattr(off, part)
            assert ours == theirs, f"{sql} {data[:300]!r}\n{ours!r:.2000}\n{theirs!r:.2000}"
        return on

    def attempt(
        self,
        enabled: bool,
        setup: str,
        sql: str,
        data: bytes,
        contents: Sequence[str] = CONTENTS,
        **how: Any,
    ) -> Outcome:
        """Leaves nothing behind."""
        try:
            self.run(f"BEGIN; SET LOCAL pgint.enabled = {enabled}; {setup}; SAVEPOINT ready")
            outcome = self.copy(sql, data, **how)
            self.run(f"{'ROLLBACK TO ready;' if outcome.error else ''} RESET ROLE")
            outcome.contents = [self.run(query) for query in contents]
            return outcome
        finally:
            self.run("ROLLBACK")


def lines(rows: Iterable[Iterable[object]]) -> bytes:
    """Text format, for values that need no escapes."""
    return "".join(
        "\t".join("\\N" if value is None else str(value) for value in row) + "\n" for row in rows
    ).encode()
