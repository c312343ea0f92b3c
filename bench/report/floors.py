"""The speeds that pgint must reach, as bounds on the ratio of two cases' times within one run."""

from collections.abc import Iterator
from dataclasses import dataclass

from report.results import ENTRY_POINTS, Results

# VALUE_FLOORS, READER_FLOORS and the floors of the non-integer types apply to these kernels.
FAST_KERNELS = ("avx2", "avx512")
# Times faster than PostgreSQL, in the order of ENTRY_POINTS. No kernel branches on a length, so
# where all values have one or two digits and no sign, PostgreSQL's loop may be a little ahead.
VALUE_FLOORS = {
    "lotsaints": (2.0, 2.0, 1.5, 9),
    "wide": (1.0, 1.0, 1.0, 4),
    "mixed32": (4.0, 4.0, 3.5, 6.5),
    "full32": (4.0, 4.0, 3.5, 6.5),
    "mixed64": (2.5, 2.5, 2.4, 8),
    "full64": (2.5, 3.5, 2.5, 8),
    "digits1": (0.8, 0.8, 0.8, None),
    "digits2": (0.8, 0.8, 0.8, None),
    "spaced": (None, None, None, 3),
    "plus": (None, None, None, 3),
    "hex32": (None, None, None, 3),
    "hex64": (None, None, None, 3),
}
# Times faster than the fast_float loop.
READER_FLOORS = {"lotsaints": 3.0, "wide": 2.0, "mixed32": 4.0, "full64": 2.0}
# On AVX2, the reader's maximum time per field, as a multiple of its time on plain lotsaints.
READER_CEILINGS = {
    "lotsaints_csv": 1.25,
    "lotsaints_crlf": 1.25,
    "lotsaints_utf8": 1.25,
    "lotsaints_quoted": 2,
    "dirty": 3,
}
# The same limit for prose that has a line end, an escape or non-ASCII text in every row. ODD_PROSE
# maps each such workload to the plain one that it is compared with.
PROSE_CEILING = 2.5
ODD_PROSE = {
    "prose_line_end": "prose",
    "prose_doubled_quote": "prose",
    "prose_escaped_quote": "prose",
    "prose_non_ascii": "prose",
    "prose_text_escape": "prose_text",
}
# How many times faster than AVX2 the AVX-512 kernel must be, for (column, reader, parse).
AVX512_FLOORS = {
    "lotsaints": (1.5, 1.7, 1.1),
    "wide": (1.5, 1.7, 1.1),
    "mixed32": (1.25, 1.7, 1.1),
    "full32": (1.25, 1.7, 1.1),
    "mixed64": (1.25, 1.4, 1),
    "full64": (1.25, 1.4, None),
}
# How many times faster `list` must be than chained calls of std::from_chars or fast_float.
LIST_FLOORS = {"lotsaints": 3, "mixed32": 3, "full64": 3, "ids": 3}
LIST_FLOORS |= {"embeddings": 2, "embeddings_f64": 2, "embeddings_exponents": 2}
# Times faster than the server's input function. Floats must also be as fast as fast_float.
COLUMN_FLOOR, PADDED_COLUMN_FLOOR, SINGLE_VALUE_FLOOR = 5, 4, 8


@dataclass(frozen=True)
class Bound:
    case: str
    against: str
    limit: float
    # A ceiling limits the time ratio case / against. A floor is a minimum for against / case.
    is_ceiling: bool = False

    def measured(self, results: Results) -> float | None:
        pair = (self.case, self.against) if self.is_ceiling else (self.against, self.case)
        return results.ratio(*pair)

    def holds(self, ratio: float) -> bool:
        return ratio <= self.limit if self.is_ceiling else ratio >= self.limit


def bounds_of_fast_kernel(results: Results, kernel: str) -> Iterator[Bound]:
    for workload, floors in VALUE_FLOORS.items():
        for entry, floor in zip(ENTRY_POINTS, floors, strict=True):
            if floor:
                case = f"values/{workload}/{entry}.{kernel}"
                yield Bound(case, f"values/{workload}/postgres", floor)
    for workload, floor in READER_FLOORS.items():
        yield Bound(f"rows/{workload}/reader.{kernel}", f"rows/{workload}/fast_float", floor)
    for workload in results.workloads("types"):
        column, single = (f"types/{workload}/{call}.{kernel}" for call in ("column", "parse"))
        server, fast_float = f"types/{workload}/postgres", f"types/{workload}/fast_float"
        if workload.endswith("padded"):
            yield Bound(column, server, PADDED_COLUMN_FLOOR)
            continue
        yield Bound(column, server, COLUMN_FLOOR)
        if workload.startswith("float"):
            yield Bound(column, fast_float, 1)
            yield Bound(single, fast_float, 1)
        else:
            yield Bound(single, server, SINGLE_VALUE_FLOOR)


def bounds(results: Results) -> Iterator[Bound]:
    for kernel in FAST_KERNELS:
        yield from bounds_of_fast_kernel(results, kernel)
    yield Bound("values/dirty/column.avx2", "values/lotsaints/column.avx2", 3, is_ceiling=True)
    for workload, ceiling in READER_CEILINGS.items():
        yield Bound(f"rows/{workload}/reader.avx2", "rows/lotsaints/reader.avx2", ceiling, True)
    for odd, plain in ODD_PROSE.items():
        yield Bound(f"rows/{odd}/reader.avx2", f"rows/{plain}/reader.avx2", PROSE_CEILING, True)
    for contender in results.contenders("values", "general"):
        if "." in contender:
            yield Bound(f"values/general/{contender}", "values/general/postgres", 1)
    for workload in results.workloads("values"):
        if not workload.startswith(("digits", "signed", "general")):
            has_second_try = workload.startswith(("spaced", "plus", "hex"))
            for kernel in ("sse41",) if has_second_try else ("sse41", "scalar"):
                yield Bound(f"values/{workload}/column.{kernel}", f"values/{workload}/postgres", 1)
    for workload in results.workloads("types"):
        yield Bound(f"types/{workload}/column.scalar", f"types/{workload}/fast_float", 1)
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
