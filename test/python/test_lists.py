"""Arrays and vectors become Arrow lists."""

import random

import pytest

pa, polars, duckdb, pandas = map(pytest.importorskip, ("pyarrow", "polars", "duckdb", "pandas"))

CASES = [
    ("int2[]", pa.list_(pa.int16()), {"{1,NULL,-3}": [1, None, -3], "{}": [], None: None}),
    ("bigint[]", pa.list_(pa.int64()), {'{"7", 0x10}': [7, 16], "{9}": [9]}),
    ("float8[]", pa.list_(pa.float64()), {"{0.1,1e-300}": [0.1, 1e-300], None: None}),
    ("vector", pa.list_(pa.float32()), {"[0.5]": [0.5], "[1, 2, 3]": [1, 2, 3], None: None}),
    ("vector(2)", pa.list_(pa.float32(), 2), {"[0.5,-4]": [0.5, -4], None: None}),
]


@pytest.mark.parametrize(("type_", "arrow_type", "pairs"), CASES)
def test_each_engine_takes_them(pgint, type_, arrow_type, pairs):
    strings = random.Random(1).choices(list(pairs), k=30_000)
    expected = [pairs[string] for string in strings]
    fields = ('"' + s.replace('"', '""') + '"' if s else "" for s in strings)
    text = "id,v\n" + "".join(f"1,{field}\n" for field in fields)
    rows = pgint.read_csv(text.encode(), {"v": type_})

    table = pa.table(rows)
    table.validate(full=True)
    assert table["v"].type == arrow_type and table["v"].to_pylist() == expected
    assert polars.DataFrame(rows)["v"].to_list() == expected
    assert [v and list(v) for (v,) in duckdb.sql("SELECT v FROM rows").fetchall()] == expected
    assert len(pandas.DataFrame.from_arrow(rows)) == len(expected)

    chunks = pa.chunked_array([strings[:7], [], strings[7:]], pa.string_view())
    result = pgint.cast(chunks, type_)
    array, series = pa.array(result), polars.Series(result)
    del result
    array.validate(full=True)
    assert array.type == arrow_type and array.to_pylist() == series.to_list() == expected


def test_a_file_of_embeddings_as_python_writes_it(pgint, tmp_path):
    rng = random.Random(2)
    vectors = [[rng.gauss(0, 0.02) for _ in range(3072)] for _ in range(90)]
    pandas.DataFrame({"text": "a, b", "embedding": vectors}).to_csv(tmp_path / "e.csv", index=False)
    table = pa.table(pgint.read_csv(tmp_path / "e.csv", {"embedding": "vector(3072)"}))
    assert table["embedding"] == pa.chunked_array([vectors], pa.list_(pa.float32(), 3072))


def test_bad_rows_leave_no_elements_behind(pgint):
    data = b"{1,2}\t1\n{3,NULL}\tx\n{4,y}\t1\n{{5}}\t1\n{NULL,6}\t1\n" * 50
    rows = pgint.read_copy(data, {"v": "int4[]", "n": "int4"}, on_error="skip")
    assert pa.table(rows)["v"].to_pylist() == [[1, 2], [None, 6]] * 50
    assert [error.sqlstate for error in rows.bad_rows[:3]] == ["22P02", "22P02", "0A000"]
    nulled = pgint.cast(pa.array(["[1,2]", "[1]", "[3,4]"]), "vector(2)", on_error="null")
    assert pa.array(nulled).to_pylist() == [[1, 2], None, [3, 4]]
    assert len(pa.array(pgint.cast(pa.array([], pa.string()), "int4[]"))) == 0


def test_read_csv_alone_takes_arrays_in_square_brackets(pgint):
    table = pa.table(pgint.read_csv(b'id,v\n1,"[16777217, null]"\n2,[]\n3,{4}\n', {"v": "int8[]"}))
    assert table["v"].to_pylist() == [[16777217, None], [], [4]]
    with pytest.raises(pgint.Error, match="malformed array literal"):
        pgint.read_copy(b"[7]\n", {"v": "int8[]"})
    with pytest.raises(pgint.Error, match="malformed array literal.*replace the square brackets"):
        pgint.cast(pa.array(["[7]"]), "int8[]")


@pytest.mark.parametrize(
    ("type_", "value", "said"),
    [
        ("vector", "{0.1,0.2}", "for type vector.*such as 'float4"),
        ("vector(3)", "[1,2]", r"expected 3 dimensions, not 2 \(SQLSTATE 22000\)$"),
        ("vector", "[" + "1.5," * 500 + "oops]", "Element 500, counted from 0, is 'oops'"),
        ("vector", "[ 0.1 -0.2]", "tolist"),
        ("vector", "[np.float32(0.5), np.float32(1.0)]", "tolist"),
        ("vector", "nan", "null_values"),
        ("vector", "[]", "at least 1 dimension.*null_values"),
        ("float4[]", "{1, null, None}", "json.dumps"),
        ("int4[]", "{{1},{2}}", "as text"),
        ("int2[]", "{1,40000}", 'value "40000" is out of range for type smallint'),
    ],
)
def test_errors(pgint, type_, value, said):
    with pytest.raises(pgint.Error, match=f"line 2, column 'v'.*{said}"):
        pgint.read_csv(f'id,v\n1,"{value}"\n'.encode(), {"v": type_})
    with pytest.raises(pgint.Error, match=f"index 0.*{said}"):
        pgint.cast(pa.array([value]), type_)


@pytest.mark.parametrize(("before", "line"), [(b"", 2), (b'1,"[1,2,3]"\n' * 9, 11)])
@pytest.mark.parametrize("row", [b"1,[1,2,3]\n", b'1, "[1, 2, 3]"\n'])
def test_a_list_without_its_quotes_is_named(pgint, before, line, row):
    with pytest.raises(pgint.Error, match=f"line {line}: .*(must be in quotes|stray ones)"):
        pgint.read_csv(b"id,v\n" + before + row, {"v": "vector(3)"})


def test_a_warning_says_when_every_row_is_skipped(pgint):
    with pytest.warns(pgint.ReadWarning, match="no row was left.*expected 3 dimensions"):
        pgint.read_csv(b'id,v\n1,"[1,2]"\n2,"[1,2]"\n', {"v": "vector(3)"}, on_error="skip")


@pytest.mark.parametrize("threads", [1, 2])
def test_null_vectors_stream_in_little_memory(python, threads):
    child = python(f"""if True:
        import pgint, pyarrow as pa, resource
        text = b"id,v\\n" + b"".join(b"%d,\\n" % n for n in range(200_000))
        rows = pgint.read_csv(text, {{"id": "int4", "v": "vector(1536)"}}, threads={threads})
        before, count = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, 0
        for batch in pa.RecordBatchReader.from_stream(rows):
            assert batch["id"][0].as_py() == count
            count += len(batch)
        print(count, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)""")
    count, kilobytes = map(int, child.communicate(timeout=60)[0].split())
    assert count == 200_000 and kilobytes < 150_000  # The whole table has 1.2 GB.
