import os
import subprocess


def load(build, data):
    result = subprocess.run([build / "examples" / "load"], input=data, capture_output=True)
    return result.returncode, result.stdout.decode().splitlines()


def test_the_loader_reports_the_sample(build, root):
    assert load(build, (root / "examples" / "orders.csv").read_bytes()) == (
        0,
        [
            'line 4: date/time field value out of range: "30.02.2026"',
            "line 5: quote in the middle of a CSV field",
            "line 7: value too long for type character varying(12)",
            "3 orders, for 191500 cents",
        ],
    )


def test_the_loader_streams(build):
    rows = "".join(f"{i},31.1.2026,thing,-{i // 100}.{i % 100:02}\r\n" for i in range(50_000))
    said = f"50000 orders, for {-sum(range(50_000))} cents"
    assert load(build, f"id,day,item,price\r\n{rows}".encode()) == (0, [said])


def test_the_loader_fails_on_another_table(build):
    said = "line 1: wrong number of fields in header line: got 2, expected 4"
    assert load(build, b"a,b\n1,2\n") == (1, [said])


def test_the_loader_fails_on_what_it_cannot_read(build, tmp_path):
    folder = os.open(tmp_path, os.O_RDONLY)
    result = subprocess.run([build / "examples" / "load"], stdin=folder, capture_output=True)
    os.close(folder)
    assert result.returncode == 1
    assert b"Is a directory" in result.stderr


def test_the_manual_quotes_the_loader_as_it_is(root):
    quoted = (root / "docs" / "reader.md").read_text().split("```c\n")[1].split("```")[0]
    assert quoted == (root / "examples" / "load.c").read_text()
