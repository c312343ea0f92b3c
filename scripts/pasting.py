"""Pasting the project's files into one another, for scripts/amalgamate."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from c_source import DIRECTIVE

ROOT = Path(__file__).resolve().parents[1]
INCLUDE, SOURCE = ROOT / "include", ROOT / "src"


def lines(template: str, values: Iterable[str]) -> str:
    return "".join(template.format(value) + "\n" for value in sorted(values))


def banner(path: Path) -> str:
    return f"\n/* ======== {path.relative_to(ROOT).as_posix()} ======== */\n"


def includes_of(path: Path) -> Iterator[tuple[str, Path | None, tuple[object, ...]]]:
    """Each #include: its line, its file unless that is the system's, and the branches it is in."""
    text = path.read_text("utf-8")
    guard = re.search(r"^#ifndef (\w+_H)\n#define \1\n", text, re.M)
    branches: tuple[object, ...] = ()
    for line in DIRECTIVE.finditer(text):
        if line[1] in ("elif", "else", "endif"):
            branches = branches[:-1]
        if line[1].startswith(("if", "el")) and not (guard and guard.start() == line.start()):
            branches += (object(),)
        if line[1] == "include":
            name = line[2].split()[0]
            header = ((path.parent if name[0] == '"' else INCLUDE) / name[1:-1]).resolve()
            yield line[0], header if name.startswith(('"', "<pgint")) else None, branches


def always_included(paths: Iterable[Path], found: list[Path]) -> list[Path]:
    """Adds the headers that they reach under no #if, each after those that it includes."""
    for path in paths:
        for _, header, branches in includes_of(path):
            if header and not branches and header not in found:
                always_included([header], found).append(header)
    return found


def paste(path: Path, apart: Container[Path]) -> tuple[str, set[Path]]:
    """The file with its headers in it, and those that it wanted of the headers that stand apart."""
    pasted: list[tuple[Path, tuple[object, ...]]] = []
    wanted = set()

    def visit(file: Path, outer: tuple[object, ...]) -> str:
        pasted.append((file, outer))
        done, rest = banner(file), file.read_text("utf-8")
        for line, header, branches in includes_of(file):
            before, rest = rest.split(line, 1)
            done += before
            here = outer + branches
            if not header:
                done += line
            elif header in apart:
                wanted.update(always_included([header], [header]))
            elif not any(old == header and under == here[: len(under)] for old, under in pasted):
                done += visit(header, here)
        return done + rest

    return visit(path, ()), wanted


def without(directives: set[str], text: str) -> str:
    return DIRECTIVE.sub(lambda line: "" if line[0] in directives else line[0], text)


def without_simde(text: str) -> str:
    """On the compiler's own intrinsics."""
    text = re.sub(r"<simde/x86/.*>", "<immintrin.h>", text)
    text = re.sub(r"<simde/arm/.*>", "<arm_neon.h>", text)
    return re.sub(r"\bsimde_(?=mm|_m)", "_", text).replace("simde_", "")


def on_request(header: Path) -> str:
    """A public header, such as compat.h, for those who ask for it by a macro."""
    own = re.sub(r"^#include <pgint.*\n", "", header.read_text("utf-8"), flags=re.M)
    return f"\n#ifdef PGINT_{header.stem.upper()}{banner(header)}{own}#endif\n"


def notice() -> str:
    licence = textwrap.indent((ROOT / "LICENSE").read_text("utf-8"), " * ", lambda _: True)
    return re.sub(
        r" +\n", "\n", f"/*\n * Written by pgint's scripts/amalgamate.\n *\n{licence} */\n"
    )
