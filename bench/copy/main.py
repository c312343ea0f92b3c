"""Times COPY with the module on and off, in turns on one server."""

import argparse
import json
import os
import statistics
from dataclasses import asdict
from pathlib import Path
from typing import Any

from support.server import Server

from .measure import Runner, Timing
from .scenarios import NO_SLOWER, Scenario, write_scenarios

# Nothing else is to run during a turn. All other settings are the defaults.
SETTINGS = {"autovacuum": "off", "checkpoint_timeout": "1h", "max_wal_size": "8GB"}
TIMING_LINE = "{:32}{:>10}{:>10}{:>7}{:>13}{:>11}{:>5}  {}"
CALLS_LINE = "{:32}{:>15}{:>14}{:>12}{:>11}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/copy/run", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller files and fewer turns")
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
        "rows": scenario.source.rows,
        "clients": scenario.clients,
        "off_ms": timing.off,
        "on_ms": timing.on,
        "ratio": timing.ratio,
        "spread": timing.spread,
        "floor": scenario.floor,
        "aim": scenario.aim,
        "misses_floor": timing.misses_floor,
    }


def report_calls(server: Server, scenario: Scenario) -> dict[str, Any]:
    runner = Runner(server, scenario)
    try:
        off, on = runner.count_calls(False), runner.count_calls(True)
    except PermissionError as refusal:
        print(f"{scenario.name:32}not counted: {refusal}")
        return {"name": scenario.name, "off": None, "on": None}
    show(CALLS_LINE, scenario.name, off.fallocate, on.fallocate, off.pwrite, on.pwrite)
    return {"name": scenario.name, "off": asdict(off), "on": asdict(on)}


def main() -> None:
    arguments = parse_arguments()
    turns, shrink = (4, 20) if arguments.quick else (6, 1)
    module = arguments.module.read_bytes()
    server = Server(arguments.pg_config, SETTINGS)
    with server:
        with server.connect() as connection:
            library = server.write("pgint.so", module)
            connection.execute(f"ALTER SYSTEM SET shared_preload_libraries = '{library}'")
            version = connection.info.parameter_status("server_version")
        server.stop()
        server.start()
        scenarios = write_scenarios(server.folder, shrink)

        print(f"PostgreSQL {version}, {os.cpu_count()} CPUs. Medians of {turns} or more turns;")
        print("the spread is the middle half of the turns' ratios.")
        if arguments.quick:
            print(f"The floors are meant for the full files, which are {shrink} times larger.")
        print()
        show(TIMING_LINE, "COPY", "off, ms", "on, ms", "ratio", "spread", "floor", "aim", "")
        timings = [report_timing(Runner(server, each).time(turns)) for each in scenarios]
        print()
        show(CALLS_LINE, "Calls", "fallocate off", "fallocate on", "pwrite off", "pwrite on")
        calls = [report_calls(server, each) for each in scenarios if each.counts_calls]

    if arguments.json:
        results = {"server": version, "quick": arguments.quick, "timings": timings, "calls": calls}
        arguments.json.write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
