"""Each type's values, byte for byte as the server stores them, and its errors word for word."""

import random
from datetime import datetime, timedelta

import pytest
from module.harness import SEEDS, STORED, amid, lines
from module.values import KINDS, Kind

# Types that pgint leaves to their input functions, covering each storage width and alignment.
OTHERS = {
    "jsonb": Kind(lambda rng: f'{{"n": {rng.getrandbits(20)}}}', ["[" + "1," * 99 + "1]"], ["{"]),
    "name": Kind(lambda rng: "n" * rng.randint(0, 70), [""], []),
    "timetz": Kind(lambda rng: f"{rng.randrange(24)}:00+02", ["allballs"], ["x"]),
    "macaddr": Kind(lambda rng: rng.randbytes(6).hex(), ["08:00:2b:01:02:03"], ["x"]),
    "interval[]": Kind(lambda rng: "{" + "1," * rng.randrange(20) + "2}", ["{}"], ["{x}"]),
    "int2vector": Kind(lambda rng: "1 " * rng.randrange(4), [""], ["x"]),
    "mood": Kind(lambda rng: rng.choice(["sad", "ok"]), ["ok"], ["x"]),
}
ALL = KINDS | OTHERS
SETUP = "SET LOCAL TimeZone = 'America/New_York';"


@pytest.fixture(scope="module", autouse=True)
def mood(shared_session):
    """Creates the enum once and commits it, so that its values have the same OIDs in both loads."""
    shared_session.run("CREATE TYPE mood AS ENUM ('sad', 'ok')")
    yield
    shared_session.run("DROP TYPE mood")


@pytest.mark.parametrize("name", KINDS)
def test_usual_values_need_no_input_function(either_loop, name):
    rng = random.Random(name)
    usual = KINDS[name].usual
    outcome = either_loop.compare(
        f"SET LOCAL TimeZone = 'Asia/Kolkata'; CREATE DOMAIN d AS {name}; CREATE DOMAIN e AS d;"
        f"CREATE TABLE t (s serial, a {name} NOT NULL, b bool, c e)",
        "COPY t (a, c) FROM FILE",
        lines((usual(rng), None if i % 5 == 0 else usual(rng)) for i in range(700)),
        contents=STORED,
    )
    assert (outcome.tag, outcome.input_calls) == ("COPY 700", 0) and outcome.rows_read > 650


@pytest.mark.parametrize("name", ALL)
def test_odd_values_cost_only_themselves(either_loop, name):
    rng, kind = random.Random(name), ALL[name]
    values = [value for odd in kind.odd for value in (kind.usual(rng), odd)] * 20
    outcome = either_loop.compare(
        f"{SETUP} CREATE TABLE t (a char(1), b {name}, c date)",
        "COPY t FROM FILE",
        lines(("x", value, "2026-01-02") for value in values),
        contents=STORED,
    )
    assert outcome.rows_read == len(values) - 1
    assert outcome.input_calls <= len(values) // (2 if name in KINDS else 1)


@pytest.mark.parametrize("name", ["date", "numeric", "char(1)"])
def test_a_run_of_odd_values_costs_at_most_twice_its_length(either_loop, name):
    rng, kind = random.Random(name), KINDS[name]
    odd = {"date": "epoch", "numeric": "NaN", "char(1)": "x  "}[name]
    values = [odd] * 1000 + [None] * 200 + [kind.usual(rng) for _ in range(3000)]
    outcome = either_loop.compare(
        f"CREATE TABLE t (a {name}, b date)",
        "COPY t FROM FILE",
        lines((value, "2026-01-02") for value in values),
        contents=STORED,
    )
    assert 999 <= outcome.input_calls <= 2000


@pytest.mark.parametrize("name", [name for name in ALL if ALL[name].bad])
def test_bad_values(either_loop, name):
    for bad in ALL[name].bad:
        outcome = either_loop.compare(
            f"{SETUP} CREATE TABLE t (a int, b {name}, c date)",
            "COPY t FROM FILE",
            amid(lines([(1, bad, "bad too")]), b"1\t\\N\t2026-01-02\n"),
        )
        assert "line 4, column b" in outcome.error.context


@pytest.mark.parametrize("seed", range(SEEDS))
def test_tuples_of_one_length(shared_session, seed):
    rng = random.Random(f"{seed} {shared_session.server.version}")
    fixed = ["bool", "int2", "date", "float8", "uuid", "macaddr", "timetz", "name"]
    for count in 2, 5, 8:
        names = rng.sample(fixed, count)
        outcome = shared_session.compare(
            f"CREATE TABLE t ({', '.join(f'c{i} {name}' for i, name in enumerate(names))})",
            "COPY t FROM FILE",
            lines([ALL[name].usual(rng) for name in names] for _ in range(1200)),
            contents=STORED,
        )
        assert outcome.rows_read > 1100


def compare_generated(session, rng):
    names = rng.choices(list(ALL), k=rng.choice([1, 3, 8, 9, 20]))
    setup = SETUP + f"CREATE TABLE t ({', '.join(f'c{i} {n}' for i, n in enumerate(names))});"
    for i in range(len(names)):
        if rng.random() < 0.2:
            setup += f"ALTER TABLE t ALTER c{i} SET STORAGE PLAIN;"
    setup += rng.choice(["", "ALTER TABLE t ADD gone int8; ALTER TABLE t DROP gone;"])
    setup += rng.choice(
        ["", "ALTER TABLE t ADD s bigserial;", "ALTER TABLE t ADD s text DEFAULT 1;"]
    )
    listed = rng.sample(range(len(names)), max(1, len(names) - rng.randrange(2)))
    skips = session.server.version > 16 and rng.random() < 0.4

    def fields(kind):
        nulls, odd = rng.choice([0, 0, 0.01, 0.5, 1]), rng.choice([0, 0, 0.02])
        unusual = [value for value in kind.odd + kind.bad * skips if len(value) < 300]
        while True:
            draw = rng.random()
            yield rng.choice(unusual) if draw < odd else None if draw < nulls else kind.usual(rng)

    rows = zip(range(300), *(fields(ALL[names[i]]) for i in listed), strict=False)
    options = "(ON_ERROR ignore, LOG_VERBOSITY verbose)" if skips else ""
    where = rng.choice(["", "", f"WHERE length(c{listed[0]}::text) % 3 > 0"])
    return session.compare(
        setup,
        f"COPY t ({', '.join(f'c{i}' for i in listed)}) FROM STDIN {options} {where}",
        lines(row[1:] for row in rows),
        piece=rng.choice([5000, 1 << 20]),
        contents=["SELECT t::text FROM t", *STORED],
    )


@pytest.mark.parametrize("seed", range(SEEDS))
def test_generated_tables(either_loop, seed):
    rng = random.Random(f"{seed} {either_loop.server.version} {either_loop.forces_servers_loop}")
    outcomes = [compare_generated(either_loop, rng) for _ in range(25)]
    assert sum(outcome.rows_read > 200 for outcome in outcomes) > 18


@pytest.mark.parametrize("storage", ["EXTENDED", "EXTERNAL", "MAIN"])
def test_toasting(either_loop, storage):
    rng = random.Random(4)
    lengths = [*range(1990, 2040), 4000, 8000, 9000, 20000]
    outcome = either_loop.compare(
        f"CREATE TABLE t (a numeric, b text STORAGE {storage}, c char(3000) STORAGE {storage})",
        "COPY t FROM FILE",
        lines(
            (n, text[:n], None if n % 3 else "c")
            for n in lengths
            for text in (rng.randbytes(n).hex(), "z" * n)
        ),
        contents=[*STORED, "SELECT pg_column_size(b), pg_column_size(c) FROM t"],
    )
    assert len(outcome.contents[0]) == 2 * len(lengths) and outcome.rows_read > 90


# ---- Local times ----


@pytest.mark.parametrize(
    ("zone", "years"),
    [
        ("Europe/Berlin", [1893, 1945, 2026, 2100]),
        ("America/New_York", [1883, 2026]),
        ("Australia/Lord_Howe", [2026]),  # Its clocks change by half an hour.
        ("Europe/Dublin", [1916, 2026]),  # Its daylight saving is negative, in winter.
        ("Pacific/Apia", [2011]),  # Skipped a day.
        ("America/Juneau", [1867]),  # Repeated a day.
        ("Africa/Cairo", [2010]),  # Two changes in three weeks.
        ("AAA3BBB,J100/0,J101/12", [2026]),  # Two changes in a day and a half.
    ],
)
def test_gaps_and_overlaps(either_loop, is_tiny, zone, years):
    either_loop.run(f"BEGIN; SET LOCAL TimeZone = '{zone}'")
    changes = either_loop.run(
        f"""SELECT (day AT TIME ZONE 'UTC')::text FROM unnest(ARRAY{years}) year,
            generate_series(make_date(year, 1, 1), make_date(year + 1, 1, 1), '24 hours') day
            WHERE extract(timezone FROM day) <> extract(timezone FROM day + '24 hours')"""
    )
    either_loop.run("ROLLBACK")
    times = [
        datetime.fromisoformat(day).replace(minute=0, second=0) + timedelta(minutes=minute) - early
        for (day,) in changes
        for minute in range(-24 * 60, 72 * 60, 30)
        for early in (timedelta(0), timedelta(microseconds=1))
    ]
    times += [datetime(years[0], 1, 1) + timedelta(days=n * 37) for n in range(700)]
    outcome = either_loop.compare(
        f"SET LOCAL TimeZone = '{zone}'; CREATE TABLE t (a timestamptz, b timestamptz(0))",
        "COPY t FROM FILE",
        lines((time, time) for time in times),
        contents=STORED,
    )
    too_many_calls = 0.6 * len(times) if is_tiny else len(times) // 2
    assert changes and outcome.rows_read > 1000 and 0 < outcome.input_calls < too_many_calls


@pytest.mark.parametrize(
    "zone", ["AAA0BBB,J360,J5", "AAA0BBB,J5,J360", "AAA-14BBB,J1/0,J2", "AAA12BBB,J364,J365/23"]
)
def test_ends_of_a_zones_list_of_changes(either_loop, zone):
    """The server tabulates a rule's changes from 1770 to 2770, and beyond that repeats a 400-year
    cycle.
    """
    times = [
        datetime(year, 1, 1) + timedelta(hours=hour)
        for year in (1370, 1770, 2170, 2769, 2770, 2771, 3170)
        for hour in range(-30 * 24, 30 * 24, 5)
    ]
    outcome = either_loop.compare(
        f"SET LOCAL TimeZone = '{zone}'; CREATE TABLE t (a timestamptz)",
        "COPY t FROM FILE",
        lines([time] for time in times),
    )
    assert outcome.input_calls < outcome.rows_read // 2


@pytest.mark.parametrize("style", ["ISO", "SQL", "Postgres", "German"])
@pytest.mark.parametrize("order", ["YMD", "DMY", "MDY"])
def test_every_datestyle(either_loop, style, order):
    values = ["2001-02-03", "0001-02-03 04:05:06", "01-02-03", "01/02/03 04:05", "001-02-03"]
    outcome = either_loop.compare(
        f"SET LOCAL DateStyle = '{style}, {order}';"
        "CREATE TABLE t (a date, b timestamp, c timestamptz)",
        "COPY t FROM FILE",
        lines([value] * 3 for value in values * 10),
        contents=STORED,
    )
    assert outcome.rows_read == 49 and outcome.input_calls <= 30


@pytest.mark.parametrize(
    "setting", ["timezone_abbreviations = 'Australia'", "TimeZone = 'UTC+3'", "TimeZone = 'JAN-5'"]
)
def test_abbreviations_override_words(either_loop, setting):
    """In Australia SAT is a zone. From version 18, the session's zone defines words too."""
    for value in "Sat Jan 31 2026 12:00", "2026-01-31 12:00 UTC", "31 Jan 2026", "01/31/2026 12:00":
        outcome = either_loop.compare(
            f"SET LOCAL {setting}; CREATE TABLE t (a timestamptz)",
            "COPY t FROM FILE",
            amid(lines([[value]] * 50), b"2026-01-02T03:04:05Z\n"),
            contents=STORED,
        )
    assert outcome.rows_read > 50 and outcome.input_calls == 0


def test_a_fraction_that_rounds_up_to_the_end_of_a_gap(either_loop):
    outcome = either_loop.compare(
        "SET LOCAL TimeZone = 'Europe/Berlin'; CREATE TABLE t (a timestamptz)",
        "COPY t FROM FILE",
        amid(b"2026-03-29 02:59:59.9999999\n", b"2026-03-29 03:00:01\n"),
    )
    assert outcome.input_calls == 1


def test_later_rows_obey_a_change_of_the_date_order_alone(session):
    outcome = session.compare(
        """CREATE FUNCTION flip(n int) RETURNS bool IMMUTABLE LANGUAGE sql AS $$ SELECT
            set_config('DateStyle', (ARRAY['DMY', 'MDY'])[1 + (n > 69)::int], true) > '' $$;
        SET LOCAL DateStyle = DMY; CREATE TABLE t (n int CHECK (flip(n)), a date)""",
        "COPY t FROM FILE",
        lines((n, "01/02/2026") for n in range(200)),
        contents=["SELECT extract(month FROM a)::int, count(*) FROM t GROUP BY 1 ORDER BY 1"],
    )
    assert outcome.contents == [[(1, 129), (2, 71)]]


CHANGE = """CREATE FUNCTION change(n int) RETURNS bool IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN
    IF n % 37 = 0 THEN
        PERFORM set_config('TimeZone', (ARRAY['Asia/Tokyo', 'Europe/Oslo', 'UTC'])[n%3+1], true),
                set_config('DateStyle', (ARRAY['ISO, DMY', 'ISO, MDY'])[n % 2 + 1], true);
    END IF;
    RETURN true; END $$;"""
TIMES = "CREATE TABLE t (a timestamptz, n {}, b timestamptz, c date {})"


@pytest.mark.parametrize(
    ("table", "where", "servers_loop"),
    [
        (TIMES.format("int CHECK (change(n))", ""), "", None),
        ("CREATE DOMAIN d AS int CHECK (change(VALUE));" + TIMES.format("d", ""), "", None),
        (TIMES.format("int", ""), "WHERE change(n)", None),
        (TIMES.format("int", ", k bool DEFAULT change(nextval('q')::int)"), "", None),
        (TIMES.format("int", "") + "; CREATE INDEX ON t (change(n))", "", None),
        (
            TIMES.format("int", "") + "; CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN PERFORM change(NEW.n); RETURN NEW; END';"
            "CREATE TRIGGER f BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()",
            "",
            "triggers",
        ),
        (
            TIMES.format("int", "") + "; CREATE INDEX ON t (change(n));"
            "CREATE TRIGGER f BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION nothing();"
            "ALTER TABLE t DISABLE TRIGGER f",
            "",
            None,
        ),
    ],
    ids=["check", "domain", "where", "default", "index", "trigger", "index, row by row"],
)
def test_later_rows_obey_a_change_of_settings(session, table, where, servers_loop):
    dates = "2001-02-03", "01/02/03"
    outcome = session.compare(
        f"CREATE SEQUENCE q; {CHANGE} {table}",
        f"COPY t (a, n, b, c) FROM FILE {where}",
        lines(
            ("2026-07-01 12:00:00", n, "2026-07-01 12:00:00", dates[n > 1200]) for n in range(2500)
        ),
        servers_loop=servers_loop,
        contents=["SELECT extract(epoch FROM b), c FROM t", *STORED],
    )
    assert len(set(outcome.contents[0])) > 1


@pytest.mark.parametrize(("known", "unknown"), [(0, 32), (0, 33), (100, 100), (99, 101)])
def test_many_unknown_types_go_to_the_servers_parser(session, is_tiny, known, unknown):
    types = ["int"] * known + ["oid"] * unknown
    outcome = session.compare(
        f"CREATE TABLE t ({', '.join(f'c{i} {name}' for i, name in enumerate(types))})",
        "COPY t FROM FILE",
        lines([[7] * len(types)] * 50),
    )
    assert outcome.rows_read == (49 if is_tiny or unknown in (32, 100) else 0)
