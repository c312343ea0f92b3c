"""Makes random tables, and saves them as people's programs do."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

Row = list[str | None]

WORDS = ["ash", "Elm", "oak", "Zoë", "red fir", "New Delhi", "x-ray", "Li", "NO", "alder"]
PHRASES = ["cold, wet", '5" nail', 'the "old" oak', "a;b", "it's", "a|b", "#1 pick", "C:\\temp"]
NAMES = ["id", "name", "city", "price", "qty", "größe", "ville", "Unit cost", "day", "x_1", "OK"]


def two_digits(r: Random, most: int) -> str:
    return f"{r.randint(1, most):02}"


def date(r: Random) -> str:
    return f"{r.randint(1990, 2030)}-{two_digits(r, 12)}-{two_digits(r, 28)}"


# These have a type of their own.
TYPED: dict[str, Callable[[Random], str]] = {
    "count": lambda r: str(r.randint(0, 120)),
    "amount": lambda r: str(r.randint(-(10**7), 10**7) // 10 ** r.randint(0, 4)),
    "big": lambda r: str(r.randint(0, 2**62)),
    "price": lambda r: f"{r.randint(0, 300_000) / 100:.2f}",
    "rate": lambda r: f"{r.randint(1000, 2999) / 1000:.3f}",
    "date": date,
    "moment": lambda r: f"{date(r)} {two_digits(r, 23)}:{two_digits(r, 59)}:00",
    "flag": lambda r: r.choice(["true", "false"]),
}
# These would lose something as any type but text.
TEXTUAL: dict[str, Callable[[Random], str]] = {
    "word": lambda r: r.choice(WORDS),
    "phrase": lambda r: r.choice(WORDS + PHRASES),
    "lines": lambda r: r.choice([*WORDS, "plan A:\nnext", "a\tb"]),
    "code": lambda r: f"{r.randint(1, 999):05}",
    "phone": lambda r: f"+{r.randint(10**6, 10**11)}",
    "hash": lambda r: f"{r.randint(1000, 9999)}e{r.randint(10, 99)}",
    "list": lambda r: ",".join(str(r.randint(100, 999)) for _ in range(r.randint(2, 3))),
    "address": lambda r: f"192.168.{r.randint(100, 255)}.{r.randint(100, 255)}",
}


@dataclass
class Table:
    kinds: list[str]
    names: list[str] | None
    rows: list[Row]


def make_table(r: Random) -> Table:
    makers = TYPED | TEXTUAL
    kinds = r.choices([*TYPED, *TYPED, *TEXTUAL, "word", "word"], k=r.randint(2, 6))
    gaps = [0] + [r.choice([0, 0, 0.2]) for _ in kinds[1:]]
    rows: list[Row] = [
        [None if r.random() < gap else makers[k](r) for k, gap in zip(kinds, gaps, strict=True)]
        for _ in range(r.choice([4, 8, 30, 30]))
    ]
    years = [r.choice(NAMES), *(str(2019 + i) for i in range(len(kinds) - 1))]
    names = r.choices([r.sample(NAMES, len(kinds)), None, years], [14, 5, 1])[0]
    return Table(kinds, names, rows)


# ---- Spellings of a value. Each takes the column's kind, and the value. ----

Spelling = Callable[[str, str], str]


def plainly(kind: str, value: str) -> str:
    return value


def as_floats(kind: str, value: str) -> str:
    return value + ".0" if kind == "count" else value


def in_groups(kind: str, value: str) -> str:
    whole, point, fraction = value.partition(".")
    return f"{int(whole):,}{point}{fraction}" if kind in ("amount", "price") else value


def in_german(kind: str, value: str) -> str:
    is_number = kind in ("amount", "price", "rate")
    return in_groups(kind, value).translate({44: ".", 46: ","}) if is_number else value


# ---- Writers. Each makes a line of a row. ----


def escaped(value: str, more: str = "") -> str:
    escapes = {"\\": "\\\\", "\n": "\\n", "\t": "\\t"} | {c: "\\" + c for c in more}
    return "".join(escapes.get(c, c) for c in value)


def copy_line(row: Row) -> str:
    return "\t".join("\\N" if v is None else escaped(v) for v in row)


def csv_writer(delimiter: str, quote_all: bool = False) -> Callable[[Row], str]:
    def write(row: Row) -> str:
        out = io.StringIO()
        csv.writer(
            out, delimiter=delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
        ).writerow(row)
        return out.getvalue().removesuffix("\r\n")

    return write


def quoting_words(null: str, quoted: Callable[[str], str]) -> Callable[[Row], str]:
    def spell(value: str) -> str:
        return value if value.lstrip("-").replace(".", "", 1).isdigit() else f'"{quoted(value)}"'

    return lambda row: ",".join(null if v is None else spell(v) for v in row)


@dataclass
class Program:
    write: Callable[[Row], str]
    spell: Spelling = plainly
    null: str = ""  # What a missing text may be read as, since the file cannot tell them apart.


PROGRAMS = {
    "COPY": Program(copy_line),
    "spreadsheet": Program(csv_writer(",")),
    "spreadsheet with groups": Program(csv_writer(","), in_groups),
    "German spreadsheet": Program(csv_writer(";"), in_german),
    "spreadsheet with tabs": Program(csv_writer("\t")),
    "pandas": Program(csv_writer(","), as_floats),
    "bars": Program(csv_writer("|")),
    "PowerShell": Program(csv_writer(",", quote_all=True)),
    "R": Program(quoting_words("NA", lambda v: v.replace('"', '""')), null="NA"),
    "MySQL": Program(quoting_words("\\N", lambda v: v.replace("\\", "\\\\").replace('"', '\\"'))),
}


def as_written(table: Table, program: Program) -> list[Row]:
    return [
        [v and program.spell(kind, v) for kind, v in zip(table.kinds, row, strict=True)]
        for row in table.rows
    ]


def save(r: Random, header: list[str], lines: list[str]) -> bytes:
    """With what people leave around a table. `header` has one line or none."""
    above = r.choices(
        [[], ["Stock report"], ["Stock of 2024: all depots", ""], ["# made by hand", "# v2"], [""]],
        [12, 1, 1, 1, 1],
    )[0]
    middle = r.choices([[], [""], header], [12, 1, 1])[0]
    below = r.choices([[], ["", ""], [f"({len(lines)} rows)"]], [12, 1, 1])[0]
    end = r.choice(["\n", "\n", "\r\n"])
    text = end.join([*above, *header, *lines[:2], *middle, *lines[2:], *below, ""])
    return text.encode(r.choices(["utf-8", "utf-8-sig", "utf-16"], [8, 1, 1])[0])
