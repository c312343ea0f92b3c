"""Files as people save them. Each is read rightly, or else draws the message that is listed."""

import pytest
from support.cases import saved_files

CASES = saved_files()


@pytest.mark.parametrize("case", [c for c in CASES if not c["message"]], ids=lambda c: c["kind"])
def test_the_table_is_right(pgint, case):
    result = pgint.clean(case["input"], *case["args"])
    assert case["table"] in (None, result.stdout)
    assert case.get("infers", "") in result.stderr.decode()


@pytest.mark.parametrize("case", [c for c in CASES if c["message"]], ids=lambda c: c["kind"])
def test_the_cause_is_named(pgint, case):
    result = pgint.clean(case["input"], *case["args"], status=case["status"])
    assert case["message"] in result.stderr.decode()
