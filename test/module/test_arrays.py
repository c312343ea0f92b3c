"""What is particular to arrays and vectors. test_types.py has their values and errors."""

import random

import pytest
from module.harness import STORED, amid, lines

# TOAST pointers hold OIDs that differ between loads, so compare the values and their sizes.
DETOASTED = ["SELECT ctid::text, id, md5(v::text), pg_column_size(v) FROM t"]


def embeddings(brackets, dimensions, rows):
    rng = random.Random(dimensions)
    numbers = [f"{rng.gauss(0, 0.03):.9g}" for _ in range(5000)]
    return lines(
        (n, brackets[0] + ",".join(rng.choices(numbers, k=dimensions)) + brackets[1])
        for n in range(rows)
    )


@pytest.mark.parametrize(
    ("name", "dimensions"),
    [("vector(1536)", 1536), ("vector(3072)", 3072), ("vector", 16000), ("real[]", 3072)],
)
@pytest.mark.parametrize(
    ("source", "how"),
    [("FILE", {}), ("STDIN", {"piece": 8192, "keeps_apart": True}), ("STDIN", {"piece": 1 << 20})],
)
def test_long_rows_need_neither_the_servers_parser_nor_an_input_function(
    either_loop, name, dimensions, source, how
):
    outcome = either_loop.compare(
        f"CREATE TABLE t (id int, v {name})",
        f"COPY t FROM {source}",
        embeddings("{}" if name == "real[]" else "[]", dimensions, 12),
        contents=DETOASTED,
        **how,
    )
    assert (outcome.tag, outcome.rows_read, outcome.input_calls) == ("COPY 12", 11, 0)


@pytest.mark.parametrize(
    ("source", "how"), [("FILE", {}), ("STDIN", {"piece": 8192, "keeps_apart": True})]
)
def test_long_rows_with_a_line_end_in_quotes(either_loop, source, how):
    outcome = either_loop.compare(
        "CREATE TABLE t (id int, note text, v vector)",
        f"COPY t FROM {source} (FORMAT csv, DELIMITER E'\\t')",
        embeddings("[]", 9000, 12).replace(b"\t", b'\t"two\nlines"\t'),
        contents=DETOASTED,
        **how,
    )
    assert (outcome.tag, outcome.rows_read) == ("COPY 12", 11)


def test_long_rows_in_another_encoding(either_loop):
    outcome = either_loop.compare(
        "CREATE TABLE t (id int, note text, v vector)",
        "COPY t FROM FILE (ENCODING latin1)",
        embeddings("[]", 3072, 30).replace(b"\t", b"\t\xe9\t"),
        contents=DETOASTED,
    )
    assert (outcome.tag, outcome.rows_read) == ("COPY 30", 29)


def test_a_row_beyond_the_largest_buffer_goes_to_the_server(either_loop):
    outcome = either_loop.compare(
        "CREATE TABLE t (id int, v real[])",
        "COPY t FROM FILE",
        b"".join(embeddings("{}", size, 3) for size in (2000, 60_000, 2000)),
        contents=DETOASTED,
    )
    assert outcome.tag == "COPY 9" and 4 <= outcome.rows_read <= 5


@pytest.mark.parametrize("damage", [b"x", b"\xff", b"\r", b"\t"])
def test_a_fault_late_in_a_grown_buffer(either_loop, damage):
    data = embeddings("[]", 3072, 20)
    outcome = either_loop.compare(
        "CREATE TABLE t (id int, v vector(3072))",
        "COPY t FROM FILE",
        data[:-60_000] + damage + data[-60_000:],
    )
    assert "line 19" in outcome.error.context


def test_array_nulls(session):
    """With the setting off, NULL is an ordinary word. A function turns it off in mid-load."""
    outcome = session.compare(
        """CREATE FUNCTION change(n int) RETURNS bool IMMUTABLE LANGUAGE sql
            AS $$ SELECT set_config('array_nulls', (n < 70)::text, true) <> '' $$;
        CREATE TABLE t (n int CHECK (change(n)), a int[])""",
        "COPY t FROM FILE",
        lines((n, "{1,NULL}") for n in range(200)),
    )
    assert "line 72, column a" in outcome.error.context

    outcome = session.compare(
        "SET LOCAL array_nulls = off; CREATE TABLE t (a int[])",
        "COPY t FROM FILE",
        amid(b"{NULL}\n", b"{1}\n"),
    )
    assert outcome.error.sqlstate == "22P02"


def load_vectors(session, setup, name):
    return session.compare(
        f"{setup}; CREATE TABLE t (v {name})",
        "COPY t FROM FILE",
        b"[1,2,3]\n" * 200,
        contents=STORED,
    )


def test_vector_is_known_by_its_extension(session):
    moved = "CREATE SCHEMA s; ALTER EXTENSION vector SET SCHEMA s; ALTER TYPE s.vector RENAME TO v"
    assert load_vectors(session, moved, "s.v(3)").input_calls == 0
    assert load_vectors(session, "ALTER EXTENSION vector DROP TYPE vector", "vector").input_calls
    assert load_vectors(session, "", "halfvec").input_calls


def test_another_type_of_that_name_is_left_alone(session):
    setup = """DROP EXTENSION vector; CREATE TYPE vector;
        CREATE FUNCTION vector_in(cstring) RETURNS vector STRICT LANGUAGE internal AS 'textin';
        CREATE FUNCTION vector_out(vector) RETURNS cstring STRICT LANGUAGE internal AS 'textout';
        CREATE TYPE vector (INPUT = vector_in, OUTPUT = vector_out)"""
    assert load_vectors(session, setup, "vector").input_calls == 199
