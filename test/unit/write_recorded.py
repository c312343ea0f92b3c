"""Writes the cases of test/data as the C tables that recorded.h declares."""

import re
import sys
from pathlib import Path
from typing import Any

from support.cases import DATA, copy_cases

STATUSES = {"22P02": "PGINT_ERR_SYNTAX", "22003": "PGINT_ERR_RANGE"}
TYPES = {"int2": "PGINT_I16", "int4": "PGINT_I32", "int8": "PGINT_I64", "text": "PGINT_BYTES"}
STRING_OPTIONS = {
    "delimiter": "delimiter",
    "quote": "quote",
    "escape": "escape",
    "null": "null_marker",
    "default": "default_marker",
}
FLAG_OPTIONS = {
    ("format", "text"): "0",
    ("format", "csv"): "PGINT_CSV",
    ("header", True): "PGINT_HEADER",
    ("on_error", "ignore"): "PGINT_ON_ERROR_IGNORE",
}


def literal(text: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in text) + '"'


def integer_entry(line: bytes) -> str:
    escaped, *answers = line.split(b"\t")
    text = re.sub(rb"\\x(..)", lambda code: bytes([int(code[1], 16)]), escaped)
    cells = [
        f"{{{STATUSES[answer]}, 0}}"
        if answer in STATUSES
        else f"{{PGINT_OK, (int64_t){int(answer) % 2**64}ULL}}"
        for answer in map(bytes.decode, answers)
    ]
    return f"{{{literal(text)}, {len(text)}, {{{', '.join(cells)}}}}}"


def brief_transcript(case: dict[str, Any]) -> str:
    if error := case.get("error"):
        place = f"{error['line'] or '-'} {error['column'] or '-'}"
        return f"error {error['sqlstate']} {place} {error['message']}\n"
    rows = ["".join("NULL " if v is None else f"[{v}] " for v in row) for row in case["rows"]]
    skips = [f"skip {skip['line']} {skip['column']}" for skip in case.get("skipped", [])]
    return "".join(line + "\n" for line in rows + skips)


def copy_entry(case: dict[str, Any]) -> str:
    types = ", ".join(TYPES[column] for column in case["columns"])
    fields = [
        "sizeof(pgint_options)",
        str(len(case["columns"])),
        f"(const pgint_type[]){{{types}}}",
    ]
    flags = ["PGINT_CHECK_UTF8"]
    for name, value in case["options"].items():
        if name in STRING_OPTIONS:
            fields.append(f".{STRING_OPTIONS[name]} = {literal(value.encode())}")
        elif name == "reject_limit":
            fields.append(f".reject_limit = {value}")
        else:
            flags.append(FLAG_OPTIONS[name, value])
    options = f"{{{', '.join(fields)}, .flags = {' | '.join(flags)}}}"
    expected = literal(brief_transcript(case).encode())
    data = f"{literal(case['input'])}, {len(case['input'])}"
    return f'{{"{case["name"]}", {options}, {data}, {expected}}}'


def table(kind: str, name: str, entries: list[str]) -> str:
    body = "".join(f"    {entry},\n" for entry in entries)
    return f"const {kind} {name}[] = {{\n{body}}};\nconst size_t {kind}_count = {len(entries)};\n"


def main() -> None:
    integers = [integer_entry(x) for x in (DATA / "integers.tsv").read_bytes().splitlines()[1:]]
    # The API reads a reject_limit of 0 as no limit, so skip the case where COPY refuses 0.
    copies = [copy_entry(c) for c in copy_cases() if c["options"].get("reject_limit") != 0]
    Path(sys.argv[1]).write_text(
        '#include "recorded.h"\n'
        + table("recorded_integer", "recorded_integers", integers)
        + table("recorded_copy", "recorded_copies", copies)
    )


if __name__ == "__main__":
    main()
