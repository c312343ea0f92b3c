"""The three promises of docs/command.md, on generated tables."""

import os
import re
import shlex
from collections import Counter
from decimal import Decimal
from random import Random

import pytest
from cli.tables import PROGRAMS, TEXTUAL, TYPED, as_written, copy_line, escaped, make_table, save

TABLES = int(os.environ.get("PGINT_TABLES", "60"))
ADVICE = re.compile(r"(?:--[a-z-]+(?: (?:'[^']*'|[,.](?= |$)|\d+|[dmy]{3}|csv|text))? ?)+")


class Saved:
    def __init__(self, seed, name):
        self.random, self.program = Random(f"{name} {seed}"), PROGRAMS[name]
        self.table = make_table(self.random)
        self.written = as_written(self.table, self.program)
        self.header = [self.program.write(self.table.names)] if self.table.names else []
        self.lines = [self.program.write(row) for row in self.written]

    def readings(self, row, column):
        """A value may be given its meaning, or be left as it is written."""
        value, written = self.table.rows[row][column], self.written[row][column]
        return {"\\N", self.program.null} if value is None else {escaped(value), escaped(written)}

    def matches(self, output):
        rows = [line.split("\t") for line in output.decode().splitlines()]
        return len(rows) == len(self.written) and all(
            len(row) == len(self.table.kinds)
            and all(value in self.readings(i, j) for j, value in enumerate(row))
            for i, row in enumerate(rows)
        )


def clean(pgint, content, *flags):
    result = pgint.run("clean", "-", *flags, input=content)
    lines = result.stderr.decode().splitlines()
    doubts = [line for line in lines if "warning" in line] + lines[-1:] * (result.returncode == 2)
    return result, doubts


def follow_advice(pgint, saved, content, flags=()):
    """The flags that give the right table, trying only those that messages name. Or None."""
    result, doubts = clean(pgint, content, *flags)
    if result.returncode == 0 and saved.matches(result.stdout):
        return flags, doubts
    for advice in (a for doubt in doubts for a in ADVICE.findall(doubt) if len(flags) < 8):
        more = shlex.split(advice)
        if more[0] not in flags and (
            found := follow_advice(pgint, saved, content, (*flags, *more))
        ):
            return found
    return None


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_table_is_right_or_a_message_names_the_flag_that_makes_it_so(pgint, program):
    outcomes = Counter()
    for seed in range(TABLES):
        saved = Saved(seed, program)
        content = save(saved.random, saved.header, saved.lines)
        found = follow_advice(pgint, saved, content)
        assert found, (seed, content, clean(pgint, content)[0].stderr.decode())
        outcomes["after advice" if found[0] else "warned" if found[1] else "silent"] += 1
    # Otherwise a program that warned of everything would pass.
    assert outcomes["after advice"] < TABLES / 5 and outcomes["silent"] > TABLES / 10, outcomes


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_damaged_row_is_named_and_never_vanishes(pgint, program):
    for seed in range(TABLES):
        saved = Saved(seed, program)
        r, write = saved.random, saved.program.write
        rows = [[value or "0" for value in row] for row in saved.written]
        lines = [write(row) for row in rows]
        at = r.choice([0, 0, 1, len(lines) - 1])
        lines[at] = r.choice([write([*rows[at], "x"]), write(rows[at][:-1]), lines[at] + "\0"])
        number = "".join(line + "\n" for line in saved.header + lines[:at]).count("\n") + 1
        content = "".join(line + "\n" for line in saved.header + lines).encode()
        result, doubts = clean(pgint, content)
        said = "\n".join(doubts) if result.returncode == 0 else result.stderr.decode()
        is_named = re.search(rf"(stdin:|lines? |lines \d+ to ){number}\b(?!: dropped)", said)
        # Damage may sway the delimiter, and in the first row it may set the width.
        is_blamed = "--delimiter" in said or (at == 0 and result.returncode)
        assert is_named or is_blamed or result.returncode == 2, (seed, content, said)


@pytest.mark.parametrize("program", ["COPY", "spreadsheet", "R"])
def test_rows_above_wider_rows_are_not_titles(pgint, program):
    for seed in range(TABLES):
        saved = Saved(seed, program)
        count = saved.random.randint(2, len(saved.lines))
        wider = [saved.program.write([*row, "7"]) for row in saved.written]
        content = "".join(line + "\n" for line in saved.header + saved.lines[:count] + wider * 3)
        result, doubts = clean(pgint, content.encode())
        assert result.returncode or any("dropped as" in d for d in doubts), (seed, content)


@pytest.mark.parametrize("seed", range(TABLES // 3))
def test_the_inferred_types_store_every_value(pgint, paste, seed):
    r = Random(seed)
    makers = TYPED | TEXTUAL
    # In each column, one value is of any other kind.
    columns = [
        [makers[usual](r) for _ in range(8)] + [makers[r.choice(list(makers))](r)]
        for usual in makers
    ]
    content = "".join(copy_line(list(row)) + "\n" for row in zip(*columns, strict=True)).encode()
    said = pgint.clean(content, "--format", "text", "-o", "out").stderr
    stored = [line.split("\t") for line in paste(said).decode().splitlines()]
    for n, (given, got) in enumerate(zip(columns, zip(*stored, strict=True), strict=True), 1):
        sign = "[-+]" if any(value[0] == "-" for value in given) else "-"
        if f'in column "c{n}", groups of digits are joined'.encode() in said:
            given = [re.sub("[,.]", "", value) for value in given]
        for before, after in zip(map(escaped, given), got, strict=True):
            is_amount = re.fullmatch(sign + r"?(0|[1-9]\d*)(\.\d+)?", before)
            same = (before, before[0], before + " 00:00:00")  # The server prints true as t.
            assert after in same or (is_amount and Decimal(after) == Decimal(before)), before
