"""Fuzzes the command with generated tables, both intact and damaged.

    python3 fuzz/command.py PGINT-TINY SECONDS [SEED]

No input may crash the command, give a different result with another piece size, or lose a row
silently. The output of `clean` must load, and an intact table must come out right or with a
warning.
"""

import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

DAMAGE = [
    *rb'" "" \" \ \\ \N \. , ; | = # NA NULL 0 1.0 1,234 1,5 _ - --- 2024-02-30'.split(),
    *[b" ", b"\t", b"\n", b"\r", b"\r\n", b"\0", b"\x1a", b"\xff", b"\xc3", b"\xef\xbb\xbf"],
    *[b"\n\\.\n", b"\n\n", b"\n,,\n", b"\n(3 rows)\n", b"\n---\n", b',"', b'",', b"\\\n"],
    *rb"\202 \xff \xc3 \303\251 \0 \x00 \b C:\temp".split(),
]
WORDS = ["ash", "a b", "é", "a, b", "a;b", '5" x', 'a "b" c', "a\nb", "C:\\dir", "it's", "a|b"]
VALUES: list[Callable[[random.Random], str]] = [
    lambda r: str(r.randrange(-50, 10 ** r.randrange(1, 12))),
    lambda r: f"{r.randrange(999)}.{r.randrange(1, 10)}",
    lambda r: f"20{r.randrange(10, 30)}-0{r.randrange(1, 10)}-1{r.randrange(10)}",
    lambda r: r.choice(["true", "false"]),
    lambda r: r.choice(WORDS),
    lambda r: r.choice(WORDS[:3]),
]
TYPES = ["int8", "numeric", "date", "bool", "text", "text"]
ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t"})
LABEL = re.compile(rb"row\d+z")


@dataclass(frozen=True)
class Case:
    content: bytes
    flags: list[str]
    # The expected output of `clean`. None if the input is damaged or ambiguous.
    table: bytes | None


@dataclass(frozen=True)
class Outcome:
    status: int
    out: bytes
    said: bytes
    rejects: bytes


def spell(value: str, style: str, delimiter: str) -> str:
    if style == "text":
        return value.translate(ESCAPES).replace(delimiter, "\\" + delimiter)
    if style == "minimal" and not set(value) & {delimiter, '"', "\n"}:
        return value
    if style == "mysql":
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return '"' + value.replace('"', '""') + '"'


def make_case(r: random.Random) -> Case:
    kinds = [0, *r.choices(range(len(VALUES)), k=r.randrange(3))]
    is_labelled = r.random() < 0.8
    # The command guesses from the first 1,000 rows. Sometimes keep those plain, so that it meets
    # the awkward values only after guessing.
    plain = 1000 if r.random() < 0.15 else 0
    rows = [
        [VALUES[5 if k == 4 and n < plain else k](r) for k in kinds] + [f"row{n}z"] * is_labelled
        for n in range(plain + r.randrange(2, 12))
    ]
    delimiter, style = (
        r.choice(",,\t\t;|"),
        r.choice(["minimal", "minimal", "all", "text", "mysql"]),
    )
    end = r.choice(["\n", "\n", "\r\n", "\r"])
    names = [[f"name{i}" for i in range(len(rows[0]))]] * r.randrange(2)
    lines = [delimiter.join(spell(v, style, delimiter) for v in row) + end for row in names + rows]
    content = bytearray("".join(lines).encode())
    table = "".join("\t".join(v.translate(ESCAPES) for v in row) + "\n" for row in rows).encode()

    faults = r.choice([0, 0, 1, 2, 5, 30])
    for _ in range(faults):
        at = r.randrange(max(len(content) - 300, 0) if plain else 0, len(content) + 1)
        content[at : at + r.randrange(2)] = r.choice(DAMAGE)
    columns = ",".join([TYPES[k] for k in kinds] + ["text"] * is_labelled)
    form = ["--format", "text" if style == "text" else "csv", "--delimiter", delimiter]
    choices = [["--columns", columns], form + ["--header"] * len(names)]
    if faults:
        choices += [["--max-row-bytes", "60"], ["--encoding", "sjis"], ["--default", "NA"]]
    flags = [word for choice in choices if r.random() < 0.25 for word in choice]
    # Some files are ambiguous, and get no expected table. Backslash escapes in CSV show only if a
    # value has a quote, and text format with a delimiter other than tab shows only by \N.
    is_clear = style != "mysql" and (style != "text" or delimiter == "\t" or "--format" in flags)
    return Case(bytes(content), flags, table if is_clear and not faults else None)


def run(program: Path, content: bytes, words: list[str], size: int = 1 << 18) -> Outcome:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "in").write_bytes(content)
        result = subprocess.run(
            [program, words[0], "in", *words[1:]],
            cwd=folder,
            env=os.environ | {"PGINT_PIECE_BYTES": str(size)},
            capture_output=True,
            timeout=60,
        )
        rejects = (folder / "bad").read_bytes() if (folder / "bad").exists() else b""
    said = result.stderr
    assert result.returncode in (0, 1, 2), said
    assert b"Sanitizer" not in said and b"runtime error" not in said, said
    return Outcome(result.returncode, result.stdout, said, rejects)


def run_in_any_pieces(program: Path, case: Case, words: list[str], size: int) -> Outcome:
    whole = run(program, case.content, [*words, *case.flags, "-j1"])
    pieces = run(program, case.content, [*words, *case.flags, "-j3"], size)
    assert whole == pieces, f"{words} differs in pieces of {size}:\n{whole}\n{pieces}"
    return whole


def announced_flags(said: bytes) -> list[str]:
    lines = re.findall(r"^pgint: in: (?:detected|inferred) (.*)$", said.decode(), re.MULTILINE)
    return [word for line in lines for word in shlex.split(line)]


def try_case(program: Path, case: Case, size: int) -> None:
    checked = run_in_any_pieces(program, case, ["check", "--json"], size)
    if checked.out:
        assert (json.loads(checked.out)["error_count"] > 0) == checked.status
    cleaned = run_in_any_pieces(program, case, ["clean", "--rejects", "bad"], size)
    if cleaned.status:
        return
    if b"end marker" not in cleaned.said:
        # Skip labels that damage has put a backslash before: "\row1z" starts with the escape \r.
        wanted = set(LABEL.findall(case.content.replace(b"\\r", b"")))
        shown = cleaned.out + cleaned.rejects + cleaned.said
        lost = wanted - set(LABEL.findall(shown))
        assert not lost or b"..." in cleaned.said, f"{lost} vanished: {cleaned}"
    if case.table is not None and b"warning" not in cleaned.said:
        assert cleaned.out == case.table, f"wrong in silence: {cleaned}"

    flags = [*case.flags, *announced_flags(cleaned.said)]
    columns = ["--columns", flags[flags.index("--columns") + 1]]
    default = ["--default", "\\D"] if "--default" in flags else []
    loaded = run(program, cleaned.out, ["check", "--format", "text", *columns, *default])
    assert loaded.status == 0, f"the output would not load: {cleaned}\n{loaded}"
    if case.table is not None:
        again = run(program, case.content, ["clean", "--rejects", "bad", *flags])
        assert again.out == cleaned.out, f"the flags read it otherwise: {cleaned}\n{again}"


def try_seed(program: Path, seed: int) -> None:
    r = random.Random(seed)
    case = make_case(r)
    size = r.choice([1, 2, 7, 40]) * (25 if len(case.content) > 2000 else 1)
    try:
        try_case(program, case, size)
    except AssertionError as fault:
        raise AssertionError(
            f"seed {seed}: {case.flags} {case.content[-900:]!r}: {fault}"
        ) from None


def main(program: str, seconds: str, seed: str = "0") -> None:
    first = next_seed = int(seed) or random.randrange(1 << 32)
    deadline = time.monotonic() + int(seconds)
    while time.monotonic() < deadline:
        try_seed(Path(program).resolve(), next_seed)
        next_seed += 1
    print(f"Done {next_seed - first} files")


if __name__ == "__main__":
    main(*sys.argv[1:])
