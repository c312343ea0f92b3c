"""A server of each version, for the module alone, since these tests crash it."""

import pytest
from module.harness import NOTHING, Session

VERSIONS = 18, 17, 16


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def applies(item):
        marks = item.iter_markers("since")
        return all(item.callspec.params["cluster"] >= mark.args[0] for mark in marks)

    items[:] = filter(applies, items)


@pytest.fixture(scope="package", params=VERSIONS)
def cluster(request, pg_config_of, build):
    from support.server import Server

    version = request.param
    folder = build / "test" / "module" / str(version)
    module = build / "src" / "postgres" if version == 18 else folder
    server = Server(pg_config_of(version), {"fsync": "off", "autovacuum": "off"})
    with server:
        for library in module / "pgint.so", folder / "watcher.so":
            server.write(library.name, library.read_bytes())
        with server.connect() as connection:
            connection.execute(f"CREATE EXTENSION amcheck; CREATE EXTENSION pageinspect; {NOTHING}")
        yield server
        log = server.log.read_text(errors="replace")
    for sign in ") was terminated by signal", "resource was not closed", " leak", "TRAP":
        assert sign not in log


@pytest.fixture
def session(cluster):
    with Session(cluster) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_session(cluster):
    with Session(cluster) as opened:
        yield opened


@pytest.fixture(params=["own", pytest.param("server", marks=pytest.mark.since(18))])
def either_loop(request, shared_session):
    """A session whose comparisons run in pgint's own loop, and one that forces the server's."""
    shared_session.forces_servers_loop = request.param == "server"
    yield shared_session
    shared_session.forces_servers_loop = False
