"""compare OLD.json NEW.json: how each case changed between two runs.

A machine's speed drifts, so each case is judged by its ratio to a rival in the same run.
"""

import sys
from pathlib import Path

from report.results import Results, print_table

BASES = {"values": "postgres", "types": "postgres", "lists": "fast_float", "rows": "fast_float"}
MIN_NOISE = 0.03


def main(old_path: Path, new_path: Path) -> None:
    old, new = Results.load(old_path), Results.load(new_path)
    rows = []
    for case in (case for case in new.cases if case in old.cases):
        before, after = old.cases[case], new.cases[case]
        layer, workload, _ = case.split("/")
        base = f"{layer}/{workload}/{BASES[layer]}"
        ratios = [results.ratio(base, case) for results in (old, new)]
        gain = ratios[1] / ratios[0] if ratios[0] and ratios[1] else before.ns / after.ns
        is_clear = abs(gain - 1) > max(before.spread + after.spread, MIN_NOISE)
        rows.append(
            [
                case,
                f"{before.ns:.2f}",
                f"{after.ns:.2f}",
                *(f"{ratio:.2f}" if ratio else "" for ratio in ratios),
                f"{gain - 1:+.0%}",
                ("faster" if gain > 1 else "SLOWER") if is_clear else "",
            ]
        )
    print(f"old: {old.cpu}, {old.compiler}\nnew: {new.cpu}, {new.compiler}\n")
    print_table(["", "old ns", "new ns", "old ratio", "new ratio", "speed", "beyond spread"], rows)
    if alone := len(old.cases.keys() ^ new.cases.keys()):
        print(f"\n{alone} cases were in one run only.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
