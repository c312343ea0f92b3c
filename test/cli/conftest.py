"""Runs the real executable in a folder of the test's own."""

import json
import subprocess

import pytest


class Command:
    def __init__(self, program, folder):
        self.program, self.folder = program, folder

    def run(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        result = subprocess.run([self.program, *arguments], cwd=self.folder, timeout=60, **options)
        assert b"Sanitizer" not in (result.stderr or b""), result.stderr.decode()
        return result

    def on(self, command, content, *arguments, status=0):
        (self.folder / "in").write_bytes(content)
        result = self.run(command, "in", *arguments)
        assert result.returncode == status, result.stderr + result.stdout
        return result

    def clean(self, content, *arguments, status=0):
        return self.on("clean", content, *arguments, status=status)

    def check(self, content, *arguments, status=0):
        return self.on("check", content, *arguments, status=status)

    def report(self, content, *arguments, status=0):
        return json.loads(self.check(content, "--json", *arguments, status=status).stdout)


@pytest.fixture
def pgint(build, tmp_path):
    return Command(build / "src" / "cli" / "pgint", tmp_path)
