"""--encoding beside a real server: its names, its tables, and the bytes of rejected rows."""

import pytest

FLAGS = ["--format", "text", "--columns", "int4,text", "--strict", "--rejects", "bad"]
ALIASES = [
    "abc",
    "alt",
    "koi8",
    "mskanji",
    "shiftjis",
    "shiftjis2004",
    "tcvn",
    "tcvn5712",
    "unicode",
    "vscii",
    "win",
    "win932",
    "win936",
    "win949",
    "win950",
    "windows932",
    "windows936",
    "windows949",
    "windows950",
    "windows866",
    "windows1258",
    "iso88591",
    "iso885915",
    "Euc.Jp",
    "sql_ascii",
]
CONVERT = """
    CREATE FUNCTION pg_temp.to_utf8(bytes bytea, encoding name) RETURNS bytea LANGUAGE plpgsql AS $$
    BEGIN RETURN convert(bytes, encoding, 'UTF8'); EXCEPTION WHEN OTHERS THEN RETURN NULL; END $$
"""
# How many of the tried sequences may be read as other characters than the server reads.
MISREAD = {"BIG5": 267, "GB18030": 26, "EUC_JIS_2004": 2, "SHIFT_JIS_2004": 2}


def test_every_name_means_what_it_does_to_the_server(pgint, server):
    (pgint.folder / "in").write_bytes(b"1\ta\n")
    with server.connect() as connection:
        for alias in ALIASES:
            query = "SELECT pg_encoding_to_char(pg_char_to_encoding(%s))"
            (name,) = connection.execute(query, [alias]).fetchone()
            shown = pgint.run("check", "in", "--encoding", alias).stdout.decode()
            assert "would load: 1 row" in shown and f"ENCODING '{name}'" in shown


def test_the_tables_are_the_servers_unless_the_verdict_says_so(pgint, server):
    singles = [bytes([b]) for b in range(0x20, 0x100) if b != 0x5C] + [b"\\\\"]
    with server.connect() as connection:
        connection.execute(CONVERT)
        encodings = connection.execute(
            "SELECT pg_encoding_to_char(conforencoding), pg_encoding_max_length(conforencoding)"
            " FROM pg_conversion WHERE contoencoding = pg_char_to_encoding('UTF8')"
        ).fetchall()
        assert len(encodings) > 35
        for name, longest in encodings:
            leads = range(0x81, 0xFF) if longest > 1 else b"A\xe0"
            pairs = [bytes([a, b]) for a in leads for b in range(0x40, 0xFF, 1 + (longest > 1))]
            tried = singles + [pair for pair in pairs if pair[1] != 0x5C]
            query = "SELECT pg_temp.to_utf8(b, %s) FROM unnest(%s::bytea[]) b"
            expected = [row[0] for row in connection.execute(query, [name, tried])]

            content = b"".join(b"%d\t%b\n" % row for row in enumerate(tried))
            (pgint.folder / "in").write_bytes(content)
            result = pgint.run("clean", "in", "--encoding", name, *FLAGS)
            got = dict(line.split(b"\t") for line in result.stdout.split(b"\n")[:-1])
            found = [got.get(b"%d" % i) for i in range(len(tried))]
            unlike = [(a, b) for a, b in zip(found, expected, strict=True) if a != b]
            verdict = pgint.run("check", "in", "--encoding", name, *FLAGS[:4]).stdout
            assert not unlike or b"judged by iconv" in verdict, name
            assert sum(None not in pair for pair in unlike) <= MISREAD.get(name, 0), name


@pytest.mark.parametrize(
    ("encoding", "letter"), [("sjis", b"\xed\x40"), ("euc_jp", b"\xad\xf0"), ("win1258", b"a\xec")]
)
@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_rejects_are_the_files_own_bytes(pgint, encoding, letter, end):
    bad = [b"x," + letter + end, b'y,"' + letter + b'\n"' + end, b"z," + letter]
    content = end.join([b"id,name", b"1," + letter, b""]) + (b"2,a" + end).join(bad)
    pgint.clean(content, "--encoding", encoding, "--columns", "int4,text", "--rejects", "bad")
    assert (pgint.folder / "bad").read_bytes() == b"".join(bad)
