"""tables.py LIBRARY: the typed reader against pyarrow's, from memory to Arrow, on one thread."""

import ctypes as c
import re
import sys
import time
import uuid
from collections.abc import Callable
from itertools import islice

import pyarrow as pa
from pyarrow import csv
from report.results import print_table
from typed_tables import TABLES

ROUNDS = 9
FLOORS = {"lineitem": 4.0, "metrics": 3.0, "events": 3.0}
MAX_FOR_INFERENCE = 1.5


class Pgint:
    def __init__(self, path: str) -> None:
        self.library = c.CDLL(path)
        self.library.read_batches.restype = c.c_size_t

    @staticmethod
    def arguments(data: bytes, types: list[str]) -> tuple[object, ...]:
        names = (c.c_char_p * len(types))(*(name.encode() for name in types))
        return data, c.c_size_t(len(data)), names, c.c_size_t(len(types))

    def read(self, data: bytes, types: list[str], keeps: bool) -> None:
        if not self.library.read_batches(*self.arguments(data, types), keeps):
            sys.exit("pgint has failed to read a table in one pass.")

    def stream(self, data: bytes, types: list[str]) -> pa.RecordBatchReader:
        stream = (c.c_void_p * 5)()
        self.library.open_stream(*self.arguments(data, types), stream)
        return pa.RecordBatchReader._import_from_c(c.addressof(stream))


def options_for(schema: pa.Schema) -> tuple[csv.ReadOptions, csv.ParseOptions, csv.ConvertOptions]:
    """pyarrow cannot parse a UUID or check a text's length, so it is spared both."""
    types = {f.name: pa.string() if f.type == pa.uuid() else f.type for f in schema}
    spellings = {"null_values": ["\\N"], "true_values": ["t"], "false_values": ["f"]}
    return (
        csv.ReadOptions(column_names=schema.names, use_threads=False),
        csv.ParseOptions(delimiter="\t"),
        csv.ConvertOptions(column_types=types, **spellings),
    )


def check(ours: pa.Table, theirs: pa.Table) -> None:
    for mine, other in zip(ours.columns, theirs.columns, strict=True):
        if mine.type == pa.uuid():
            other = pa.chunked_array([[uuid.UUID(s).bytes for s in other.to_pylist()]], pa.uuid())
        if not mine.equals(other):
            sys.exit(f"pgint and pyarrow differ on a column of {mine.type}.")


def drain(reader: pa.RecordBatchReader) -> None:
    for _ in reader:
        pass


def best_times(pgint: Pgint, contenders: list[Callable[[], object]]) -> list[float]:
    """The contenders alternate, so that noise affects all alike. Freeing results is not timed."""
    best = [float("inf")] * len(contenders)
    for _ in range(ROUNDS):
        for i, contender in enumerate(contenders):
            start = time.process_time()
            result = contender()
            best[i] = min(best[i], time.process_time() - start)
            del result
            pgint.library.release_batches()
    return best


def against(ratio: float, is_met: bool) -> str:
    return f"{ratio:.2f}" + ("" if is_met else " MISSED")


def measure(pgint: Pgint, name: str) -> tuple[list[list[str]], list[str]]:
    table = TABLES[name]
    lines = list(islice(table.generate(), table.rows))
    data, tenth = ("".join(some).encode() for some in (lines, lines[: table.rows // 10]))
    day_first = re.sub(rb"(\d{4})-(\d\d)-(\d\d)\b(?!-|[0-9a-f])", rb"\3.\2.\1", data)
    types = [type_.removesuffix(" NOT NULL") for type_ in table.columns.values()]
    inferred = [""] * len(types)
    ours = pgint.stream(data, types).read_all()
    options = options_for(ours.schema)
    check(ours, csv.read_csv(pa.BufferReader(data), *options))
    del ours

    times = best_times(
        pgint,
        [
            lambda: csv.read_csv(pa.BufferReader(data), *options),
            lambda: pgint.read(data, types, keeps=True),
            lambda: pgint.read(data, inferred, keeps=True),
            lambda: drain(csv.open_csv(pa.BufferReader(data), *options)),
            lambda: pgint.read(data, types, keeps=False),
            lambda: pgint.read(data, inferred, keeps=False),
            lambda: drain(pgint.stream(data, inferred)),
            lambda: pgint.read(day_first, types, keeps=False),
            lambda: pgint.read(tenth, types, keeps=False),
        ],
    )
    rows = [
        [
            f"{name}, {way}",
            f"{theirs / table.rows * 1e9:.0f}",
            f"{declared / table.rows * 1e9:.0f}",
            against(theirs / declared, theirs / declared >= FLOORS[name]),
            against(inferring / declared, inferring / declared <= MAX_FOR_INFERENCE),
        ]
        for way, (theirs, declared, inferring) in (("whole", times[:3]), ("in batches", times[3:6]))
    ]
    others = times[6] / times[4], times[7] / times[4], times[4] / times[8]
    return rows, [name, *(f"{ratio:.2f}" for ratio in others)]


def main(pgint: Pgint) -> None:
    results = [measure(pgint, name) for name in FLOORS]
    print(f"CPU nanoseconds a row, the best of {ROUNDS}. pyarrow {pa.__version__}.\n")
    heads = ["", "pyarrow", "pgint", "Times as fast", "Inferring, times as long"]
    print_table(heads, [row for rows, _ in results for row in rows])
    print()
    heads = ["Times as long", "Inferring for a stream", "Dates as 31.01.2026", "Ten times the rows"]
    print_table(heads, [others for _, others in results])


if __name__ == "__main__":
    main(Pgint(sys.argv[1]))
