"""Each build of the module gets a server that nothing else uses, because some tests crash it."""

import os

import pytest
from module.harness import PREPARE, Session

# The builds to test, as VERSION_KIND. `usual` is the module as it ships. `tiny` has its size
# thresholds at their minimum, so that small inputs reach pgint's reader.
MODULES = os.environ.get("PGINT_MODULES", "18_usual 17_usual 16_usual 18_tiny").split()
HAS_PGVECTOR = "SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"


def version_of(module):
    return int(module.partition("_")[0])


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def applies(item):
        marks = item.iter_markers("since")
        return all(version_of(item.callspec.params["cluster"]) >= mark.args[0] for mark in marks)

    items[:] = filter(applies, items)


@pytest.fixture(scope="package", params=MODULES)
def cluster(request, pg_config_of, build):
    from support.server import Server

    version = version_of(request.param)
    folder = build / "test" / "module" / str(version)
    settings = {"fsync": "off", "autovacuum": "off"}
    with Server(pg_config_of(version), settings) as server:
        server.write("pgint.so", (folder / f"{request.param}.so").read_bytes())
        server.write("watcher.so", (folder / "watcher.so").read_bytes())
        with server.connect() as connection:
            if not connection.execute(HAS_PGVECTOR).fetchone():
                pytest.skip(f"PostgreSQL {version} lacks pgvector")
            connection.execute(f"CREATE EXTENSION amcheck; CREATE EXTENSION pageinspect; {PREPARE}")
        yield server
        log = server.log.read_text(errors="replace")
    for sign in ") was terminated by signal", "resource was not closed", " leak":
        assert sign not in log, log[max(0, log.index(sign) - 6000) :][:7000]


@pytest.fixture
def is_tiny(request):
    """Whether this is a tiny build. That changes how many rows take each path, but no result."""
    return request.node.callspec.params["cluster"].endswith("_tiny")


@pytest.fixture
def session(cluster):
    with Session(cluster) as opened:
        yield opened


@pytest.fixture
def observer(cluster):
    """A second session, which has created and committed the table `kept`."""
    with Session(cluster) as other:
        other.run("CREATE TABLE kept (a int, b int)")
        yield other
        other.run("DROP TABLE kept")


@pytest.fixture(scope="module")
def shared_session(cluster):
    with Session(cluster) as opened:
        yield opened


@pytest.fixture(params=["own", pytest.param("server", marks=pytest.mark.since(18))])
def either_loop(request, shared_session):
    """Runs the test twice: in pgint's own loop, and with a trigger that forces the
    server's loop.
    """
    shared_session.forces_servers_loop = request.param == "server"
    yield shared_session
    shared_session.forces_servers_loop = False
