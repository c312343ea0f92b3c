"""Times the pgint command, as a whole process, beside its rivals on one thread."""

import argparse
import json
import statistics
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from typed_tables import TABLES

from . import contenders, repairs, typed
from .contenders import Contender, File
from .workloads import WORKLOADS, write_workload

CHECK, CHECK_2, CLEAN = "pgint check --jobs 1", "pgint check --jobs 2", "pgint clean --jobs 1"
INFER = "the same, inferring"
COPY = "COPY ... WHERE false"
LIBRARIES = {"Arrow": contenders.arrow, "Polars": contenders.polars, "DuckDB": contenders.duckdb}


def prepare(name: str, rows: int, folder: Path) -> File:
    """Writes the file, and sums its columns with Python's own parser. Both are cached on disk."""
    path = folder / f"{name}-{rows}.tsv"
    sums_path = path.with_suffix(".json")
    if not (path.exists() and sums_path.exists()):
        folder.mkdir(parents=True, exist_ok=True)
        write_workload(name, path, rows)
        sums = [0] * WORKLOADS[name].columns
        with path.open("rb") as file:
            while lines := file.readlines(1 << 20):
                fields = b"".join(lines).split()
                sums = [s + sum(map(int, fields[i :: len(sums)])) for i, s in enumerate(sums)]
        sums_path.write_text(json.dumps(sums))
    return File(path, rows, json.loads(sums_path.read_text()))


def measure(file: File, readers: dict[str, Contender], rounds: int) -> dict[str, dict[str, float]]:
    """Nanoseconds per field. The contenders alternate, so that noise affects them all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in readers}
    for _ in range(rounds):
        for name, contender in readers.items():
            # `check` takes only milliseconds, so sample it more often to get a stable median.
            seconds[name] += [contender(file) for _ in range(5 if name in (CHECK, CHECK_2) else 1)]
    scale = 1e9 / (file.rows * len(file.sums))
    return {
        name: {"median": statistics.median(s) * scale, "min": min(s) * scale, "max": max(s) * scale}
        for name, s in seconds.items()
    }


def compare(name: str, times: dict[str, dict[str, float]]) -> list[dict[str, Any]]:
    pairs: list[tuple[str, str, float | None]] = [(CHECK_2, CHECK, 1.5)]
    if name == "repairs":
        pairs = [(repair, repairs.NONE, 0.25) for repair in times if repair != repairs.NONE]
    if libraries := [name for name in LIBRARIES if name in times]:
        best = min(libraries, key=lambda name: times[name]["median"])
        is_typed = name == "lineitem"
        pairs += [(CHECK, best, 2.0 if is_typed else 4.0)]
        pairs += [(INFER, best, None) if is_typed else (CLEAN, best, 1.0)]
    if INFER in times:
        pairs.append((INFER, CHECK, 0.5))
    if COPY in times:
        pairs.append((CHECK, COPY, None))
    return [
        {"of": a, "against": b, "ratio": times[b]["median"] / times[a]["median"], "floor": floor}
        for a, b, floor in pairs
    ]


def show(name: str, result: dict[str, Any]) -> None:
    print(f"\n{name}, {result['rows']:,} rows: nanoseconds a field, median (least to most)")
    for contender, t in result["ns_per_field"].items():
        print(f"  {contender:<22}{t['median']:7.2f}  ({t['min']:.2f} to {t['max']:.2f})")
    for r in result["ratios"]:
        floor = f", floor {r['floor']:g}" if r["floor"] else ""
        missed = "  MISSED" if r["floor"] and r["ratio"] < r["floor"] else ""
        print(f"  {r['of']} is {r['ratio']:.2f} times as fast as {r['against']}{floor}{missed}")


def file_and_readers(
    name: str, readers: dict[str, Contender], program: Path, share: int
) -> tuple[File, dict[str, Contender]]:
    """Returns a workload's file, with 1/`share` of its rows, and the contenders that read it."""
    folder = program.parents[3] / "workloads"
    if name == "lineitem":
        ours = {CHECK: typed.pgint(program, 1), INFER: typed.pgint(program, 1, infers=True)}
        ours[CHECK_2] = typed.pgint(program, 2)
        rivals = {rival: read for rival, read in typed.LIBRARIES.items() if rival in readers}
        return typed.prepare(TABLES[name].rows // share, folder), ours | rivals
    if name == "repairs":
        file = prepare("lotsaints", WORKLOADS["lotsaints"].rows // share, folder)
        return file, {kind: repairs.contender(program, file, kind) for kind in repairs.SPELLINGS}
    return prepare(name, WORKLOADS[name].rows // share, folder), readers


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/files/run", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the rows, in fewer rounds")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    names = [*WORKLOADS, "lineitem", "repairs"]
    parser.add_argument("--only", choices=names, action="append", help="just this workload")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--pg-config", help=argparse.SUPPRESS)
    options = parser.parse_args()

    program = options.build / "src" / "cli" / "pgint"
    readers = {
        CHECK: contenders.pgint(program, "check", 1),
        CHECK_2: contenders.pgint(program, "check", 2),
        CLEAN: contenders.pgint(program, "clean", 1),
    }
    versions: dict[str, str | None] = dict.fromkeys([*LIBRARIES, COPY])
    results: dict[str, Any] = {}
    with ExitStack() as stack:
        for name, load in LIBRARIES.items():
            with suppress(ImportError):
                versions[name], readers[name] = load()
        if options.pg_config:
            with suppress(ImportError):
                from support.server import Server

                server = stack.enter_context(Server(options.pg_config, {"fsync": "off"}))
                versions[COPY], readers[COPY] = contenders.postgres(server)
        print("; ".join(f"{name}: {version or 'MISSING'}" for name, version in versions.items()))

        for name in options.only or names:
            file, runners = file_and_readers(name, readers, program, 10 if options.quick else 1)
            times = measure(file, runners, 3 if options.quick else 9)
            results[name] = {"rows": file.rows, "ns_per_field": times}
            results[name]["ratios"] = compare(name, times)
            show(name, results[name])
    if options.quick:
        print("\nThe floors are for the full files: on these, starting a process weighs more.")
    if options.json:
        options.json.write_text(json.dumps({"versions": versions, "workloads": results}, indent=2))


if __name__ == "__main__":
    main()
