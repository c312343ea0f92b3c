"""The cases in test/data."""

import base64
import json
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parent.parent / "data"


def saved_files() -> list[dict[str, Any]]:
    """Files as people save them, and what pgint clean should make of each (model-labelled).

    Each has kind, args, input (bytes), and the right table (bytes) or the type that it `infers`.
    Where the file is ambiguous or broken, it has the exit `status` and a `message` to expect.
    """
    cases = [json.loads(line) for line in (DATA / "command.jsonl").read_bytes().splitlines()]
    for case in cases:
        case["input"] = base64.b64decode(case.pop("input_b64"))
        table = case.pop("table_b64")
        case["table"] = None if table is None else base64.b64decode(table)
    return cases


def copy_cases() -> list[dict[str, Any]]:
    """What PostgreSQL 18 made of small COPY inputs.

    Each has name, columns, options, input (bytes), and rows (perhaps skipped too) or error.
    """
    cases = []
    for file in ("copy.jsonl", "field-cases.jsonl"):
        for line in (DATA / file).read_bytes().splitlines():
            case = json.loads(line)
            case["input"] = base64.b64decode(case.pop("input_b64"))
            cases.append(case)
    return cases
