"""two_files SUITE [FILTER]: the amalgamated library's time, divided by the usual build's.

The two programs run alternately, and each case keeps its best time.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from statistics import geometric_mean

from report.results import print_table

TURNS, REPETITIONS = 4, 3
OURS = r"\."  # Matches pgint's cases, whose names end in ".KERNEL".


def time_cases(suite: str, cases: str, best: dict[str, float]) -> None:
    options = [f"--benchmark_filter={cases}", f"--benchmark_repetitions={REPETITIONS}"]
    done = subprocess.run(
        [suite, "--benchmark_format=json", *options], capture_output=True, check=True
    )
    for run in json.loads(done.stdout)["benchmarks"]:
        if run["run_type"] == "iteration":
            name = run["run_name"].removesuffix("/iterations:1")
            best[name] = min(run["cpu_time"], best.get(name, run["cpu_time"]))


def main(suite: str, cases: str = OURS) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    usual: dict[str, float] = {}
    two_files: dict[str, float] = {}
    for _ in range(TURNS):
        time_cases(suite, cases, usual)
        time_cases(f"{suite}-two-files", cases, two_files)

    by_call: dict[str, dict[str, float]] = defaultdict(dict)
    for name in usual:
        layer, workload, call = name.split("/")
        by_call[f"{layer}/{call}"][workload] = two_files[name] / usual[name]
    by_call["all"] = {name: two_files[name] / usual[name] for name in usual}
    rows = []
    for call, shares in by_call.items():
        worst = max(shares, key=shares.__getitem__)
        figures = geometric_mean(shares.values()), min(shares.values()), shares[worst]
        rows.append([call, str(len(shares)), *(f"{figure:.2f}" for figure in figures), worst])
    print_table(["", "cases", "mean", "best", "worst", "on"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
