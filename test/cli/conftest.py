"""Runs the real executable in a folder of the test's own."""

import json
import os
import subprocess

import pytest


class Command:
    def __init__(self, program, folder):
        self.program, self.folder = program, folder
        self.environment = dict(os.environ)
        self.repeats = "PGINT_RUN_ONCE" not in os.environ  # For builds that are slow to start.

    def in_pieces_of(self, size, shortcuts=True):
        """The same command with tiny pieces and reads, so that a boundary falls everywhere."""
        tiny = Command(self.program.parents[2] / "test" / "cli" / "pgint-tiny", self.folder)
        tiny.environment["PGINT_PIECE_BYTES"] = str(size)
        if not shortcuts:
            tiny.environment["PGINT_NO_SHORTCUTS"] = "1"
        return tiny

    def run(self, *arguments, **options):
        options = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "env": self.environment,
            **options,
        }
        result = subprocess.run([self.program, *arguments], cwd=self.folder, timeout=60, **options)
        assert b"Sanitizer" not in (result.stderr or b""), result.stderr.decode()
        return result

    def on(self, command, content, *arguments, status=0):
        """Small inputs are also read in tiny pieces and with no shortcuts, to the same effect."""
        (self.folder / "in").write_bytes(content)
        result = self.run(command, "in", *arguments)
        assert status is None or result.returncode == status, result.stderr + result.stdout
        files = self.files()
        tiny = [(1, 1), (7, 3)] if len(content) < 1000 else [(61, 3)] * (len(content) < 30_000)
        for size, jobs in [*tiny, (5000, 2)] if self.repeats else []:
            again = self.in_pieces_of(size, size < 5000).run(command, "in", *arguments, f"-j{jobs}")
            assert (again.returncode, again.stdout) == (result.returncode, result.stdout)
            assert (again.stderr, self.files()) == (result.stderr, files)
        return result

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def clean(self, content, *arguments, status=0):
        return self.on("clean", content, *arguments, status=status)

    def check(self, content, *arguments, status=0):
        return self.on("check", content, *arguments, status=status)

    def report(self, content, *arguments, status=0):
        return json.loads(self.check(content, "--json", *arguments, status=status).stdout)


@pytest.fixture
def pgint(build, tmp_path):
    return Command(build / "src" / "cli" / "pgint", tmp_path)


@pytest.fixture
def paste(pgint, server):
    """Runs the statements that end what was shown, and returns the table's rows as text."""

    def run(shown, database="postgres"):
        statements = shown[shown.index(b"CREATE TABLE") :]
        table = statements.removeprefix(b"CREATE TABLE ").split(b" (\n")[0]
        ending = b"COPY %b TO STDOUT (ENCODING 'UTF8'); DROP TABLE %b;\n" % (table, table)
        return subprocess.run(
            [server.bin / "psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-d", database],
            input=statements + ending,
            stdout=subprocess.PIPE,
            cwd=pgint.folder,
            env=server.client_environment(),
            check=True,
        ).stdout

    return run
