"""Times a scenario and checks what it loaded. A turn is one load with the module off and one on."""

import re
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.server import Server

from . import clients
from .inputs import Input
from .scenarios import NO_SLOWER, Rival, Scenario
from .schemas import Schema


@dataclass(frozen=True)
class Timing:
    """For each turn, the milliseconds that it takes all clients to run the statement once."""

    scenario: Scenario
    rows: int
    off: list[float]
    on: list[float]
    rival: list[float]  # Empty unless the scenario has one.

    @property
    def ratios(self) -> list[float]:
        return [off / on for off, on in zip(self.off, self.on, strict=True)]

    @property
    def ratio(self) -> float:
        return statistics.median(self.ratios)

    def ratio_to_rival(self, ours: list[float]) -> float:
        return statistics.median(a / b for a, b in zip(self.rival, ours, strict=True))

    @property
    def spread(self) -> tuple[float, float]:
        """The interquartile range of the turns' ratios."""
        low, _, high = statistics.quantiles(self.ratios, method="inclusive")
        return low, high

    @property
    def misses_floor(self) -> bool:
        floor = self.scenario.floor
        return floor is not None and (self.spread[1] if floor == NO_SLOWER else self.ratio) < floor


@dataclass(frozen=True)
class Calls:
    fallocate: int
    pwrite: int


def _input_of(table: Input | Schema) -> Input:
    return table.input if isinstance(table, Schema) else table


class Runner:
    """Runs one scenario. The constructor writes its input to `folder`, with 1/`shrink`
    of the rows.
    """

    def __init__(self, server: Server, scenario: Scenario, folder: Path, shrink: int) -> None:
        self._server = server
        self._scenario = scenario
        self._shrink = shrink if scenario.shrinks else 1
        self._repeats = max(1, scenario.repeats // shrink)
        self._digests: list[Any] = []
        if scenario.client == "pg_restore":
            sources = map(_input_of, scenario.restored)
            self._tables = {source.name: self._rows_of(source) for source in sources}
            self._path = self._dump(folder)
        else:
            rows = self._rows_of(scenario.input)
            loaded = 0 if scenario.loads_nothing else rows * scenario.clients * self._repeats
            self._tables = {"t": loaded}
            self._path = scenario.input.write(folder, rows)
        self._statement = scenario.statement.format(self._path)

    def time(self, turns: int) -> Timing:
        scenario = self._scenario
        self._empty_database()
        if scenario.schema:
            self._create_and_load("t", scenario.schema, self._path)
        for enabled in False, True:
            self._warm_up(enabled)
        times: dict[bool, list[float]] = {False: [], True: []}
        rival_times = []
        for turn in range(turns * scenario.turn_factor):
            for enabled in (False, True) if turn % 2 else (True, False):
                self._empty_table()
                times[enabled].append(self._load(enabled, explain=False)[0])
                self._check_count()
            if scenario.rival:
                rival_times.append(self._time_rival(scenario.rival))
        restores = self._scenario.client == "pg_restore"
        rows = sum(self._tables.values()) if restores else self._rows_of(self._scenario.input)
        return Timing(self._scenario, rows, times[False], times[True], rival_times)

    def peak_megabytes(self, enabled: bool) -> float:
        """The peak memory of a new backend that runs the load, not counting shared memory."""
        self._empty_table()
        with self._server.connect(options=f"-c pgint.enabled={enabled}") as connection:
            if self._scenario.client == "messages":
                clients.send_messages(connection, self._path)
            else:
                connection.execute(self._statement)
            status = Path(f"/proc/{connection.info.backend_pid}/status").read_text()
        self._check_count()
        kilobytes = {name: int(size) for name, size in re.findall(r"(\w+):\s+(\d+) kB", status)}
        return (kilobytes["VmHWM"] - kilobytes["RssShmem"]) / 1024

    def count_calls(self, enabled: bool) -> Calls:
        """Counts the loading backends' fallocate and pwrite calls.

        Raises PermissionError if strace may not attach to them.
        """
        self._empty_table()
        summary = self._server.folder / "calls"
        with ExitStack() as stack:
            sessions = [
                stack.enter_context(self._server.connect(options=f"-c pgint.enabled={enabled}"))
                for _ in range(self._scenario.clients)
            ]
            command = ["strace", "-c", "-U", "name,calls", "-o", str(summary)]
            command += ["-e", "trace=/^(fallocate|pwrite)"]
            command += [f"--attach={session.info.backend_pid}" for session in sessions]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as tracer:
                try:
                    assert tracer.stderr
                    for _ in sessions:
                        if "attached" not in (line := tracer.stderr.readline()):
                            raise PermissionError(line.strip())
                    with ThreadPoolExecutor(len(sessions)) as pool:
                        list(pool.map(lambda each: each.execute(self._statement), sessions))
                finally:
                    tracer.terminate()
                    tracer.communicate()
        self._check_count()
        text = summary.read_text()
        fallocate, pwrite = (
            sum(map(int, re.findall(rf"^{name}\w*\s+(\d+)", text, re.MULTILINE)))
            for name in ("fallocate", "pwrite")
        )
        return Calls(fallocate, pwrite)

    def _rows_of(self, source: Input) -> int:
        return max(1, source.rows // self._shrink)

    def _run(self, sql: str) -> Any:
        with self._server.connect() as connection:
            cursor = connection.execute(sql)
            return cursor.fetchone() if cursor.description else None

    def _create_and_load(self, name: str, table: Input | Schema, path: Path) -> None:
        """Makes the bare table and, for a schema, the tables that its foreign keys refer to."""
        self._run(f"CREATE TABLE {name} ({_input_of(table).columns}); COPY {name} FROM '{path}'")
        for statement in table.create_parents(name) if isinstance(table, Schema) else []:
            self._run(statement)

    def _dump(self, folder: Path) -> Path:
        dump = folder / f"dump-{'-'.join(self._tables)}-{self._server.version}-{self._shrink}"
        if not dump.exists():
            self._empty_database()
            for table in self._scenario.restored:
                source = _input_of(table)
                self._create_and_load(
                    source.name, table, source.write(folder, self._rows_of(source))
                )
                if isinstance(table, Schema):
                    self._run(
                        ";".join(
                            table.add_indexes(source.name) + table.add_foreign_keys(source.name)
                        )
                    )
            partial = dump.with_suffix(".partial")
            clients.run_program(self._server, "", "pg_dump", "-Fc", f"-f{partial}", "-tpublic.*")
            partial.replace(dump)
        return dump

    def _warm_up(self, enabled: bool) -> None:
        """Loads once, untimed. Checks that pgint ran only if enabled, and that both load equal
        rows.
        """
        name = self._scenario.name
        self._empty_table()
        notices = self._load(enabled, explain=True)[1]
        statements = len(self._tables) * self._scenario.clients * self._repeats
        if self._scenario.restored:
            [statements] = self._run("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'")
        if notices.count("pgint: loading") != (statements if enabled else 0):
            raise RuntimeError(f"{name}: the wrong side loaded it: {notices[:200]}")
        self._check_count()
        digests = [self._run(f"SELECT sum(hashtext(r::text)) FROM {t} r") for t in self._tables]
        if digests != (self._digests or digests):
            raise RuntimeError(f"{name}: the rows differ from COPY's")
        self._digests = digests

    def _empty_database(self) -> None:
        [tables] = self._run(
            "SELECT array_agg(tablename) FROM pg_tables WHERE schemaname = 'public'"
        )
        if tables:
            self._run(f"DROP TABLE {', '.join(tables)}")

    def _empty_table(self, definition: str | None = None) -> None:
        scenario = self._scenario
        if scenario.schema:
            self._run("DROP TABLE t")
        else:
            self._empty_database()
        if not scenario.restored:
            self._run((definition or scenario.table).format(scenario.input.columns))
        self._run("CHECKPOINT")

    def _load(self, enabled: bool, explain: bool) -> tuple[float, str]:
        server, scenario = self._server, self._scenario
        settings = f"-c pgint.enabled={enabled} -c pgint.explain={explain}"
        if scenario.client == "pgbench":
            counts = scenario.clients, self._repeats
            return clients.through_pgbench(server, settings, self._statement, *counts)
        through = {
            "psql": clients.through_psql,
            "messages": clients.through_messages,
            "pg_restore": clients.through_pg_restore,
        }
        return through[scenario.client](server, settings, self._path)

    def _time_rival(self, rival: Rival) -> float:
        """Call this while the table is loaded."""
        statement = f"COPY t FROM '{self._path}'"
        if rival.is_binary:
            target = f"'{self._server.folder / 'binary'}' (FORMAT binary)"
            self._run(f"COPY t TO {target}")
            statement = f"COPY t FROM {target}"
        self._empty_table(rival.table)
        elapsed, _ = clients.through_pgbench(self._server, "-c pgint.enabled=off", statement, 1, 1)
        self._check_count()
        return elapsed

    def _check_count(self) -> None:
        for table, expected in self._tables.items():
            [count] = self._run(f"SELECT count(*) FROM {table}")
            if count != expected:
                raise RuntimeError(f"{self._scenario.name}: loaded {count} rows, not {expected}")
