"""instructions check|record SUITE BASELINE.json: instructions per value, counted by callgrind.

Unlike a time, the count repeats exactly, so it can guard against regressions on any machine.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from report.results import Results, print_table

# Under valgrind, the x86 kernels leave every C string to the general parser.
CASES = (
    r"values/(lotsaints|wide|mixed64)/((parse|scan|column)\.|strtoint\.scalar)"
    r"|values/(general|dirty|spaced|hex32)/column\.|rows/(lotsaints|lotsaints_quoted|dirty|half_text)/reader\."
    r"|lists/(lotsaints|full64)/(list|chars)\.|rows/prose_line_end/reader\."
    r"|types/(numeric|float8|timestamptz)/(column|parse)\."
)
SLACK, SLACK_FOR_ANOTHER_COMPILER = 0.05, 0.35


def count(suite: Path) -> tuple[str, dict[str, float]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(
            [
                "valgrind",
                "--tool=callgrind",
                f"--callgrind-out-file={folder}/counts",
                "--toggle-collect=timed_*",
                "--dump-after=timed_values",
                "--dump-after=timed_rows",
                "--dump-after=timed_types",
                suite,
                f"--benchmark_filter={CASES}",
                f"--benchmark_out={folder}/raw.json",
            ],
            check=True,
            capture_output=True,
        )
        runs = json.loads((folder / "raw.json").read_text())["benchmarks"]
        results = Results.from_google_benchmark(folder / "raw.json")
        counts = {}
        for dump, (case, run) in enumerate(zip(results.cases, runs, strict=True), start=1):
            total = re.findall(r"^totals: (\d+)", (folder / f"counts.{dump}").read_text(), re.M)[0]
            counts[case] = round(int(total) / run["values"], 1)
        return results.compiler, counts


def main(mode: str, suite: Path, baseline_path: Path) -> None:
    compiler, counts = count(suite)
    if mode == "record":
        baseline_path.write_text(json.dumps({"compiler": compiler, **counts}, indent=1) + "\n")
        return

    baseline = json.loads(baseline_path.read_text())
    slack = SLACK if baseline.pop("compiler") == compiler else SLACK_FOR_ANOTHER_COMPILER
    guarded = {case: now for case, now in counts.items() if case in baseline}
    # A count far below its baseline fails too: either the counting broke, or the baseline is too
    # loose to catch a regression.
    failed = [case for case, now in guarded.items() if not 0.5 < now / baseline[case] <= 1 + slack]
    print(f"Instructions per value: {len(guarded) - len(failed)} of {len(guarded)} cases hold.")
    if failed or not guarded:
        print_table(
            ["", "baseline", "now"], [[c, str(baseline[c]), str(counts[c])] for c in failed]
        )
        sys.exit("If that is meant, run bench/run --record.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
