"""One run of the suite, condensed from Google Benchmark's JSON to a timing for each case."""

import json
import platform
import re
import statistics
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

ENTRY_POINTS = ("strtoint", "parse", "scan", "column")
RIVALS = {
    "postgres": "PostgreSQL",
    "fast_float": "fast_float",
    "abseil": "Abseil",
    "simdjson": "simdjson",
    "boost": "Boost.Charconv",
}


@dataclass(frozen=True)
class Timing:
    ns: float  # CPU time per value, in the best repetition.
    gb_per_second: float
    spread: float  # How much slower the median repetition was, as a fraction.


@dataclass(frozen=True)
class Results:
    cpu: str
    compiler: str
    kernel: str
    repetitions: int
    rivals: dict[str, str]  # Versions; empty for one that was missing.
    cases: dict[str, Timing]  # By LAYER/WORKLOAD/CONTENDER, in the order of the suite.

    @classmethod
    def from_google_benchmark(cls, path: Path) -> Self:
        raw = json.loads(path.read_text())
        runs = defaultdict(list)
        for run in sorted(raw["benchmarks"], key=lambda run: run["family_index"]):
            if run["run_type"] == "iteration":
                runs[run["run_name"].removesuffix("/iterations:1")].append(run)

        cases = {}
        for name, repetitions in runs.items():
            times = [run["cpu_time"] for run in repetitions]
            best, work = min(times), repetitions[0]
            spread = statistics.median(times) / best - 1
            cases[name] = Timing(best / work["values"], work["bytes"] / best, spread)
        context = raw["context"]
        rivals = {name: context[name] for name in RIVALS}
        count = max(map(len, runs.values()))
        return cls(cpu_name(), context["compiler"], context["kernel"], count, rivals, cases)

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = json.loads(path.read_text())
        cases = {name: Timing(**timing) for name, timing in saved.pop("cases").items()}
        return cls(**saved, cases=cases)

    def save(self, folder: Path) -> Path:
        name = re.sub(r"[^a-z0-9.]+", "-", f"{self.cpu} {self.compiler}".lower())
        path = folder / f"{name}.json"
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")
        return path

    def workloads(self, layer: str) -> list[str]:
        parts = (name.split("/") for name in self.cases)
        return list(dict.fromkeys(workload for found, workload, _ in parts if found == layer))

    def contenders(self, layer: str, workload: str) -> dict[str, Timing]:
        prefix = f"{layer}/{workload}/"
        return {k.removeprefix(prefix): v for k, v in self.cases.items() if k.startswith(prefix)}

    def best_rival(self, layer: str, workload: str) -> tuple[float, str] | None:
        """The fastest rival's time and name. Skips pgint's cases and those that parse nothing."""
        return min(
            (
                (timing.ns, name)
                for name, timing in self.contenders(layer, workload).items()
                if not re.search(r"\.|^inlined|^empty_call|^plain_read", name)
            ),
            default=None,
        )

    def ratio(self, numerator: str, denominator: str) -> float | None:
        """The ratio of two cases' times, or None unless both were run."""
        if numerator in self.cases and denominator in self.cases:
            return self.cases[numerator].ns / self.cases[denominator].ns
        return None


def cpu_name() -> str:
    """Includes the family and model, since a virtual machine may report only the brand."""
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    facts = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    if "cpu family" in facts:
        return f"{facts['model name']} family {facts['cpu family']} model {facts['model']}"
    return " ".join([platform.machine(), facts.get("CPU part", "")]).strip()


def print_table(header: list[str], rows: list[list[str]]) -> None:
    """Prints a Markdown table, with the first column aligned left and the others right."""
    widths = [max(3, *(len(row[i]) for row in [header, *rows])) for i in range(len(header))]
    rule = ["-" * widths[0]] + ["-" * (width - 1) + ":" for width in widths[1:]]
    for first, *rest in [header, rule, *rows]:
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True)]
        print("| " + " | ".join([first.ljust(widths[0]), *cells]) + " |")
