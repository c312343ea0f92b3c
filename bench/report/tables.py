"""tables RAW.json FOLDER: prints a run's tables, and saves the run as CPU-COMPILER.json."""

import re
import sys
from pathlib import Path

from report.floors import bounds
from report.results import ENTRY_POINTS, RIVALS, Results, print_table


def verdicts(results: Results) -> dict[str, tuple[bool, str]]:
    """For each case with measured bounds: whether all of them hold, and the text to print."""
    found: dict[str, tuple[bool, str]] = {}
    for bound in bounds(results):
        if (ratio := bound.measured(results)) is not None:
            text = f"{ratio:.2f} of at {'most' if bound.is_ceiling else 'least'} {bound.limit:g}"
            held, earlier = found.get(bound.case, (True, ""))
            found[bound.case] = (held and bound.holds(ratio), f"{earlier}; {text}".lstrip("; "))
    return found


def print_workload(results: Results, layer: str, workload: str, base: str) -> None:
    judged, rows = verdicts(results), []
    for contender, timing in results.contenders(layer, workload).items():
        case = f"{layer}/{workload}/{contender}"
        ratio = results.ratio(f"{layer}/{workload}/{base}", case)
        holds, bound = judged.get(case, (True, ""))
        rows.append(
            [
                contender,
                f"{timing.ns:.2f}",
                f"{timing.gb_per_second:.2f}",
                f"{ratio:.2f}" if ratio else "",
                f"{timing.spread:.0%}",
                bound if holds else f"MISSED: {bound}",
            ]
        )
    print(f"\n## {layer}: {workload}\n")
    print_table(["", "ns a value", "GB/s", f"times {base}", "spread", "floor"], rows)


def print_sweep(results: Results, workloads: list[str]) -> None:
    columns = [results.contenders("values", workload) for workload in workloads]
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [[name] + [f"{c[name].ns:.1f}" if name in c else "" for c in columns] for name in names]
    print("\n## values: nanoseconds a value, by digit count\n")
    print_table(
        ["", *(re.sub("^digits", "", workload).replace("signed", "±") for workload in workloads)],
        rows,
    )


def print_types(results: Results) -> None:
    timings = {name: results.contenders("types", name) for name in results.workloads("types")}
    names = dict.fromkeys(name for row in timings.values() for name in row)
    rows = [
        [workload, *(f"{row[name].ns:.1f}" if name in row else "" for name in names)]
        for workload, row in timings.items()
    ]
    print("\n## types: nanoseconds a value\n")
    print_table(["", *names], rows)


def losses(results: Results, entries: tuple[str, ...]) -> list[str]:
    """The workloads where the fastest of `entries`, on the best kernel, loses to the best rival."""
    found = []
    for workload in results.workloads("values"):
        times = {name: t.ns for name, t in results.contenders("values", workload).items()}
        ours = [times[name] for e in entries if (name := f"{e}.{results.kernel}") in times]
        rival = results.best_rival("values", workload)
        if ours and rival and rival[0] < min(ours):
            found.append(f"{workload} ({rival[1]}, {rival[0] / min(ours):.2f})")
    return found


def print_summary(results: Results) -> None:
    judged = verdicts(results)
    missed = {case: text for case, (holds, text) in judged.items() if not holds}
    print(f"\n## Summary\n\n{len(judged) - len(missed)} of {len(judged)} floors hold.")
    for case, text in missed.items():
        print(f"- MISSED: {case}: {text}")
    print("\nSlower than a rival or a scalar design:")
    for entries in [ENTRY_POINTS, *((entry,) for entry in ENTRY_POINTS)]:
        label = entries[0] if len(entries) == 1 else "the best entry point"
        print(f"- {label}: {', '.join(losses(results, entries)) or 'nowhere'}")


def main(raw: Path, folder: Path) -> None:
    results = Results.from_google_benchmark(raw)
    print(f"# {results.cpu}, {results.compiler}, best kernel {results.kernel}\n")
    print(
        f"CPU time, the best of {results.repetitions}. The spread is the median's distance from it."
    )
    for name, version in results.rivals.items():
        print(f"- {RIVALS[name]}: {version or 'MISSING'}")

    sweeps = {
        kind: [name for name in results.workloads("values") if name.startswith(kind)]
        for kind in ("digits", "signed")
    }
    for workload in results.workloads("values"):
        if not workload.startswith(tuple(sweeps)):
            print_workload(results, "values", workload, "postgres")
    for sweep in filter(None, sweeps.values()):
        print_sweep(results, sweep)
    for layer in ("lists", "rows"):
        for workload in results.workloads(layer):
            print_workload(results, layer, workload, "fast_float")
    if results.workloads("types"):
        print_types(results)
    print_summary(results)
    print(f"\nSaved as {results.save(folder)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
