"""Runs a scenario in turns, and checks what each turn loaded."""

import re
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from support.server import Server

from .scenarios import NO_SLOWER, Scenario


@dataclass(frozen=True)
class Timing:
    """Milliseconds for a statement from every client, turn by turn."""

    scenario: Scenario
    off: list[float]
    on: list[float]

    @property
    def ratios(self) -> list[float]:
        return [off / on for off, on in zip(self.off, self.on, strict=True)]

    @property
    def ratio(self) -> float:
        return statistics.median(self.ratios)

    @property
    def spread(self) -> tuple[float, float]:
        """The middle half of the turns' ratios."""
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


class Runner:
    def __init__(self, server: Server, scenario: Scenario) -> None:
        self._server = server
        self._scenario = scenario
        self._contents: tuple[Any, ...] | None = None

    def time(self, turns: int) -> Timing:
        for enabled in False, True:
            self._warm_up(enabled)
        times: dict[bool, list[float]] = {False: [], True: []}
        for turn in range(turns * self._scenario.turn_factor):
            for enabled in (False, True) if turn % 2 else (True, False):
                self._empty_table()
                times[enabled].append(self._load(enabled, explain=False)[0])
                self._check_contents()
        return Timing(self._scenario, times[False], times[True])

    def count_calls(self, enabled: bool) -> Calls:
        """Of the loading backends. Raises PermissionError if strace may not attach to them."""
        self._empty_table()
        summary = self._server.folder / "calls"
        with ExitStack() as stack:
            clients = [
                stack.enter_context(self._server.connect()) for _ in range(self._scenario.clients)
            ]
            for client in clients:
                client.execute(f"SET pgint.enabled = {enabled}")
            command = ["strace", "-c", "-U", "name,calls", "-o", str(summary)]
            command += ["-e", "trace=/^(fallocate|pwrite)"]
            command += [f"--attach={client.info.backend_pid}" for client in clients]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as tracer:
                try:
                    assert tracer.stderr
                    for _ in clients:
                        if "attached" not in (line := tracer.stderr.readline()):
                            raise PermissionError(line.strip())
                    with ThreadPoolExecutor(len(clients)) as pool:
                        list(pool.map(lambda c: c.execute(self._scenario.statement), clients))
                finally:
                    tracer.terminate()
                    tracer.communicate()
        self._check_contents()
        text = summary.read_text()
        fallocate, pwrite = (
            sum(map(int, re.findall(rf"^{name}\w*\s+(\d+)", text, re.MULTILINE)))
            for name in ("fallocate", "pwrite")
        )
        return Calls(fallocate, pwrite)

    def _warm_up(self, enabled: bool) -> None:
        self._empty_table()
        notices = self._load(enabled, explain=True)[1]
        self._check_contents()
        expected = self._scenario.clients * self._scenario.repeats if enabled else 0
        if notices.count("pgint: loading") != expected:
            raise RuntimeError(f"{self._scenario.name}: the wrong side loaded it: {notices[:200]}")

    def _empty_table(self) -> None:
        with self._server.connect() as connection:
            connection.execute(f"DROP TABLE IF EXISTS t; {self._scenario.table}")
            connection.execute("CHECKPOINT")

    def _load(self, enabled: bool, explain: bool) -> tuple[float, str]:
        """The milliseconds, without connecting, and the notices."""
        scenario = self._scenario
        if scenario.through_psql:  # pgbench cannot send COPY data.
            program, pattern = "psql", r"Time: ([\d.]+) ms"
            arguments = ["-X", "-c", "\\timing on", "-c", "\\copy" + scenario.statement[4:]]
        else:
            script = self._server.write("script.sql", scenario.statement.encode())
            program, pattern = "pgbench", r"tps = ([\d.]+)"
            arguments = ["-n", f"-f{script}", f"-t{scenario.repeats}"]
            arguments += [f"-c{scenario.clients}", f"-j{scenario.clients}"]
        settings = f"-c pgint.enabled={enabled} -c pgint.explain={explain}"
        result = subprocess.run(
            [self._server.bin / program, *arguments],
            env=self._server.client_environment() | {"PGOPTIONS": settings, "LC_ALL": "C"},
            capture_output=True,
            text=True,
        )
        found = re.search(pattern, result.stdout)
        if result.returncode != 0 or not found:
            raise RuntimeError(f"{program} failed:\n{result.stdout}{result.stderr}")
        figure = float(found[1])
        return figure if scenario.through_psql else 1000 * scenario.clients / figure, result.stderr

    def _check_contents(self) -> None:
        """Every turn must load the right number of rows, and the same ones as the first."""
        with self._server.connect() as connection:
            digest = f"SELECT count(*), {self._scenario.source.checksums} FROM t"
            [contents] = connection.execute(digest).fetchall()
        self._contents = self._contents or contents
        if contents != self._contents or contents[0] != self._scenario.rows_loaded:
            raise RuntimeError(f"{self._scenario.name}: loaded {contents}, not {self._contents}")
