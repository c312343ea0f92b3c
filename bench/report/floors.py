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
# And on prose with something odd in every row, against the same prose without.
PROSE_CEILING = 2.5
ODD_PROSE = {
    "prose_line_end": "prose",
    "prose_doubled_quote": "prose",
    "prose_escaped_quote": "prose",
    "prose_non_ascii": "prose",
    "prose_text_escape": "prose_text",
}
# Times faster than the AVX2 kernel: the column call, the reader and parse.
AVX512_FLOORS = {
    "lotsaints": (1.5, 1.7, 1),
    "wide": (1.5, 1.7, 1),
    "mixed32": (1.25, 1.7, 1.4),
    "full32": (1.25, 1.7, None),
    "mixed64": (1.25, 1.4, 1.3),
    "full64": (1.25, 1.4, None),
}
# Times faster than each chained loop.
LIST_FLOORS = {"lotsaints": 3, "mixed32": 3, "full64": 3, "ids": 3}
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
    for odd, plain in ODD_PROSE.items():
        yield Bound(f"rows/{odd}/reader.avx2", f"rows/{plain}/reader.avx2", PROSE_CEILING, True)
    for workload, limits in AVX512_FLOORS.items():
        cases = ("values/{}/column", "rows/{}/reader", "values/{}/parse")
        for case, limit in zip(cases, limits, strict=True):
            if limit:
                yield Bound(
                    f"{case.format(workload)}.avx512", f"{case.format(workload)}.avx2", limit
                )
    for workload, floor in LIST_FLOORS.items():
        for rival in ("from_chars", "fast_float"):
            yield Bound(
                f"lists/{workload}/list.{results.kernel}", f"lists/{workload}/{rival}", floor
            )
    for workload in results.workloads("types"):
        if workload not in UNUSUAL_SPELLINGS:
            case = f"types/{workload}/column.avx2"
            yield Bound(case, f"types/{workload}/postgres", TYPE_FLOOR)
            yield Bound(case, f"types/{workload}/fast_float", 1)
