import datetime as dt
import random

import pytest

pa, polars, pandas = map(pytest.importorskip, ("pyarrow", "polars", "pandas"))


def in_chunks(strings):
    cuts = [0, *sorted(random.Random(1).sample(range(len(strings)), 30)), len(strings)]
    whole = pa.array(strings, pa.string())
    return pa.chunked_array(whole[a:b] for a, b in zip(cuts, cuts[1:], strict=False))


LAYOUTS = {
    "string": pa.array,
    "large_string": lambda strings: pa.array(strings, pa.large_string()),
    "string_view": lambda strings: pa.array(strings, pa.string_view()),
    "a slice": lambda strings: pa.array(["junk"] * 3 + strings)[3:],
    "chunks": in_chunks,
    "Polars": polars.Series,
    "pandas": lambda strings: pandas.Series(strings, dtype="string[pyarrow]"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("type_", "pairs"),
    [
        ("int8", {" 0xFF ": 255, "1_000_000_000_000": 10**12, "-7": -7, None: None, "1.5": None}),
        ("bool", {"yes": True, "f": False, None: None, "maybe": None}),
    ],
)
def test_each_layout(pgint, layout, type_, pairs):
    strings = random.Random(3).choices(list(pairs), k=70_000)
    result = pgint.cast(LAYOUTS[layout](strings), type_, on_error="null")
    pa.array(result).validate(full=True)
    expected = [pairs[string] for string in strings]
    assert pa.array(result).to_pylist() == polars.Series(result).to_list() == expected
    assert pa.chunked_array(result).null_count == expected.count(None)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("bad", ["1.5", "much too long for a view"])
def test_an_error_has_the_index_and_the_value(pgint, layout, bad):
    with pytest.raises(pgint.Error) as raised:
        pgint.cast(LAYOUTS[layout](["1", None] * 35_000 + [bad, "x"]), "int4")
    error = raised.value
    assert (error.index, error.value, error.sqlstate) == (70_000, bad, "22P02")
    assert error.message == f'invalid input syntax for type integer: "{bad}"'


def test_a_missing_option_is_never_a_null(pgint):
    dates = pa.array(["01/02/2026 10:00"])
    with pytest.raises(pgint.Error, match="Give date_order"):
        pgint.cast(dates, "timestamptz", on_error="null")
    with pytest.raises(pgint.Error, match="Give utc_offset"):
        pgint.cast(dates, "timestamptz", date_order="dmy", on_error="null")
    result = pgint.cast(dates, "timestamptz", date_order="dmy", utc_offset="+01")
    assert pa.array(result).to_pylist() == [dt.datetime(2026, 2, 1, 9, tzinfo=dt.UTC)]


def test_no_rows(pgint):
    for strings in pa.array([], pa.string()), pa.chunked_array([], pa.string()):
        result = pgint.cast(strings, "DATE")
        assert (repr(result), pa.array(result).type) == ("pgint.Array of 0 date", pa.date32())


@pytest.mark.parametrize(
    ("strings", "type_", "options", "said"),
    [
        (["1"], "int4", {}, "Arrow array or stream"),
        (pa.array([1]), "int4", {}, "takes strings"),
        (pa.array(["1"]).dictionary_encode(), "int4", {}, "categorical"),
        (pa.array(["1"]), "Int64", {}, "not a PostgreSQL type"),
        (pa.array(["1"]), "text", {}, "text type"),
        (pa.array(["1"]), "date", {"utc_offset": "CET"}, "utc_offset"),
        (pa.array(["1"]), "int4", {"on_error": "skip"}, "'null'"),
    ],
)
def test_misuse(pgint, strings, type_, options, said):
    with pytest.raises((TypeError, ValueError), match=said):
        pgint.cast(strings, type_, **options)
