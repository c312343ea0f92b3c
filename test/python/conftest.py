"""These tests import the package from the build folder. test_install.py tries the real thing."""

import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def pgint(build):
    sys.path.insert(0, str(build / "src" / "python"))
    return pytest.importorskip("pgint")


@pytest.fixture
def small_pieces(pgint, monkeypatch):
    monkeypatch.setattr(pgint._pieces, "BLOCK_BYTES", 100)
    monkeypatch.setattr(pgint._pieces, "OVERLAP", 8)


@pytest.fixture
def python(pgint, build, tmp_path):
    """Starts a program in another interpreter."""
    environment = os.environ | {"PYTHONPATH": str(build / "src" / "python")}
    children = []

    def start(program):
        command = [sys.executable, "-B", "-c", program]
        children.append(
            subprocess.Popen(
                command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
            )
        )
        return children[-1]

    yield start
    for child in children:
        with child:
            child.kill()
