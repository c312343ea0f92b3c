"""overview RAW.json FOLDER: one screen for the kernel in use. It also saves the run.

overview --filter KERNEL: the filter that picks the cases on that screen.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from report.results import RIVALS, Results, print_table


@dataclass(frozen=True)
class Section:
    layer: str
    title: str
    workloads: dict[str, str]  # From each name to its label in the table.
    calls: dict[str, str]  # Likewise.


SECTIONS = (
    Section(
        "values",
        "Integers",
        {
            "digits2": "2 digits",
            "digits8": "8 digits",
            "digits19": "19 digits",
            "signed2": "2 digits, ±",
            "signed8": "8 digits, ±",
            "signed1to5": "1 to 5 digits, ±",
            "signed1to10": "1 to 10 digits, ±",
            "signed1to19": "1 to 19 digits, ±",
            "lotsaints": "lotsaints",
            "wide": "wide",
            "spaced": "Spaces around",
            "hex32": "Hex",
        },
        {"strtoint": "strtoint", "parse": "parse", "inlined_parse": "Inlined", "column": "Column"},
    ),
    Section(
        "types",
        "Other types",
        {
            "numeric": "52341.07, numeric",
            "float8_short": "21.47, float8",
            "float8": "17 digits, float8",
            "date": "date",
            "timestamptz": "timestamptz",
            "uuid": "uuid",
        },
        {"parse": "parse", "column": "Column"},
    ),
    Section(
        "lists", "Lists", {"ids": "ids", "mixed64": "mixed64"}, {"scan": "scan", "list": "list"}
    ),
    Section("rows", "Rows", {"lotsaints": "lotsaints", "full64": "full64"}, {"reader": "Reader"}),
)
RIVAL_NAMES = {**RIVALS, "from_chars": "std::from_chars", "strtoll": "strtoll"}


def case_filter(kernel: str) -> str:
    return "|".join(
        f"{s.layer}/({'|'.join(s.workloads)})/"
        f"(({'|'.join(s.calls)})([.]{kernel})?|{'|'.join(RIVAL_NAMES)})/"
        for s in SECTIONS
    )


def print_section(results: Results, section: Section) -> None:
    has_server = section.layer in ("values", "types")
    rows = []
    for workload, label in section.workloads.items():
        times = {
            name.split(".")[0]: f"{timing.ns:.1f}"
            for name, timing in results.contenders(section.layer, workload).items()
            if "." not in name or name.endswith(f".{results.kernel}")
        }
        rival = results.best_rival(section.layer, workload)
        best = f"{RIVAL_NAMES.get(rival[1], rival[1])} {rival[0]:4.1f}" if rival else ""
        server = [times.get("postgres", "")] if has_server else []
        rows.append([label, *(times[call] for call in section.calls), *server, best])
    print()
    rivals = ["PostgreSQL"] * has_server + ["The best rival"]
    print_table([section.title, *section.calls.values(), *rivals], rows)


def main(raw: Path, folder: Path) -> None:
    results = Results.from_google_benchmark(raw)
    print(f"{results.cpu}, {results.compiler}, kernel {results.kernel}")
    print(f"Nanoseconds of CPU time a value, the best of {results.repetitions}.")
    if missing := [RIVALS[name] for name, version in results.rivals.items() if not version]:
        print(f"Missing rivals: {', '.join(missing)}.")
    for section in SECTIONS:
        print_section(results, section)
    print(f"\nSaved as {results.save(folder)}\nbench/run --all has every kernel, case and floor.")


if __name__ == "__main__":
    if sys.argv[1] == "--filter":
        print(case_filter(sys.argv[2]))
    else:
        main(*map(Path, sys.argv[1:]))
