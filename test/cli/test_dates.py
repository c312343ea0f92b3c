"""Dates like 01/02/2026, which mean nothing without an order."""

import pytest

DATE = ["--type", "d=date"]


def column(*values):
    return "".join(f"{n};{value}\n" for n, value in enumerate(["d", *values])).encode()[1:]


def days(result):
    return [line.split("\t")[1] for line in result.stdout.decode().splitlines()]


@pytest.mark.parametrize(
    ("order", "values", "written"),
    [
        ("dmy", ["31.01.2026", "2/3/2026", "2026-04-05"], "2026-01-31|2026-03-02|2026-04-05"),
        ("MDY", ["1/31/2026", "02-03-2026", "NA"], "2026-01-31|2026-02-03|\\N"),
        ("ymd", ["26/01/31", "26/02/03"], "2026-01-31|2026-02-03"),
        ("dmy", ["31.01.2026 09:05", "1.2.2026 23:59:59.5"],
         "2026-01-31 09:05|2026-02-01 23:59:59.5"),
        ("mdy", ["1/31/2026 9:05 PM +02", "2/1/2026 01:00 UTC"],
         "2026-01-31 9:05 PM +02|2026-02-01 01:00 UTC"),
    ],
)  # fmt: skip
def test_with_an_order_clean_writes_iso(pgint, paste, order, values, written):
    content, flags = b"n" + column(*values), ["--date-order", order]
    assert days(pgint.clean(content, *flags)) == written.split("|")
    loaded = paste(pgint.clean(content, *flags, "-o", "out").stderr)
    assert paste(pgint.check(content, *flags).stdout) == loaded


@pytest.mark.parametrize("before", [1, 1100])
def test_a_declared_column_that_fits_one_order_gets_it(pgint, before):
    content = b"n" + column(*["01/02/2026"] * before, "01/31/2026")
    assert days(pgint.clean(content, *DATE)) == ["2026-01-02"] * before + ["2026-01-31"]
    shown = pgint.check(content, *DATE).stdout
    assert b"SET DateStyle = 'ISO, MDY'" in shown and b"not checked" not in shown


@pytest.mark.parametrize("flags", [[], DATE], ids=["inferred", "declared"])
def test_without_an_order_they_pass_unchanged_and_the_flag_is_named(pgint, flags):
    result = pgint.clean(b"n" + column("01/02/2026", "03/04/2026"), *flags)
    assert days(result) == ["01/02/2026", "03/04/2026"]
    assert b"--date-order" in result.stderr


def test_an_undeclared_column_is_not_rewritten_even_if_one_order_fits(pgint):
    result = pgint.clean(b"n" + column("31.01.2026", "01.02.2026"))
    assert days(result) == ["31.01.2026", "01.02.2026"]
    assert b"give --date-order dmy\n" in result.stderr


@pytest.mark.parametrize("value", ["02/30/2025", "13/45/2025", "31.04.2025"])
@pytest.mark.parametrize("flags", [[], ["--date-order", "dmy"]])
def test_what_no_order_makes_right_is_a_bad_row(pgint, value, flags):
    errors = pgint.report(b"n" + column("01/02/2025", value), *DATE, *flags, status=1)["errors"]
    assert [(e["line"], e["sqlstate"]) for e in errors] == [(3, "22008")]


def test_the_order_that_is_given_is_enforced(pgint):
    content = b"n" + column("01/31/2026")
    (error,) = pgint.report(content, *DATE, "--date-order", "dmy", status=1)["errors"]
    assert "another order" in error["hint"]


def test_only_the_date_is_rewritten(pgint):
    content = b"n" + column("01/02/2026 11:00 CET", "01/02/2026 10:00:00.1234567")
    result = pgint.clean(content, "--date-order", "dmy", "--type", "d=timestamptz")
    assert days(result) == ["2026-02-01 11:00 CET", "2026-02-01 10:00:00.1234567"]
    assert b"warning" not in result.stderr


@pytest.mark.parametrize(
    ("value", "flags", "written", "said"),
    [
        ("1. 2. 2026", "--date-order dmy", "1. 2. 2026", "by its own DateStyle"),
        ("01/02/2026 11:00 CET", "", "01/02/2026 11:00 CET", "give --date-order"),
        ("31/01/65", "--date-order dmy", "2065-01-31", "years of two digits"),
        ("31/01/2026", "--strict", "31/01/2026", "give --date-order"),
    ],
)
def test_doubts_about_dates(pgint, value, flags, written, said):
    result = pgint.clean(
        b"n" + column(value), "--header", "--type", "d=timestamptz", *flags.split()
    )
    assert days(result) == [written]
    assert said in result.stderr.decode()
