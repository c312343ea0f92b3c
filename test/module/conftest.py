"""A server of the module's own, since these tests crash it."""

import pytest
from module.harness import Session


@pytest.fixture(scope="package")
def cluster(pg_config, build):
    from support.server import Server

    server = Server(pg_config, {"fsync": "off", "autovacuum": "off"})
    with server:
        for library in ("src/postgres/pgint.so", "test/module/watcher.so"):
            server.write((build / library).name, (build / library).read_bytes())
        with server.connect() as connection:
            connection.execute("CREATE EXTENSION amcheck; CREATE EXTENSION pageinspect")
        yield server
        log = server.log.read_text(errors="replace")
    for sign in ("terminated by signal", "resource was not closed", "pgint refused", "TRAP"):
        assert sign not in log


@pytest.fixture
def session(cluster):
    with Session(cluster) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_session(cluster):
    with Session(cluster) as opened:
        yield opened
