"""Types other than integers and text, with a real server as the judge."""

import psycopg
import pytest

UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
VALUES = [
    *[
        "1",
        "-1.5",
        "999.995",
        "1e3",
        "1e39",
        "1e999",
        "NaN",
        "abc",
        "maybe",
        "t",
        "off",
        "2024-02-29",
        "2024-02-30",
        "25:00",
        "12:30",
    ],
    *["2024-01-02 03:04:05", "2024-01-02T03:04+99", "01/02/03", "abc  ", "ééé", "", UUID, UUID[1:]],
]
TYPES = [
    *[
        "numeric",
        "numeric(5,2)",
        "float4",
        "float8",
        "bool",
        "uuid",
        "date",
        "time",
        "timestamp",
        "timestamptz",
    ],
    *["varchar(3)", "char(3)", "char", "double precision", "timestamp(3) with time zone"],
]


def copy_error(connection, line):
    try:
        with connection.cursor().copy("COPY t FROM STDIN") as copy:
            copy.write(line)
    except psycopg.Error as error:
        return error.sqlstate, error.diag.message_primary
    return None


@pytest.mark.parametrize("type_", TYPES)
def test_errors_are_the_servers(pgint, server, type_):
    # The last two have a second fault, which COPY meets only after the first.
    lines = [f"{value}\t1\n" for value in VALUES] + ["2024-13-45\tx\n", "2024-13-45\n"]
    with server.connect() as connection:
        connection.execute(f"CREATE TEMP TABLE t (v {type_}, n int)")
        expected = {n + 1: e for n, line in enumerate(lines) if (e := copy_error(connection, line))}
    content, flags = "".join(lines).encode(), ["--format", "text", "--columns", f"v:{type_},n:int4"]
    report = pgint.report(content, *flags, "--max-errors", "99", status=1)
    found = {e["line"]: (e["sqlstate"], e["message"]) for e in report["errors"]}
    column = report["columns"][0]
    if column["unchecked"] == 0:
        assert found == expected
    assert all(expected[n] == error for n, error in found.items() if n <= len(VALUES))
    assert len(expected) - len(found) <= column["unchecked"]
    assert (column["type"], column["non_null"], column["sum"]) == ("text", report["rows"], None)

    output = pgint.clean(content, *flags, "--strict", "--rejects", "bad").stdout.decode()
    assert output == "".join(line for n, line in enumerate(lines) if n + 1 not in found)


def test_the_verdict_counts_what_was_not_checked(pgint):
    shown = pgint.check(b"01/02/03\n2024-01-02\ntoday\n", "--columns", "day:date").stdout.decode()
    verdict = next(line for line in shown.splitlines() if "would load" in line)
    assert "PostgreSQL 18" in verdict and "2 values not checked" in verdict


def test_clean_makes_missing_values_null_but_not_in_text(pgint):
    flags = ["--format", "text", "--columns", "date,bool,float8,varchar(4)"]
    result = pgint.clean(b"NULL\t\tNaN\tNA\n2024-1-2\tNA\t 1.50\t\n", *flags)
    assert result.stdout == b"\\N\t\\N\tNaN\tNA\n2024-1-2\t\\N\t 1.50\t\n"
    assert b"3 missing values" in result.stderr


@pytest.mark.parametrize(
    ("values", "type_"),
    [
        ("1.5 2 -0.25", "numeric"),
        ("1.250 2.125 3", "numeric"),
        (f"1 {2**63} {2**64}", "numeric"),
        ("1.5e-7 2.5 Infinity", "double precision"),
        ("1.5e-7 0.12345678901234567890 1.5", "numeric"),
        ("true FALSE true", "boolean"),
        ("t f t", "boolean"),
        ("F F F", "text"),
        ("yes NO no", "boolean"),
        ("NO NO NO", "text"),
        ("2024-02-29T01:02Z 2024-02-29T01:02 2024-02-29T01:02Z", "text"),
        ("23:59:60 01:02:03 01:02:04", "text"),
        ("2016-12-31T23:59:60 2016-12-31T23:59:59 2016-12-31T23:59:58", "text"),
        ("2024-02-29 1999-12-31 NA", "date"),
        ("2024-02-29 2024-02-30 2024-01-01", "text"),
        ("2024-02-29 2024-02-29T01:02:03 2024-01-01", "timestamp"),
        ("2024-02-29T01:02Z 2024-02-29T01:02:03.5+01:00 2024-02-29T01:02Z", "timestamptz"),
        ("2024-02-29T01:02:03.123456789 2024-02-29T01:02:03 2024-01-01", "text"),
        ("01:02 23:59:59.5 00:00", "time"),
        ("01/02/03 04/05/06 07/08/09", "text"),
        (f"{UUID} {UUID} {UUID}", "uuid"),
        ("01.5 2.5 3.5", "text"),
        ("12E3 14E5 1E2", "text"),
    ],
)
def test_inference(pgint, paste, values, type_):
    content = ("n\tv\n" + "".join(f"1\t{value}\n" for value in values.split())).encode()
    column = pgint.report(content)["columns"][1]
    assert (column["type"], column["sql_type"]) == ("text", type_)
    assert paste(pgint.check(content).stdout).count(b"\n") == 3
    output = pgint.clean(content).stdout
    assert output == content.removeprefix(b"n\tv\n").replace(b"\tNA", b"\t\\N")


@pytest.mark.parametrize("extreme", [-(2**31) - 1, 2**31])
def test_either_extreme_makes_a_bigint(pgint, extreme):
    """The 12.0 makes the command weigh each value on its own."""
    content = b"n,v\n" + b"1,2\n" * 300 + f"1,12.0\n1,{extreme}\n".encode() + b"1,2\n" * 300
    assert b"v:int8" in pgint.clean(content).stderr


def test_check_guesses_no_type_whose_nulls_copy_would_refuse(pgint):
    content = b"1\t1.5\n2\tNA\n3\t\n4\t2.5\n"
    assert pgint.report(content)["columns"][1]["sql_type"] == "text"
    assert b"c2:numeric" in pgint.clean(content).stderr


def test_check_does_not_blame_a_whole_column_on_its_own_guess(pgint):
    content = b"17.00\t1,000\n" * 3
    assert [c["sql_type"] for c in pgint.report(content)["columns"]] == ["numeric", "text"]
    assert pgint.clean(content).stdout == b"17\t1000\n" * 3


def test_thousands_says_that_groups_are_integers(pgint):
    report = pgint.report(b"id;q\n1;1.000\n2;2.500\n", "--thousands", ".", status=1)
    assert ([c["type"] for c in report["columns"]], report["error_count"]) == (["int4"] * 2, 2)


def test_one_type_may_be_given(pgint):
    content = b"zip,day\n1,2024-01-02\n2,2024-02-30\n3,NA\n"
    report = pgint.report(content, "--type", "zip=char(5)", "--type", "day=date", status=1)
    assert [c["sql_type"] for c in report["columns"]] == ["char(5)", "date"]
    assert [(e["line"], e["sqlstate"]) for e in report["errors"]] == [(3, "22008"), (4, "22007")]


@pytest.mark.parametrize("declared", [[], ["--type", "v=numeric(10,2)"], ["--type", "v=float8"]])
@pytest.mark.parametrize(("mark", "values"), [(".", "1.299,00 12,50 7"), (",", "1,299.00 12.50 7")])
def test_thousands_applies_to_decimals(pgint, mark, values, declared):
    content = ("n;v\n" + "".join(f"1;{value}\n" for value in values.split())).encode()
    output = pgint.clean(content, "--thousands", mark, *declared).stdout
    assert output == b"1\t1299.00\n1\t12.50\n1\t7\n"


def test_the_columns_of_a_table_that_exists(pgint, paste):
    flags = ["--columns", "id:bigserial,n:int not null,doc:jsonb,at:inet,tags:text[] NOT NULL"]
    good = b'1\t2\t{"a": 1}\t10.0.0.1\t{x}\n'
    columns = pgint.report(good, *flags)["columns"]
    assert [(c["sql_type"], c["unchecked"]) for c in columns] == [
        ("bigserial", 0), ("integer", 0), ("jsonb", 1), ("inet", 1), ("text[]", 1)
    ]  # fmt: skip
    assert paste(pgint.check(good, *flags).stdout) == good
    bad = b"\\N\t2\t1\t::1\t{}\n1\t\\N\t\\N\t\\N\t{}\n1\t2\t1\t::1\t\\N\n"
    errors = pgint.report(good + bad, *flags, status=1)["errors"]
    assert [(e["column"], e["sqlstate"]) for e in errors] == [
        ("id", "23502"), ("n", "23502"), ("tags", "23502")
    ]  # fmt: skip
    assert pgint.clean(good + bad, *flags, "--rejects", "bad").stdout == good


@pytest.mark.parametrize(
    "name",
    [
        "intger",
        "txet",
        "varchr(3)",
        "int64",
        "datetime",
        "int; DROP TABLE t",
        "a b c",
        "jsnb",
        "int4[",
    ],
)
def test_a_likely_typo_is_no_type(pgint, name):
    assert b"typo" in pgint.check(b"1\n", "--columns", f"a:{name}", status=2).stderr
