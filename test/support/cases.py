"""The recorded cases in test/data: what PostgreSQL 18 makes of small COPY inputs."""

import base64
import json
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parent.parent / "data"


def copy_cases() -> list[dict[str, Any]]:
    """Each has name, columns, options, input (bytes), and rows (perhaps skipped too) or error."""
    cases = []
    for file in ("copy.jsonl", "field-cases.jsonl"):
        for line in (DATA / file).read_bytes().splitlines():
            case = json.loads(line)
            case["input"] = base64.b64decode(case.pop("input_b64"))
            cases.append(case)
    return cases
