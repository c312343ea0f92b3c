"""Fixtures for the tests that drive real programs. test/run sets the variables read here."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"nothing may be skipped in CI: {report.longrepr}"


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("PGINT_BUILD", ROOT / "build" / "test")).resolve()


@pytest.fixture(scope="session")
def pg_config():
    return os.environ.get("PGINT_PG_CONFIG") or pytest.skip("no PostgreSQL 18")


@pytest.fixture(scope="session")
def pg_config_of(pg_config):
    """Returns a function that finds the pg_config of a major version, or skips the test."""

    def find(version):
        found = pg_config if version == 18 else os.environ.get(f"PGINT_PG_CONFIG_{version}")
        return found or pytest.skip(f"no PostgreSQL {version}")

    return find


@pytest.fixture(scope="session")
def server(pg_config):
    from support.server import Server

    with Server(pg_config, {"fsync": "off"}) as running:
        yield running
