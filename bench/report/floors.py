"""What each layer must reach, as bounds on the ratio of two cases' times within one run."""

from collections.abc import Iterator
from dataclasses import dataclass

from report.results import ENTRY_POINTS, Results

# Times faster than PostgreSQL on an AVX2 machine, in the order of ENTRY_POINTS.
VALUE_FLOORS = {
    "lotsaints": (1.1, 1.5, 1.5, 9),
    "wide": (1.0, 1.0, 1.2, 4),
    "mixed32": (2.1, 1.8, 2.7, 6.5),
    "full32": (2.2, 2.7, 3.0, 6.5),
    "mixed64": (1.8, 1.8, 2.4, 8),
    "full64": (1.8, 2.3, 2.5, 8),
}
# Times faster than the fast_float loop.
READER_FLOORS = {"lotsaints": 3.0, "wide": 2.0, "mixed32": 4.0, "full64": 2.0}
# At most so many times the reader's time a field on plain lotsaints.
READER_CEILINGS = {
    "lotsaints_csv": 1.25,
    "lotsaints_crlf": 1.25,
    "lotsaints_utf8": 1.25,
    "lotsaints_quoted": 2,
    "dirty": 3,
}
# Times faster than the server's input function. Only spaces around a value are no usual spelling.
TYPE_FLOOR = 5
UNUSUAL_SPELLINGS = ("numeric_padded",)


@dataclass(frozen=True)
class Bound:
    case: str
    against: str
    limit: float
    is_ceiling: bool = False  # On case / against; a floor is on against / case.

    def measured(self, results: Results) -> float | None:
        pair = (self.case, self.against) if self.is_ceiling else (self.against, self.case)
        return results.ratio(*pair)

    def holds(self, ratio: float) -> bool:
        return ratio <= self.limit if self.is_ceiling else ratio >= self.limit


def bounds(results: Results) -> Iterator[Bound]:
    for workload, floors in VALUE_FLOORS.items():
        for entry, floor in zip(ENTRY_POINTS, floors, strict=True):
            yield Bound(f"values/{workload}/{entry}.avx2", f"values/{workload}/postgres", floor)
    for workload in results.workloads("values"):
        for kernel in ("sse41", "scalar") if not workload.startswith("digits") else ():
            yield Bound(f"values/{workload}/column.{kernel}", f"values/{workload}/postgres", 1)
    yield Bound("values/dirty/column.avx2", "values/lotsaints/column.avx2", 3, is_ceiling=True)
    for workload, floor in READER_FLOORS.items():
        yield Bound(f"rows/{workload}/reader.avx2", f"rows/{workload}/fast_float", floor)
    for workload, ceiling in READER_CEILINGS.items():
        yield Bound(f"rows/{workload}/reader.avx2", "rows/lotsaints/reader.avx2", ceiling, True)
    for workload in results.workloads("types"):
        if workload not in UNUSUAL_SPELLINGS:
            case = f"types/{workload}/column.avx2"
            yield Bound(case, f"types/{workload}/postgres", TYPE_FLOOR)
            yield Bound(case, f"types/{workload}/fast_float", 1)
