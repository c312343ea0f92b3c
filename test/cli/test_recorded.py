"""Both commands agree with what PostgreSQL 18 made of the recorded cases."""

import pytest
from support.cases import copy_cases

ESCAPES = str.maketrans(dict(zip("\\\b\f\n\r\t\v", ["\\" + c for c in "\\bfnrtv"], strict=True)))
LENIENT = {"on_error", "reject_limit"}
CASES = [c for c in copy_cases() if not ("error" in c and LENIENT & c["options"].keys())]


def flags(case):
    given = [f"--{k}={v}" for k, v in case["options"].items() if k not in LENIENT | {"header"}]
    header = ["--header"] if case["options"].get("header") else []
    return [*given, *header, "--columns", ",".join(case["columns"])]


def spelled(case, value):
    if value is None:
        return "\\N"
    is_default = "default" in case["options"] and value in (42, "dflt")
    return "\\D" if is_default else str(value).translate(ESCAPES)


@pytest.mark.parametrize("case", [c for c in CASES if "rows" in c], ids=lambda c: c["name"])
def test_rows(pgint, case):
    options, skipped = case["options"], case.get("skipped", [])
    lenient = ["--rejects", "bad"] if "on_error" in options else []
    if "reject_limit" in options:
        lenient += ["--max-rejects", str(options["reject_limit"])]
    rows = [[spelled(case, value) for value in row] for row in case["rows"]]
    output = pgint.clean(case["input"], "--strict", *flags(case), *lenient).stdout
    assert output.decode() == "".join("\t".join(row) + "\n" for row in rows)

    report = pgint.report(case["input"], *flags(case), status=1 if skipped else 0)
    assert report["rows"] == len(rows)
    assert [{"line": e["copy_line"], "column": e["column"]} for e in report["errors"]] == skipped
    for i, column in enumerate(report["columns"]):
        values = [row[i] for row in rows if row[i] not in ("\\N", "\\D")]
        assert column["non_null"] == len(values)
        if column["type"] != "text":
            assert column["sum"] == sum(map(int, values))


@pytest.mark.parametrize("case", [c for c in CASES if "error" in c], ids=lambda c: c["name"])
def test_errors(pgint, case):
    error = case["error"]
    if error["line"] is None:
        for run in (pgint.check, pgint.clean):
            assert error["message"] in run(case["input"], *flags(case), status=2).stderr.decode()
        return
    pgint.clean(case["input"], "--strict", *flags(case), status=1)
    first = pgint.report(case["input"], *flags(case), status=1)["errors"][0]
    assert {key: first["copy_line" if key == "line" else key] for key in error} == error
