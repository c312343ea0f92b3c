"""Just enough knowledge of C to put many files into one: its tokens, and the names it declares."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|->|\S""", re.S
)
DIRECTIVE = re.compile(r"^#\s*(\w+)[ \t]*((?:.*\\\n)*.*)\n", re.M)
TAGS = {"struct", "union", "enum"}
OPERATORS = {"__attribute__", "__asm__", "__typeof__", "_Alignas", "alignas", "sizeof"}
OPERATORS |= {"_Static_assert", "static_assert"}


@dataclass
class Names:
    defined: set[str] = field(default_factory=set)  # At file scope.
    macros: set[str] = field(default_factory=set)
    members: set[str] = field(default_factory=set)


def names_in(text: str, before: str) -> Names:
    """
    What `text` declares, where it follows `before`.

    Macros make many of the names, so the preprocessor runs first. It gets no #include and no #if,
    so the result is the same on any machine, and covers every target.
    """
    unit = DIRECTIVE.sub(
        lambda line: line[0] if line[1] in ("define", "undef") else "", f"{before}\n@@\n{text}"
    )
    preprocess = [*shlex.split(os.environ.get("CC", "cc")), "-E", "-undef", "-w", "-x", "c", "-"]
    expanded = subprocess.check_output(preprocess, input=unit, encoding="utf-8").split("@@", 1)[1]
    names = Names(macros=set(re.findall(r"^#\s*define\s+(\w+)", text, re.M)))
    for name, is_member in declarations(TOKEN.findall(DIRECTIVE.sub("", expanded))):
        (names.members if is_member else names.defined).add(name)
    return names


def macros_of_members(text: str) -> set[str]:
    """The macros that take a member's name, as `#define FILL(table, slot) table->slot = ...`."""
    return {
        name
        for name, parameters, body in re.findall(r"#define (\w+)\((.*?)\)((?:.*\\\n)*.*)", text)
        if set(re.findall(r"\w+", parameters)) & set(re.findall(r"(?:\.|->)(\w+)", body))
    }


def without_operators(tokens: list[str]) -> Iterator[str]:
    """Drops attributes and the like, which look like declarations of functions."""
    rest = iter(tokens)
    for token in rest:
        if token not in OPERATORS:
            yield token
            continue
        depth = 0
        for inner in rest:
            depth += (inner == "(") - (inner == ")")
            if depth == 0:
                break


def declarations(tokens: list[str]) -> Iterator[tuple[str, bool]]:
    """Each name that is declared outside functions, and whether it is a member."""
    t = ["", "", *without_operators(tokens), "", ""]
    within = ["file"]  # Then "struct", "union", "enum", or "other" for any other bracket.
    in_initializer = False
    for i, token in enumerate(t[:-2]):
        place = within[-1]
        if token in ("{", "(", "["):
            tag = [word for word in t[i - 2 : i] if word in TAGS and token == "{"]
            within.append(tag[0] if tag and place != "other" else "other")
            if place != "other" and not in_initializer and t[i : i + 2] == ["(", "*"]:
                yield t[i + 2], place != "file"  # A pointer to a function or an array.
        elif token in ("}", ")", "]"):
            within.pop()
        elif place == "file" and token in ("=", ",", ";"):
            in_initializer = token == "="
        elif place == "other" or in_initializer or not token.isidentifier() or token in TAGS:
            continue
        elif place == "enum":
            if t[i - 1] in ("{", ","):
                yield token, False
        elif t[i + 1] == "{":
            yield token, False
        elif t[i + 1] in ("(", "[", "=", ",", ";", ":") and t[i + 1 : i + 3] != ["(", "*"]:
            if t[i - 1] not in TAGS:
                yield token, place != "file"


def respell(text: str, spellings: Mapping[str, str], macros: set[str] | None = None) -> str:
    """
    Replaces identifiers. Given `macros_of_members`, it spares those that mean a member: after `.`
    or `->`, declared in a struct, or passed to such a macro.
    """
    found = list(TOKEN.finditer(text))
    t = [token[0] for token in found] + ["", ""]
    within = [False]  # For each open bracket, whether a bare name there is a member.
    pieces, done = [], 0
    for i, token in enumerate(found):
        if t[i] == "(":
            within.append(t[i - 1] in (macros or ()))
        elif t[i] == "{":
            within.append(not {"struct", "union"}.isdisjoint((t[i - 2], t[i - 1])))
        elif t[i] in (")", "}"):
            within.pop()
        elif t[i] in spellings:
            is_bare = t[i + 1] in (",", ")", ";", "[")
            if macros is None or not (t[i - 1] in (".", "->") or within[-1] and is_bare):
                pieces += [text[done : token.start()], spellings[t[i]]]
                done = token.end()
    return "".join(pieces) + text[done:]
