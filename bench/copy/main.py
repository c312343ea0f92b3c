"""Times COPY with the module on and off, alternating on one server."""

import argparse
import json
import os
import re
import statistics
from dataclasses import asdict
from pathlib import Path
from typing import Any

from support.server import Server

from .measure import Runner, Timing
from .scenarios import MAX_MEMORY, NO_SLOWER, SCENARIOS

# Keep autovacuum and checkpoints out of the timings, and use European dates, in a time zone that
# has daylight saving. All other settings are the defaults.
SETTINGS = {
    "autovacuum": "off",
    "checkpoint_timeout": "1h",
    "datestyle": "ISO, DMY",
    "max_wal_size": "8GB",
    "timezone": "Europe/Berlin",
}
MEMORY_LINE = "{:34}{:>10}{:>10}{:>7}{:>9}  {}"
TIMING_LINE = "{:36}{:>10}{:>10}{:>7}{:>13}{:>11}{:>5}  {}"
RIVAL_LINE = "{:36}{:30}{:>10}{:>7}{:>7}"
CALLS_LINE = "{:34}{:>15}{:>14}{:>12}{:>11}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/copy/run", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller files and fewer turns")
    parser.add_argument("--only", default="", metavar="REGEX", help="the scenarios that match")
    parser.add_argument("--turns", type=int, metavar="N", help="at least 2; by default 6")
    parser.add_argument(
        "--files", type=Path, metavar="FOLDER", help="keep the inputs there, for the next run"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    parser.add_argument("--pg-config", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--module", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def show(line: str, *cells: object) -> None:
    print(line.format(*cells).rstrip(), flush=True)


def report_timing(timing: Timing) -> dict[str, Any]:
    scenario = timing.scenario
    medians = statistics.median(timing.off), statistics.median(timing.on)
    show(
        TIMING_LINE,
        scenario.name,
        *(f"{ms:.{0 if ms > 10 else 4}f}" for ms in medians),
        f"{timing.ratio:.2f}",
        "{:.2f}-{:.2f}".format(*timing.spread),
        "no slower" if scenario.floor == NO_SLOWER else scenario.floor or "",
        scenario.aim or "",
        "MISS" if timing.misses_floor else "",
    )
    return {
        "name": scenario.name,
        "rows": timing.rows,
        "clients": scenario.clients,
        "off_ms": timing.off,
        "on_ms": timing.on,
        "rival_ms": timing.rival,
        "ratio": timing.ratio,
        "spread": timing.spread,
        "floor": scenario.floor,
        "aim": scenario.aim,
        "misses_floor": timing.misses_floor,
    }


def report_rivals(timings: list[Timing]) -> None:
    if any(timing.rival for timing in timings):
        print()
        show(RIVAL_LINE, "Times faster than", "", "ms", "off", "on")
    for timing in timings:
        if rival := timing.scenario.rival:
            ratios = (f"{timing.ratio_to_rival(ours):.2f}" for ours in (timing.off, timing.on))
            elapsed = f"{statistics.median(timing.rival):.0f}"
            show(RIVAL_LINE, timing.scenario.name, rival.name, elapsed, *ratios)


def report_memory(name: str, runner: Runner) -> dict[str, Any]:
    off, on = runner.peak_megabytes(False), runner.peak_megabytes(True)
    misses = on > MAX_MEMORY * off
    show(
        MEMORY_LINE,
        name,
        f"{off:.1f}",
        f"{on:.1f}",
        f"{on / off:.2f}",
        MAX_MEMORY,
        "MISS" * misses,
    )
    return {"name": name, "off_mb": off, "on_mb": on, "most": MAX_MEMORY, "misses_floor": misses}


def report_calls(name: str, runner: Runner) -> dict[str, Any]:
    try:
        off, on = runner.count_calls(False), runner.count_calls(True)
    except PermissionError as refusal:
        print(f"{name:34}not counted: {refusal}")
        return {"name": name, "off": None, "on": None}
    show(CALLS_LINE, name, off.fallocate, on.fallocate, off.pwrite, on.pwrite)
    return {"name": name, "off": asdict(off), "on": asdict(on)}


def measure(server: Server, arguments: argparse.Namespace) -> dict[str, Any]:
    turns, shrink = (4, 20) if arguments.quick else (6, 1)
    turns = max(2, arguments.turns or turns)
    folder = (arguments.files or server.folder).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    runners = {
        scenario: Runner(server, scenario, folder, shrink)
        for scenario in SCENARIOS
        if re.search(arguments.only, scenario.name) and scenario.needs_version <= server.version
    }
    if not runners:
        raise SystemExit(f"No scenario for PostgreSQL {server.version} matches {arguments.only}")
    with server.connect() as connection:
        version = connection.info.parameter_status("server_version")

    print(f"PostgreSQL {version}, {os.cpu_count()} CPUs. Medians of {turns} or more turns;")
    print("the spread is the middle half of the turns' ratios.")
    if arguments.quick:
        print(f"The floors are meant for the full files, which are {shrink} times larger.")
    print()
    show(TIMING_LINE, "COPY", "off, ms", "on, ms", "ratio", "spread", "floor", "aim", "")
    measured, timings = [], []
    for runner in runners.values():
        measured.append(runner.time(turns))
        timings.append(report_timing(measured[-1]))
    report_rivals(measured)

    if bounded := {each.name: runner for each, runner in runners.items() if each.bounds_memory}:
        print()
        show(MEMORY_LINE, "Peak memory", "off, MB", "on, MB", "ratio", "at most", "")
    memory = [report_memory(*each) for each in bounded.items()]
    if counted := {each.name: runner for each, runner in runners.items() if each.counts_calls}:
        print()
        show(CALLS_LINE, "Calls", "fallocate off", "fallocate on", "pwrite off", "pwrite on")
    calls = [report_calls(*each) for each in counted.items()]
    return {"server": version, "timings": timings, "memory": memory, "calls": calls}


def main() -> None:
    arguments = parse_arguments()
    with Server(arguments.pg_config, SETTINGS) as server:
        with server.connect() as connection:
            connection.execute("CREATE EXTENSION vector")
            library = server.write("pgint.so", arguments.module.read_bytes())
            connection.execute(f"ALTER SYSTEM SET shared_preload_libraries = '{library}'")
        server.stop()
        server.start()
        results = {"quick": arguments.quick} | measure(server, arguments)
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
